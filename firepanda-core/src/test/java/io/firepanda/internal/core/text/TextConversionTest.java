package io.firepanda.internal.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TextConversionTest {
    private static String reprint(DataType type, String text) {
        Vector out = Vector.of(type);
        out.reset(1);
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        ZoneId zone = ZoneId.of("Asia/Kolkata");
        return TextParser.of(type, zone).parse(bytes, 0, bytes.length, out, 0)
                ? TextFormatter.format(Value.at(out, 0), zone)
                : null;
    }

    @Test
    void exactNumbersRoundAndKeepToTheirType() {
        assertThat(reprint(DataType.INTEGER, "-2.5")).isEqualTo("-3");
        assertThat(reprint(DataType.INTEGER, " 1_000e1 ")).isEqualTo("10000");
        assertThat(reprint(DataType.TINYINT, "127.5")).isNull();
        assertThat(reprint(DataType.BIGINT, "-9223372036854775808")).isEqualTo("-9223372036854775808");
        assertThat(reprint(DataType.decimal(1, 1), "-0.45")).isEqualTo("-.5");
        assertThat(reprint(DataType.decimal(38, 30), "0.01")).isEqualTo("0.01" + "0".repeat(28));
        assertThat(reprint(DataType.decimal(4, 2), "1e999999999")).isNull();
    }

    @Test
    void floatingPointPrintsTheShortestDigits() {
        assertThat(Stream.of("2e23", "1e15", "0.00001", "5e-324", "-0", "-Infinity", "1d")
                        .map(text -> reprint(DataType.DOUBLE, text)))
                .containsExactly("2e+23", "1000000000000000.0", "1e-05", "5e-324", "-0.0", "-inf", null);
    }

    @Test
    void datesAndTimes() {
        assertThat(reprint(DataType.DATE, "-1-1-1")).isEqualTo("0002-01-01 (BC)");
        assertThat(reprint(DataType.DATE, "2023-02-29")).isNull();
        assertThat(reprint(DataType.TIMESTAMP, "2020-01-02T1:2:3.1234567Z")).isEqualTo("2020-01-02 01:02:03.123456");
        assertThat(reprint(DataType.TIMESTAMPTZ, "2020-01-02 23:00:00-05")).isEqualTo("2020-01-03 09:30:00+05:30");
        assertThat(reprint(DataType.INTERVAL, "1.5 months 2h ago")).isEqualTo("-1 month -15 days -02:00:00");
    }

    @Test
    void nestedValuesQuoteWhatWouldNotReadBack() {
        DataType type = DataType.list(DataType.struct(List.of(new Field("a", DataType.list(DataType.VARCHAR)))));
        assertThat(reprint(type, "[ {a: [x y, \"it's\", 'null', null, ']']}, NULL ]"))
                .isEqualTo("[{'a': [x y, 'it\\'s', 'null', NULL, ']']}, NULL]");
        assertThat(reprint(type, "[{b: []}]")).isNull();
    }
}
