package io.firepanda.internal.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class Utf8Test {
    @Test
    void stepsAgreeWithTheJdkWhereverAWordEnds() {
        for (String neighbour : List.of("", "é", "neighbour")) {
            for (String middle : List.of("", "é", "語😀")) {
                for (int before = 0; before <= 17; before++) {
                    for (int after = 0; after <= 17; after++) {
                        assertSteps("a".repeat(before) + middle + "b".repeat(after), neighbour);
                    }
                }
            }
        }
    }

    private static void assertSteps(String text, String neighbour) {
        byte[] data = (neighbour + text + neighbour).getBytes(UTF_8);
        int start = neighbour.getBytes(UTF_8).length;
        int end = data.length - start;
        int characters = text.codePointCount(0, text.length());
        for (int count = -1; count <= end - start + 1; count++) {
            int steps = Math.max(0, Math.min(count, characters));
            assertThat(new String(data, start, Utf8.forward(data, start, end, count) - start, UTF_8))
                    .isEqualTo(text.substring(0, text.offsetByCodePoints(0, steps)));
            assertThat(new String(data, start, Utf8.backward(data, start, end, count) - start, UTF_8))
                    .isEqualTo(text.substring(0, text.offsetByCodePoints(0, characters - steps)));
        }
    }
}
