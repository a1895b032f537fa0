package io.firepanda.internal.exec.function.string;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.core.vector.ByteBuilder;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LetterCaseTest {
    /** Some letters, such as the dotless i, change their number of bytes. The sharp s has a rule of its own. */
    private static final int[] LETTERS = IntStream.concat(IntStream.range(0, 0x2D00), IntStream.of(0x10400, 'a', 'É'))
            .filter(letter -> letter != 'ß')
            .toArray();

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
