package io.firepanda;

import static io.firepanda.Exprs.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.types.DataType;
import java.math.BigDecimal;
import java.net.URI;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.Currency;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Classes that are stored as others: a program's own, and some of the JDK's. */
class ConversionsTest {
    record Money(BigDecimal amount) {}

    enum Level {
        LOW,
        HIGH
    }

    record Order(Money total, List<Money> parts, Map<String, Money> taxes, Optional<Money> tip, Level level) {}

    record Legacy(
            java.sql.Date day, Time time, Timestamp stamp, Date moment, YearMonth month, URI home, Currency currency) {}

    private final Firepanda fp = Firepanda.builder()
            .conversion(Money.class, BigDecimal.class, Money::amount, Money::new)
            .conversion(Level.class, int.class, Level::ordinal, code -> Level.values()[code])
            .open();

    @AfterEach
    void close() {
        fp.close();
    }

    private static Money money(String digits) {
        return new Money(new BigDecimal(digits));
    }

    private <T> T item(String expression, Class<T> type) {
        return fp.query("SELECT " + expression + " AS v").collect().item(type);
    }

    @Test
    void aConversionAppliesAtAnyDepth() {
        List<Order> orders = List.of(
                new Order(
                        money("1.50"),
                        List.of(money("0.25")),
                        Map.of("vat", money("0.30")),
                        Optional.of(money("2")),
                        Level.HIGH),
                new Order(null, null, Map.of(), Optional.empty(), null));
        DataFrame frame = fp.fromRecords(Order.class, orders);
        assertThat(frame.column("total").type()).isEqualTo(DataType.decimal(18, 2));
        assertThat(frame.column("level").toList()).containsExactly(1, null);
        assertThat(frame.toList(Order.class)).isEqualTo(orders);
        assertThat(fp.fromRecords(Order.class, List.of()).column("level").type())
                .isEqualTo(DataType.INTEGER);
    }

    @Test
    void aConversionAppliesToColumnsRowsParametersAndAppenders() {
        DataFrame frame = fp.newFrame().column("m", List.of(money("1.5"))).build();
        assertThat(frame.column("m").toList(Money.class)).containsExactly(money("1.5"));
        assertThat(frame.toList(Money.class)).containsExactly(money("1.5"));
        try (Stream<Money> values = frame.lazy().stream(Money.class);
                Stream<Row> rows = frame.lazy().rows()) {
            assertThat(values).containsExactly(money("1.5"));
            assertThat(rows.map(row -> row.get("m", Money.class))).containsExactly(money("1.5"));
        }
        fp.register("t", frame);
        try (Appender appender = fp.appender("t")) {
            appender.append(money("2.5"));
        }
        assertThat(fp.query("FROM t WHERE m > ?", money("2")).collect().row(0).get("m", Money.class))
                .isEqualTo(money("2.5"));
    }

    @Test
    void anotherInstanceDoesNotHaveTheConversion() {
        fp.newFrame().column("m", List.of(money("1")));
        try (Firepanda other = Firepanda.open()) {
            assertThat(other.newFrame()
                            .column("m", List.of(money("1")))
                            .build()
                            .column("m")
                            .type()
                            .isNested())
                    .isTrue();
        }
    }

    @Test
    void whatAConversionThrowsIsTheCauseOfAnErrorThatNamesTheColumn() {
        assertThatThrownBy(() -> item("7", Level.class))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("\"v\"", "'7'", "Level")
                .hasRootCauseInstanceOf(ArrayIndexOutOfBoundsException.class);
    }

    @Test
    void aConversionOfABuiltInClassOrInACircleIsRefused() {
        assertThatThrownBy(
                        () -> Firepanda.builder().conversion(CharSequence.class, Long.class, text -> 1L, number -> ""))
                .isInstanceOf(BindingException.class);
        assertThatThrownBy(() -> Firepanda.builder()
                        .conversion(Money.class, Level.class, money -> Level.LOW, level -> money("1"))
                        .conversion(Level.class, Money.class, level -> money("1"), money -> Level.LOW))
                .hasMessageContaining("leads back to itself");
    }

