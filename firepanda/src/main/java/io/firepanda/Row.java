package io.firepanda;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Identifiers;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.values.Records;
import io.firepanda.internal.values.ToJava;
import io.firepanda.types.Schema;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One row of a frame. Values are of the classes that {@link #get(int)} lists, or of any other that holds them exactly.
 */
public final class Row {
    private final Schema schema;
    private final Vector[] batch;
    private final int row;

    Row(Schema schema, Vector[] batch, int row) {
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

    Value value(int column) {
        return Value.at(batch[column], row);
    }

    /**
     * The value at a position, counted from 0: null, {@code Boolean}, {@code Byte} to {@code Long}, {@code BigInteger},
     * {@code Float}, {@code Double}, {@code BigDecimal}, {@code String}, {@code byte[]}, {@code LocalDate},
     * {@code LocalTime}, {@code LocalDateTime}, {@code Instant}, {@link Interval}, {@code List}, or for a struct a
     * {@code Map}.
     */
    public @Nullable Object get(int column) {
        return ToJava.object(value(column));
    }

    /** The value of a column, as {@link #get(int)} gives it. */
    public @Nullable Object get(String name) {
        return get(indexOf(schema, name));
    }

    /** The value of a column as an object of a class. For a primitive class, NULL is an error. */
    @SuppressWarnings("unchecked")
    public <T> @Nullable T get(String name, Class<T> type) {
        return (T) Records.cell(value(indexOf(schema, name)), type, name);
    }

    /** All values, in the order of the columns. */
    public List<@Nullable Object> toList() {
        return IntStream.range(0, batch.length).mapToObj(this::get).toList();
    }

    @Override
    public String toString() {
        return toList().toString();
    }
}
