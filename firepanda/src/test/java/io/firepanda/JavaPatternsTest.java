package io.firepanda;

import static io.firepanda.Exprs.col;
import static io.firepanda.Exprs.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.errors.UnsupportedFeatureException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Date patterns and regex replacements in Java's syntax, against Java. */
class JavaPatternsTest {
    private static final List<String> ZONES = List.of("UTC", "America/New_York", "Asia/Kolkata");
    private static final long MICROS_TO_2100 = 4_102_444_800_000_000L;

    private final Firepanda fp = Firepanda.open();

    @AfterEach
    void close() {
        fp.close();
    }

    private <T> List<T> apply(List<?> values, Expr expression, Class<T> type) {
        return fp.newFrame()
                .column("v", values)
                .build()
                .select(expression.as("v"))
                .column("v")
                .toList(type);
    }

    private List<ZonedDateTime> timesIn(String zone) {
        fp.execute("SET TimeZone = ?", zone);
        return new Random(1)
                .longs(100, 0, MICROS_TO_2100)
                .mapToObj(
                        micros -> Instant.EPOCH.plus(micros, ChronoUnit.MICROS).atZone(ZoneId.of(zone)))
                .toList();
    }

    private static List<String> formatted(List<ZonedDateTime> times, String pattern) {
        return times.stream()
                .map(DateTimeFormatter.ofPattern(pattern, Locale.US)::format)
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "yyyy uuuu yy uu M MM MMM MMMM d dd D DDD E EE EEE EEEE",
                "H HH h hh a m mm s ss SSS SSSSSS SSSSSSSSS",
                "X XX XXX x xx xxx Z ZZ ZZZ VV",
                "'o''clock' '' %d% 年😀'[T]'''",
                "XXX"
            })
    void formatsAsJavaDoes(String pattern) {
        for (String zone : ZONES) {
            List<ZonedDateTime> times = timesIn(zone);
            assertThat(apply(times, col("v").dt().formatPattern(pattern), String.class))
                    .isEqualTo(formatted(times, pattern));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "yyyy-MM-dd",
                "yyyyMMddHHmmss",
                "M/d/yyyy h:mm a",
                "EEE, dd MMM uuuu HH:mm:ss.SSS",
                "EEEE d MMMM yyyy (H'h'm's's) 100%",
                "yyyy.DDD hh a",
                "yyyy-MM-dd'T'HH:mm:ss.SSSSSSSSS"
            })
    void readsAsJavaDoes(String pattern) {
        List<String> texts = formatted(timesIn("UTC"), pattern);
        DateTimeFormatter java = DateTimeFormatter.ofPattern(pattern, Locale.US);
        assertThat(apply(texts, col("v").str().parseDate(pattern), LocalDate.class))
                .isEqualTo(
                        texts.stream().map(text -> LocalDate.parse(text, java)).toList());
        assertThat(apply(texts, col("v").str().parseTimestamp(pattern), LocalDateTime.class))
                .isEqualTo(texts.stream()
                        .map(text -> java.parseBest(text, LocalDateTime::from, LocalDate::from))
                        .map(read -> read instanceof LocalDate day ? day.atStartOfDay() : read)
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"X", "XX", "XXX", "x", "xxx", "Z", " VV"})
    void readsAnInstantWithAnOffset(String offset) {
        String pattern = "yyyy-MM-dd'T'HH:mm:ss.SSSSSS" + offset;
        for (String zone : ZONES) {
            List<ZonedDateTime> times = timesIn(zone);
            fp.execute("SET TimeZone = 'Europe/Oslo'");
            assertThat(apply(formatted(times, pattern), col("v").str().tryParseTimestamp(pattern), Instant.class))
                    .isEqualTo(times.stream().map(ZonedDateTime::toInstant).toList());
        }
    }

    @Test
    void otherTextIsAnErrorOrNull() {
        for (String text : List.of("26-01-05", "2026-1-5", "2026-02-30", " 2026-01-05", "epoch", "")) {
            assertThat(apply(Arrays.asList(text, null), col("v").str().tryParseDate("yyyy-MM-dd"), LocalDate.class))
                    .containsExactly(null, null);
            assertThatThrownBy(() -> apply(List.of(text), col("v").str().parseDate("yyyy-MM-dd"), LocalDate.class))
                    .isInstanceOf(DataException.class)
                    .hasMessageContaining("'" + text + "'");
        }
        assertThat(apply(Arrays.asList("2026-01-05", null), col("v").str().parseDate("yyyy-MM-dd"), LocalDate.class))
                .containsExactly(LocalDate.of(2026, 1, 5), null);
    }

    @Test
    void whatCannotBeTranslatedIsRefusedByName() {
        for (String field : List.of("YYYY", "QQ", "zzz", "SS", "G", "[")) {
            assertThatThrownBy(() -> col("v").dt().formatPattern("dd " + field))
                    .isInstanceOf(UnsupportedFeatureException.class)
                    .hasMessageContaining(" " + field + " is not supported");
        }
        StringOps text = col("v").str();
        assertThatThrownBy(() -> text.parseDate("dd/MM/yy")).isInstanceOf(UnsupportedFeatureException.class);
        assertThatThrownBy(() -> text.parseDate("yyyy-MM-ddXXX")).isInstanceOf(UnsupportedFeatureException.class);
        for (String pattern : List.of("", "yyyy 'at", "yyyy-MM-dd hh:mm")) {
            assertThatThrownBy(() -> text.parseTimestamp(pattern)).isInstanceOf(BindingException.class);
        }
    }

    @Test
    void aFormatWithoutADirectiveGetsAWarning() {
        Expr day = lit(LocalDate.of(2026, 1, 5));
        DataFrame literal = fp.range(0, 1).select(day.dt().format("yyyy-MM-dd")).collect();
        assertThat(literal.toList(String.class)).containsExactly("yyyy-MM-dd");
        assertThat(literal.warnings()).singleElement().asString().contains("yyyy-MM-dd", "formatPattern");
        assertThat(fp.range(0, 1).select(lit("x").str().tryToDate("yyyy")).warnings())
                .singleElement()
                .asString()
                .contains("tryParseDate");
        assertThat(fp.range(0, 1).select(day.dt().format("%Y")).warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"$2-$1", "$0$0", "${word}!", "$12", "\\$1 \\\\ \\1", "$3é", ""})
    void replacesAsJavaDoes(String replacement) {
        String regex = "(?<word>[a-z]{1,9})-(\\d+)(!)?";
        List<String> texts = List.of("ab-12 c-3!", "none", "");
        assertThat(apply(texts, col("v").str().replaceAll(regex, replacement), String.class))
                .isEqualTo(texts.stream()
                        .map(text -> text.replaceAll(regex, replacement))
                        .toList());
    }

    @Test
    void aBadReplacementIsRefused() {
        StringOps text = col("v").str();
        for (String replacement : List.of("$", "$x", "$2", "${b}", "${a", "a\\")) {
            assertThatThrownBy(() -> text.replaceAll("(?<a>x)", replacement)).isInstanceOf(BindingException.class);
        }
        assertThatThrownBy(() -> text.replaceAll("(", "")).isInstanceOf(BindingException.class);
        assertThatThrownBy(() -> text.replaceAll("(x)".repeat(10), "$10"))
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContaining("group 10");
    }
}
