package io.firepanda;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.session.HeldTable;
import io.firepanda.internal.values.Records;
import io.firepanda.internal.values.ToJava;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One column of a {@link DataFrame}. It can be read while that frame is open. */
public final class FrameColumn {
    private final HeldTable table;
    private final int index;

    FrameColumn(HeldTable table, int index) {
        this.table = table;
        this.index = index;
    }

    /** The column's name. */
    public String name() {
        return table.schema().field(index).name();
    }

    /** The column's type. */
    public DataType type() {
        return table.schema().field(index).type();
    }

    /** The values, as {@link Row#get(int)} gives them. */
    public List<@Nullable Object> toList() {
        return values().map(ToJava::object).toList();
    }

    /** The values as objects of a class that holds them exactly. */
    @SuppressWarnings("unchecked")
    public <T> List<T> toList(Class<T> type) {
        return (List<T>)
                values().map(value -> Records.cell(value, type, name())).toList();
    }

    /** The values as {@code long}s. A NULL, or a value that is not exactly one, is an error. */
    public long[] toLongArray() {
        return batches()
                .flatMapToLong(batch -> batch instanceof LongVector longs && type().isInteger() && !batch.mayHaveNulls()
                        ? Arrays.stream(longs.values(), 0, batch.size())
                        : numbers(batch, long.class).mapToLong(Number::longValue))
                .toArray();
    }

    /** The values as {@code double}s. A NULL, or a value whose digits a double does not keep, is an error. */
    public double[] toDoubleArray() {
        return batches()
                .flatMapToDouble(batch -> batch instanceof DoubleVector doubles && !batch.mayHaveNulls()
                        ? Arrays.stream(doubles.values(), 0, batch.size())
                        : numbers(batch, double.class).mapToDouble(Number::doubleValue))
                .toArray();
    }

    private Stream<Number> numbers(Vector batch, Class<?> primitive) {
        return values(batch).map(value -> (Number) requireNonNull(Records.cell(value, primitive, name())));
    }

    private Stream<Vector> batches() {
        return table.batches(new int[] {index}).map(columns -> columns[0]);
    }

    private Stream<Value> values() {
        return batches().flatMap(FrameColumn::values);
    }

    private static Stream<Value> values(Vector batch) {
        return IntStream.range(0, batch.size()).mapToObj(row -> Value.at(batch, row));
    }
}
