package io.firepanda.internal.core.vector;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The loops that handle a batch of strings at once agree with those that take one. */
class BytesVectorTest {
    private static BytesVector strings(Random random, int rows) {
        BytesVector vector = new BytesVector(DataType.VARCHAR);
        for (int row = 0; row < rows; row++) {
            String text = "\0".repeat(random.nextInt(19)) + (random.nextBoolean() ? "" : random.nextInt(90));
            vector.set(vector.addRow(), random.nextInt(9) == 0 && rows > 1 ? null : text);
        }
        return vector;
    }

    private static List<Object> values(Vector vector, int from, int to) {
        return IntStream.range(from, to).mapToObj(vector::get).toList();
    }

    @Test
    void appendingCopiesAdjacentScatteredAndOwnRows() {
        Random random = new Random(1);
        BytesVector target = new BytesVector(DataType.VARCHAR);
        List<Object> expected = new ArrayList<>();
        for (int round = 0; round < 300; round++) {
            BytesVector plain = strings(random, 1 + random.nextInt(6));
            BytesVector scattered = new BytesVector(DataType.VARCHAR);
            scattered.gather(plain, random.ints(5, 0, plain.size()).toArray(), 5);
            for (BytesVector source : List.of(plain, scattered, target)) {
                int from = random.nextInt(source.size() + 1);
                int to = Math.min(source.size(), from + random.nextInt(7));
                expected.addAll(values(source, from, to));
                target.append(source, from, to - from);
            }
        }
        assertThat(values(target, 0, target.size())).isEqualTo(expected);
    }

    @Test
    void internAllNumbersStringsInTheOrderInWhichTheyFirstCome() {
        BytesVector strings = strings(new Random(2), 5000);
        Interner interner = new Interner(DataType.VARCHAR);
        int[] numbers = new int[strings.size()];
        for (int first = 0; first < numbers.length; first += 500) {
            interner.internAll(strings, first, 500, numbers);
        }
        Map<Object, Integer> known = new HashMap<>();
        assertThat(numbers)
                .containsExactly(values(strings, 0, numbers.length).stream()
                        .mapToInt(value -> value == null ? -1 : known.computeIfAbsent(value, unused -> known.size()))
                        .toArray());
    }
}
