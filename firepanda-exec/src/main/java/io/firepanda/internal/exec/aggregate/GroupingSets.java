package io.firepanda.internal.exec.aggregate;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.expression.ConstantVector;
import io.firepanda.internal.exec.pipeline.BatchConsumer;
import io.firepanda.internal.exec.pipeline.Stage;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * For the grouping sets that {@link RollupAggregate} does not serve. Repeats each batch for each set, with NULL for the keys that the set leaves out. Two more keys go in front:
 * the set's number, which keeps repeated sets apart, and its mask.
 */
public record GroupingSets(List<DataType> keyTypes, List<Long> masks) implements Stage {
    public static final List<DataType> EXTRA_KEYS = List.of(DataType.BIGINT, DataType.BIGINT);

    public static final int MASK_COLUMN = 1;

    /** The keys of the groups that exist even without rows: one for each empty set. */
    public List<List<Value>> grandTotals() {
        return IntStream.range(0, masks.size())
                .filter(set -> masks.get(set) == 0)
                .mapToObj(set -> Lists.concat(
                        List.of(Value.bigint(set), Value.bigint(0)),
                        keyTypes.stream().map(Value::nullOf).toList()))
                .toList();
    }

    @Override
    public BatchConsumer connect(BatchConsumer next) {
        List<ConstantVector> nulls = keyTypes.stream()
                .map(type -> new ConstantVector(Value.nullOf(type)))
                .toList();
        Vector[] extras = Vector.of(EXTRA_KEYS);
        return batch -> {
            for (int set = 0; set < masks.size(); set++) {
                long mask = masks.get(set);
                fill(extras[0].asLongs(), set, batch.size());
                fill(extras[1].asLongs(), mask, batch.size());
                next.accept(new Batch() {
                    @Override
                    public int size() {
                        return batch.size();
                    }

                    @Override
                    public Vector column(int column) {
                        int input = column - extras.length;
                        if (input < 0) {
                            return extras[column];
                        }
                        return input < nulls.size() && (mask >>> input & 1) == 0
                                ? nulls.get(input).evaluate(batch)
                                : batch.column(input);
                    }
                });
            }
            return true;
        };
    }

    private static void fill(LongVector vector, long value, int count) {
        vector.reset(count);
        Arrays.fill(vector.values(), 0, count, value);
        vector.setBounds(value, value);
    }
}
