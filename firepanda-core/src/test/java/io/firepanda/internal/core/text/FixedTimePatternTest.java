package io.firepanda.internal.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.core.time.Dates;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.vector.ByteBuilder;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FixedTimePatternTest {
    private static final String DAMAGE = "0123569 /:-a";

    @ParameterizedTest
    @ValueSource(strings = {"%c", "%d/%m/%Y", "%Y%m%d%H%M%S%f", "%H:%M:%S.%g", " %Y年%m  ", "1%M0", "%m-%d"})
    void agreesWithTheGeneralCodeOnGoodAndDamagedText(String source) {
        SplittableRandom random = new SplittableRandom(source.length());
        TimePattern pattern = TimePattern.of(source);
        TimePatternParser parser = new TimePatternParser(pattern, ZoneOffset.UTC);
        int read = 0;
        for (int round = 0; round < 3000; round++) {
            long day = random.nextLong(Dates.of(-500, 1, 1), Dates.of(10_500, 1, 1));
            long time = random.nextLong(Timestamps.MICROS_PER_DAY);
            ByteBuilder quick = new ByteBuilder();
            ByteBuilder general = new ByteBuilder();
            pattern.format(day, time, 0, "", quick);
            pattern.formatPieces(day, time, 0, "", general);
            assertThat(quick).hasToString(general.toString());

            // The space at the end is trimmed, but hides the text from the quick path.
            byte[] text = (general + " ").getBytes(StandardCharsets.UTF_8);
            if (random.nextBoolean()) {
                text[random.nextInt(text.length - 1)] = (byte) DAMAGE.charAt(random.nextInt(DAMAGE.length()));
            }
            long value = pattern.fixed().parse(text, 0, text.length - 1);
            if (value != Timestamps.INVALID) {
                assertThat(value)
                        .as(new String(text, StandardCharsets.UTF_8))
                        .isEqualTo(parser.parse(text, 0, text.length));
                read++;
            }
        }
        assertThat(read).isGreaterThan(1000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"%Y %Y", "%-d", "%b %d", "%f%g", "%H%z", "%y"})
    void leavesOtherPatternsAlone(String source) {
        assertThat(TimePattern.of(source).fixed()).isNull();
    }
}
