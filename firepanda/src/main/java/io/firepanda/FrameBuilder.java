package io.firepanda;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Identifiers;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.table.Table;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.session.HeldTable;
import io.firepanda.internal.session.Session;
import io.firepanda.internal.values.FromJava;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** Builds a frame a column at a time. All columns must have the same length. */
public final class FrameBuilder {
    private final Session session;
    private final List<Field> fields = new ArrayList<>();
    private final List<Vector> columns = new ArrayList<>();

    FrameBuilder(Session session) {
        this.session = session;
    }

    /** Adds an INTEGER column. */
    public FrameBuilder column(String name, int[] values) {
        Vector vector = sized(DataType.INTEGER, values.length);
        Arrays.setAll(vector.asLongs().values(), row -> values[row]);
        return add(name, vector);
    }

    /** Adds a BIGINT column. */
    public FrameBuilder column(String name, long[] values) {
        Vector vector = sized(DataType.BIGINT, values.length);
        System.arraycopy(values, 0, vector.asLongs().values(), 0, values.length);
        return add(name, vector);
    }

    /** Adds a DOUBLE column. */
    public FrameBuilder column(String name, double[] values) {
        Vector vector = sized(DataType.DOUBLE, values.length);
        System.arraycopy(values, 0, vector.asDoubles().values(), 0, values.length);
        return add(name, vector);
    }

    /** Adds a column of the type that its objects stand for. Decimals take the largest scale among them. */
    public FrameBuilder column(String name, List<?> values) {
        return inferred(name, DataType.NULL, values);
    }

    /** Adds a column of a type that must hold each value exactly. */
    public FrameBuilder column(String name, DataType type, List<?> values) {
        return naming(
                name,
                () -> typed(name, type, values.stream().map(FromJava::value).toList()));
    }

    FrameBuilder inferred(String name, DataType declared, List<?> objects) {
        return naming(name, () -> {
            List<Value> values = objects.stream().map(FromJava::value).toList();
            DataType type = FromJava.widen(declared, FromJava.commonType(values));
            if (type.kind() == DataType.Kind.DECIMAL) {
                type = DataType.decimal(
                        Lane.of(type) == Lane.LONG ? Lane.MAX_LONG_PRECISION : DataType.MAX_PRECISION, type.scale());
            }
            return typed(name, type, values);
        });
    }

    /** The frame. */
    public DataFrame build() {
        if (columns.isEmpty()) {
            throw new BindingException("A frame needs at least one column");
        }
        return session.call(operation -> {
            Table table = Table.of(
                    new Schema(fields),
                    columns.toArray(Vector[]::new),
                    columns.get(0).size(),
                    session.memory());
            return new DataFrame(new HeldTable(session, table), List.of());
        });
    }

    private FrameBuilder typed(String name, DataType type, List<Value> values) {
        Vector vector = sized(type, values.size());
        for (int row = 0; row < values.size(); row++) {
            vector.set(row, FromJava.payloadAs(values.get(row), type));
        }
        return add(name, vector);
    }

    private static FrameBuilder naming(String column, Supplier<FrameBuilder> work) {
        try {
            return work.get();
        } catch (DataException e) {
            throw new DataException("In the column " + Identifiers.quote(column) + ": " + e.getMessage(), e);
        }
    }

    private static Vector sized(DataType type, int rows) {
        Vector vector = Vector.of(type);
        vector.reset(rows);
        return vector;
    }

    private FrameBuilder add(String name, Vector vector) {
        if (new Schema(fields).indexOf(name) >= 0) {
            throw new BindingException("There is already a column named " + Identifiers.quote(name));
        } else if (!columns.isEmpty() && vector.size() != columns.get(0).size()) {
            throw new BindingException("The column " + Identifiers.quote(name) + " has " + vector.size()
                    + " rows, but those before it have " + columns.get(0).size());
        }
        fields.add(new Field(name, vector.type()));
        columns.add(vector);
        return this;
    }
}