    @Test
    void theJdksClassesGoInAndOut() {
        List<Legacy> rows = List.of(
                new Legacy(
                        java.sql.Date.valueOf("1500-03-01"),
                        Time.valueOf("10:20:30"),
                        Timestamp.valueOf("2026-01-02 03:04:05.123456"),
                        new Date(1234),
                        YearMonth.of(2026, 3),
                        URI.create("urn:isbn:1"),
                        Currency.getInstance("NOK")),
                new Legacy(null, null, null, null, null, null, null));
        DataFrame frame = fp.fromRecords(Legacy.class, rows);
        assertThat(frame.schema().types())
                .hasToString("[DATE, TIME, TIMESTAMP, " + DataType.TIMESTAMPTZ + ", DATE, VARCHAR, VARCHAR]");
        assertThat(frame.row(0))
                .hasToString(
                        "[1500-03-01, 10:20:30, 2026-01-02T03:04:05.123456, 1970-01-01T00:00:01.234Z, 2026-03-01, urn:isbn:1, NOK]");
        assertThat(frame.toList(Legacy.class)).isEqualTo(rows);
        assertThat(fp.fromRecords(Legacy.class, List.of()).schema()).isEqualTo(frame.schema());
        assertThat(frame.filter(col("month").eq(YearMonth.of(2026, 3))).rowCount())
                .isEqualTo(1);
    }

    @Test
    void aDatePropertyMayHoldASubclass() {
        record Event(Date at) {}
        DataFrame frame =
                fp.fromRecords(Event.class, List.of(new Event(new Timestamp(5)), new Event(new java.sql.Date(6))));
        assertThat(frame.column("at").toList()).containsExactly(Instant.ofEpochMilli(5), Instant.ofEpochMilli(6));
    }

    @Test
    void otherTypesAreReadWhereNothingIsLost() {
        assertThat(item("'2026-03'", YearMonth.class)).isEqualTo(YearMonth.of(2026, 3));
        assertThat(item("DATE '2026-03-04'", Date.class))
                .hasTime(java.sql.Date.valueOf("2026-03-04").getTime());
        assertThat(item("TIMESTAMPTZ '1970-01-01 00:00:01+00'", Timestamp.class))
                .isEqualTo(new Timestamp(1000));
        Map<String, Class<?>> lossy = Map.of(
                "DATE '2026-03-04'",
                YearMonth.class,
                "TIMESTAMP '2026-03-04 01:00'",
                java.sql.Date.class,
                "TIMESTAMP '2026-03-04 01:00:00.0001'",
                Date.class,
                "DATE 'infinity'",
                java.sql.Date.class,
                "'a b'",
                URI.class,
                "'euro'",
                Currency.class);
        lossy.forEach((expression, type) -> assertThatThrownBy(() -> item(expression, type))
                .as(expression)
                .isInstanceOf(DataException.class)
                .hasMessageContaining("\"v\""));
    }

    @Test
    void theBuilderSetsTheTimeZone() {
        for (Firepanda.Builder builder : List.of(
                Firepanda.builder().timeZone("asia/kolkata"),
                Firepanda.builder().timeZone(ZoneOffset.ofHoursMinutes(5, 30)))) {
            try (Firepanda zoned = builder.open()) {
                zoned.execute("SET TimeZone = 'UTC'; RESET TimeZone");
                assertThat(zoned.query("SELECT TIMESTAMPTZ '2026-01-01 00:00:00+00'::VARCHAR")
                                .collect()
                                .item())
                        .isEqualTo("2026-01-01 05:30:00+05:30");
            }
        }
        assertThatThrownBy(() -> Firepanda.builder().timeZone("Mars")).hasMessageContaining("Mars");
    }
}
