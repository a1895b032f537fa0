package io.firepanda.internal.exec.function.string;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.types.DataType;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class NeedleTest {
    /** Rows of a few letters, so that the needle is often across two of them, and across the blocks of the search. */
    @Property(tries = 300, seed = "33")
    void flagsTheRowsThatContainIt(@ForAll long seed) {
        Random random = new Random(seed);
        int letters = 2 + random.nextInt(4);
        String wanted = text(random, 1 + random.nextInt(10), letters);
        Needle needle = new Needle(wanted.getBytes(StandardCharsets.UTF_8));
        for (int round = 0; round < 2; round++) {
            BytesVector all = new BytesVector(DataType.VARCHAR);
            int longest = 1 << random.nextInt(10);
            for (int rows = 1 + random.nextInt(600); rows > 0; rows--) {
                all.set(all.addRow(), random.nextInt(20) == 0 ? null : text(random, random.nextInt(longest), letters));
            }
            int[] picked = random.nextInt(5) == 0
                    ? random.ints(all.size(), 0, all.size()).toArray()
                    : IntStream.range(0, all.size())
                            .filter(row -> row == 0 || random.nextInt(4) > 0)
                            .toArray();
            BytesVector rows = new BytesVector(DataType.VARCHAR);
            rows.gather(all, picked, picked.length);
            long[] flags = new long[picked.length];
            Arrays.fill(flags, 1);

            needle.flagRows(rows, picked.length, flags);

            assertThat(flags)
                    .isEqualTo(IntStream.range(0, picked.length)
                            .mapToLong(row -> rows.get(row) instanceof String text && text.contains(wanted) ? 1 : 0)
                            .toArray());
        }
    }

    private static String text(Random random, int length, int letters) {
        return random.ints(length, 0, letters)
                .mapToObj(letter -> "a`béc".substring(letter, letter + 1))
                .collect(Collectors.joining());
    }
}
