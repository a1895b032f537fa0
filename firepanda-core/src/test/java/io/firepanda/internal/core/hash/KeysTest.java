package io.firepanda.internal.core.hash;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class KeysTest {
    private static final int SIDE = 40;
    private static final int ROWS = SIDE * SIDE * SIDE;

    private record Shape(DataType type, IntFunction<Object> value) {
        Vector column(int period) {
            Vector column = Vector.of(type);
            for (int row = 0; row < ROWS; row++) {
                column.set(column.addRow(), value.apply(row / period % SIDE));
            }
            return column;
        }
    }

    /** Keys that vary only in their low bits, or only in their top ones. */
    private static final List<Shape> SHAPES = List.of(
            new Shape(DataType.BIGINT, number -> (long) number),
            new Shape(DataType.BIGINT, number -> (long) number << 56),
            new Shape(DataType.DOUBLE, number -> (double) number));

    @Test
    void aGridOfKeysHasHardlyAnyCollisions() {
        long[] hashes = new long[ROWS];
        for (Shape first : SHAPES) {
            for (Shape second : SHAPES) {
                for (Shape third : SHAPES) {
                    Vector[] keys = {first.column(1), second.column(SIDE), third.column(SIDE * SIDE)};
                    Keys.hash(keys, 0, ROWS, hashes);
                    assertThat(Arrays.stream(hashes).distinct().count()).isGreaterThan(ROWS - 10);
                }
            }
        }
    }
}
