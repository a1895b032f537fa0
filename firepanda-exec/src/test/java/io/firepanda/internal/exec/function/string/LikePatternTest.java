package io.firepanda.internal.exec.function.string;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class LikePatternTest {
    /** One for all tries, as a kernel has one for all rows. */
    private static final LikePattern REUSED = new LikePattern();

    @Property(seed = "1", tries = 5000)
    void agreesWithARegularExpression(
            @ForAll @Chars({'a', 'b', 'é'}) @StringLength(max = 24) String text,
            @ForAll @Chars({'a', 'b', 'é', '%', '_'}) @StringLength(max = 6) String pattern,
            @ForAll @Chars({'a', 'b'}) @StringLength(max = 12) String neighbour) {
        byte[] data = (neighbour + text + neighbour).getBytes(StandardCharsets.UTF_8);
        boolean expected = text.matches(pattern.replace("_", ".").replace("%", ".*"));
        for (int escape : new int[] {LikePattern.NO_ESCAPE, '!'}) {
            String written = escape == '!' ? pattern.replace("é", "!é") : pattern;
            byte[] source = ("%" + written + "%").getBytes(StandardCharsets.UTF_8);
            assertThat(REUSED.reset(source, 1, source.length - 1, escape)
                            .matches(data, neighbour.length(), data.length - neighbour.length()))
                    .isEqualTo(expected);
        }
    }
}
