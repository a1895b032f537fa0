package io.firepanda.internal.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

class IsoTemporalTest {
    /** A space in front keeps the parser from its quick path. */
    private static Object cast(String text, DataType type) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        Vector out = Vector.of(type);
        out.reset(1);
        return TextParser.of(type, ZoneOffset.UTC).parse(bytes, 0, bytes.length, out, 0) ? out.get(0) : "invalid";
    }

    @Test
    void agreesWithTheGeneralParserWhicheverLetterIsChanged() {
        for (String text :
                List.of("2032-02-29 23:59:59.000001", "0001-01-01T00:00:00", "9999-12-31 19:50:09.5", "2031-02-28")) {
            for (int at = 0; at < text.length(); at++) {
                for (char letter : "01234569/:.-T Zé".toCharArray()) {
                    String changed = text.substring(0, at) + letter + text.substring(at + 1);
                    for (DataType type : List.of(DataType.DATE, DataType.TIMESTAMP)) {
                        assertThat(cast(changed, type)).as(changed).isEqualTo(cast(" " + changed, type));
                    }
                }
            }
        }
    }

    @Test
    void readsAShortFractionAsMillionths() {
        byte[] bytes = "1970-01-02 00:00:01.25".getBytes(StandardCharsets.UTF_8);
        assertThat(IsoTemporal.timestamp(bytes, 0, bytes.length)).isEqualTo(86_401_250_000L);
    }
}
