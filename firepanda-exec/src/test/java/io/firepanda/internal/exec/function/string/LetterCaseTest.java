package io.firepanda.internal.exec.function.string;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.core.text.Utf8;
import io.firepanda.internal.core.vector.ByteBuilder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class LetterCaseTest {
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
}
