package io.firepanda.internal.exec.function.string;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.core.text.Utf8;
import io.firepanda.internal.core.vector.ByteBuilder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LetterCaseTest {
    /** Some letters, such as the dotless i, change their number of bytes. The sharp s has a rule of its own. */
    private static final int[] LETTERS = IntStream.concat(IntStream.range(0, 0x2D00), IntStream.of(0x10400, 'a', 'É'))
            .filter(letter -> letter != 'ß')
            .toArray();

    @Property(seed = "1")
    void agreesWithTheJdkOnEachCodePoint(@ForAll Random random, @ForAll boolean isAscii) {
        int[] letters = random.ints(random.nextInt(40), 0, isAscii ? 0x80 : 0x500)
                .filter(letter -> letter != 'ß')
                .toArray();
        byte[] text = new String(letters, 0, letters.length).getBytes(StandardCharsets.UTF_8);
        ByteBuilder lower = new ByteBuilder();
        ByteBuilder upper = new ByteBuilder();
        LetterCase.LOWER.append(text, 0, text.length, lower);
        LetterCase.UPPER.append(text, 0, text.length, upper);
        assertThat(lower.toString().codePoints().toArray())
                .isEqualTo(Arrays.stream(letters).map(Character::toLowerCase).toArray());
        assertThat(upper.toString().codePoints().toArray())
                .isEqualTo(Arrays.stream(letters).map(Character::toUpperCase).toArray());
        assertThat(Utf8.codePointCount(text, 0, text.length)).isEqualTo(letters.length);
    }

    @Test
    void everyLetterChangesAsItDoesAlone() {
        assertThat(convert(LetterCase.LOWER))
                .containsExactly(
                        IntStream.of(LETTERS).map(Character::toLowerCase).toArray());
        assertThat(convert(LetterCase.UPPER))
                .containsExactly(
                        IntStream.of(LETTERS).map(Character::toUpperCase).toArray());
    }

    private static int[] convert(LetterCase target) {
        byte[] text = new String(LETTERS, 0, LETTERS.length).getBytes(StandardCharsets.UTF_8);
        ByteBuilder out = new ByteBuilder();
        target.append(text, 0, text.length, out);
        return out.toString().codePoints().toArray();
    }
}
