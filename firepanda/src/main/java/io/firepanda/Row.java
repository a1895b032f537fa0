package io.firepanda;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.values.Cells;
import io.firepanda.internal.values.JavaConversions;
import io.firepanda.internal.values.Records;
import io.firepanda.internal.values.ToJava;
import io.firepanda.types.Schema;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One row of a frame. Values are of the classes that {@link #get(int)} lists, or of any other that holds them exactly.
 */
public final class Row {
    private final Schema schema;
    private final Vector[] batch;
    private final int row;
    private final JavaConversions conversions;

    Row(Schema schema, Vector[] batch, int row, JavaConversions conversions) {
        this.conversions = conversions;
        this.schema = schema;
        this.batch = batch;
        this.row = row;
    }

    static int indexOf(Schema schema, String name) {
        int index = schema.indexOf(name);
        if (index < 0) {
            throw new BindingException(Identifiers.noSuchColumn(name, schema.names()));
        }
        return index;
    }

    static Records.RowReader<Row> reader(Schema schema, JavaConversions conversions) {
        return (batch, row) -> new Row(schema, batch, row, conversions);
    }

    /** An object for each row of each batch. Closing the stream closes that of the batches. */
    static <T> Stream<T> read(Stream<Vector[]> batches, Records.RowReader<T> reader) {
        return batches.flatMap(batch -> IntStream.range(0, batch[0].size()).mapToObj(row -> reader.read(batch, row)));
    }

    /**
     * The value at a position, counted from 0: null, {@code Boolean}, {@code Byte} to {@code Long}, {@code BigInteger},
     * {@code Float}, {@code Double}, {@code BigDecimal}, {@code String}, {@code byte[]}, {@code LocalDate},
     * {@code LocalTime}, {@code LocalDateTime}, {@code Instant}, {@link io.firepanda.types.Interval}, {@code List}, or for a struct a
     * {@code Map}.
     */
    public @Nullable Object get(int column) {
        return ToJava.object(Value.at(batch[column], row));
    }

    /** The value of a column, as {@link #get(int)} gives it. */
    public @Nullable Object get(String name) {
        return get(indexOf(schema, name));
    }

    /** The value of a column as an object of a class. For a primitive class, NULL is an error. */
    @SuppressWarnings("unchecked")
    public <T> @Nullable T get(String name, Class<T> type) {
        int column = indexOf(schema, name);
        return (T) Records.ofColumn(schema.field(column), type, conversions).convert(batch[column].get(row));
    }

    /** Whether the value of a column is NULL. */
    public boolean isNull(String name) {
        return batch[indexOf(schema, name)].isNull(row);
    }

    /** The value of a VARCHAR column, or null. */
    public @Nullable String getString(String name) {
        return get(name, String.class);
    }

    /** The value of a column as an {@code int}, which must hold it exactly. NULL is an error. */
    public int getInt(String name) {
        int column = indexOf(schema, name);
        return Cells.asInt(batch[column], row, schema.field(column));
    }

    /** The value of a column as a {@code long}, which must hold it exactly. NULL is an error. */
    public long getLong(String name) {
        int column = indexOf(schema, name);
        return Cells.asLong(batch[column], row, schema.field(column));
    }

    /** The value of a column as a {@code double}, which must hold it exactly. NULL is an error. */
    public double getDouble(String name) {
        int column = indexOf(schema, name);
        return Cells.asDouble(batch[column], row, schema.field(column));
    }

    /** The value of a column as a {@code boolean}, which must hold it exactly. NULL is an error. */
    public boolean getBoolean(String name) {
        int column = indexOf(schema, name);
        return Cells.asBoolean(batch[column], row, schema.field(column));
    }

    /** All values, in the order of the columns. */
    public List<@Nullable Object> toList() {
        return IntStream.range(0, batch.length).mapToObj(this::get).toList();
    }

    /** All values by the names of their columns, in that order. It is unmodifiable, and NULL is null. */
    public Map<String, @Nullable Object> toMap() {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (int column = 0; column < batch.length; column++) {
            String name = schema.field(column).name();
            if (values.containsKey(name)) {
                throw new BindingException("A Map cannot hold two columns named " + Identifiers.quote(name));
            }
            values.put(name, get(column));
        }
        return Collections.unmodifiableMap(values);
    }

    @Override
    public String toString() {
        return toList().toString();
    }
}
