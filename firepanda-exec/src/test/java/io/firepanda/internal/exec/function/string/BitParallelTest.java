package io.firepanda.internal.exec.function.string;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.core.Checkpoint;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class BitParallelTest {
    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void agreesWithTheLoopsOverLettersUpToAWholeWord() {
        BitParallel bits = new BitParallel();
        Checkpoint checkpoint = new Checkpoint();
        for (int round = 0; round < 5000; round++) {
            byte[] left = text();
            byte[] right = text();
            String both = Arrays.toString(left) + Arrays.toString(right);
            assertThat(bits.levenshtein(left, right))
                    .as(both)
                    .isEqualTo(SimilarityKernels.levenshtein(left, right, checkpoint));
            assertThat(bits.matches(left, right, SimilarityKernels.jaroReach(left, right)))
                    .as(both)
                    .isEqualTo(SimilarityKernels.matches(left, right, checkpoint));
        }
    }

    /** Few letters, some of them above 127. */
    private byte[] text() {
        int[] lengths = {1, 2, random.nextInt(1, 12), random.nextInt(1, 64), 63, BitParallel.MAX_LENGTH};
        byte[] text = new byte[lengths[random.nextInt(lengths.length)]];
        int letters = random.nextInt(1, 30);
        for (int index = 0; index < text.length; index++) {
            text[index] = (byte) (126 + random.nextInt(letters));
        }
        return text;
    }
}
