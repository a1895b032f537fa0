package io.firepanda;

import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.display.TableText;
import io.firepanda.internal.session.HeldTable;
import io.firepanda.internal.values.Cells;
import io.firepanda.internal.values.Records;
import io.firepanda.internal.values.ToJava;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One column of a {@link DataFrame}. It can be read while that frame is open. The methods that give primitives do not box
 * values that are of that kind already; for them a NULL, or a value that the primitive does not hold exactly, is an error.
 */
public final class FrameColumn {
    private final HeldTable table;
    private final int index;
    /** The batch that was last read by position, so that neighbouring rows cost no further read. */
    private volatile @Nullable Page page;

    private record Page(long firstRow, Vector values) {
        boolean holds(long row) {
            return row >= firstRow && row < firstRow + values.size();
        }

        int offset(long row) {
            return (int) (row - firstRow);
        }
    }

    FrameColumn(HeldTable table, int index) {
        this.table = table;
        this.index = index;
    }

    /** The column's name. */
    public String name() {
        return field().name();
    }

    /** The column's type. */
    public DataType type() {
        return field().type();
    }

    /** The number of values, NULLs included. */
    public long size() {
        return table.rowCount();
    }

    /** Whether the value in a row, counted from 0, is NULL. Reading by position is fastest from first to last. */
    public boolean isNull(long row) {
        Page found = page(row);
        return found.values.isNull(found.offset(row));
    }

    /** The value in a row, as {@link Row#get(int)} gives it. */
    public @Nullable Object get(long row) {
        Page found = page(row);
        return ToJava.object(Value.at(found.values, found.offset(row)));
    }

    /** The value in a row as a {@code long}. */
    public long getLong(long row) {
        Page found = page(row);
        return Cells.asLong(found.values, found.offset(row), field());
    }

    /** The value in a row as a {@code double}. */
    public double getDouble(long row) {
        Page found = page(row);
        return Cells.asDouble(found.values, found.offset(row), field());
    }

    /** The values, as {@link Row#get(int)} gives them. */
    public List<@Nullable Object> toList() {
        return objects(Object.class);
    }

    /** The values as objects of a class that holds them exactly. */
    @SuppressWarnings("unchecked")
    public <T> List<T> toList(Class<T> type) {
        return (List<T>) objects(type);
    }

    /** The values as {@code long}s, copied to the heap as the stream advances. */
    public LongStream longs() {
        Field field = field();
        return batches()
                .flatMapToLong(
                        batch -> IntStream.range(0, batch.size()).mapToLong(row -> Cells.asLong(batch, row, field)));
    }

    /** The values as {@code double}s, copied to the heap as the stream advances. */
    public DoubleStream doubles() {
        Field field = field();
        return batches()
                .flatMapToDouble(batch ->
                        IntStream.range(0, batch.size()).mapToDouble(row -> Cells.asDouble(batch, row, field)));
    }

    /** The values as {@code long}s. A NULL, or a value that is not exactly one, is an error. */
    public long[] toLongArray() {
        long[] values = new long[arrayLength()];
        Field field = field();
        forEachCell((batch, row, position) -> values[position] = Cells.asLong(batch, row, field));
        return values;
    }

    /** The values as {@code int}s. */
    public int[] toIntArray() {
        int[] values = new int[arrayLength()];
        Field field = field();
        forEachCell((batch, row, position) -> values[position] = Cells.asInt(batch, row, field));
        return values;
    }

    /** The values as {@code double}s. A NULL, or a value whose digits a double does not keep, is an error. */
    public double[] toDoubleArray() {
        double[] values = new double[arrayLength()];
        Field field = field();
        forEachCell((batch, row, position) -> values[position] = Cells.asDouble(batch, row, field));
        return values;
    }

    /** The values as {@code float}s. */
    public float[] toFloatArray() {
        float[] values = new float[arrayLength()];
        Field field = field();
        forEachCell((batch, row, position) -> values[position] = Cells.asFloat(batch, row, field));
        return values;
    }

    /** The values of a BOOLEAN column. */
    public boolean[] toBooleanArray() {
        boolean[] values = new boolean[arrayLength()];
        Field field = field();
        forEachCell((batch, row, position) -> values[position] = Cells.asBoolean(batch, row, field));
        return values;
    }

    /** The name, the type and the first and last values, as {@link DataFrame#toString} shows them. */
    @Override
    public String toString() {
        return table.isOpen()
                ? new TableText(table, new int[] {index}).box(TableText.SHOWN_ROWS, TableText.SHOWN_CELL_WIDTH)
                : "FrameColumn(" + field() + "), closed";
    }

    @FunctionalInterface
    private interface CellAction {
        void accept(Vector batch, int row, int position);
    }

    private void forEachCell(CellAction action) {
        for (int first = 0; first < size(); ) {
            Vector batch = table.read(first, new int[] {index})[0];
            for (int row = 0; row < batch.size(); row++) {
                action.accept(batch, row, first + row);
            }
            first += batch.size();
        }
    }

    private List<@Nullable Object> objects(Class<?> type) {
        Records.Converter converter =
                Records.ofColumn(field(), type, table.session().conversions());
        @Nullable Object[] values = new Object[arrayLength()];
        forEachCell((batch, row, position) -> values[position] = converter.convert(batch.get(row)));
        return Collections.unmodifiableList(Arrays.asList(values));
    }

    private int arrayLength() {
        if (size() >= Integer.MAX_VALUE) {
            throw new LimitExceededException("A column of " + size() + " values does not fit an array");
        }
        return (int) size();
    }

    private Page page(long row) {
        Objects.checkIndex(row, table.table().rowCount());
        Page last = page;
        if (last == null || !last.holds(row)) {
            long first = row - row % Batch.MODEST_ROWS;
            do {
                last = new Page(first, table.read(first, new int[] {index})[0]);
                first += last.values.size();
            } while (!last.holds(row));
            page = last;
        }
        return last;
    }

    private Field field() {
        return table.schema().field(index);
    }

    private Stream<Vector> batches() {
        return table.batches(new int[] {index}).map(columns -> columns[0]);
    }
}
