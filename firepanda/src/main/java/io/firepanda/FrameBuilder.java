package io.firepanda;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.session.Session;
import io.firepanda.internal.values.Columns;
import io.firepanda.internal.values.DeclaredTypes;
import io.firepanda.internal.values.Records;
import io.firepanda.internal.values.Shape;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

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

    /** Adds a FLOAT column. */
    public FrameBuilder column(String name, float[] values) {
        Vector vector = sized(DataType.FLOAT, values.length);
        Arrays.setAll(vector.asDoubles().values(), row -> values[row]);
        return add(name, vector);
    }

    /** Adds a BOOLEAN column. */
    public FrameBuilder column(String name, boolean[] values) {
        Vector vector = sized(DataType.BOOLEAN, values.length);
        Arrays.setAll(vector.asLongs().values(), row -> values[row] ? 1 : 0);
        return add(name, vector);
    }

    /** Adds a column of the type that its objects stand for. Decimals take the largest scale among them. */
    public FrameBuilder column(String name, List<?> values) {
        return add(name, Columns.inferred(name, DataType.NULL, values, session.conversions()));
    }

    /** Adds a column of a type that must hold each value exactly. */
    public FrameBuilder column(String name, DataType type, List<?> values) {
        return add(name, Columns.typed(name, type, values, session.conversions()));
    }

    /** Adds a column for each property of a record or a bean. */
    FrameBuilder properties(Class<?> type, Collection<?> objects) {
        @Nullable Object[] owners = objects.toArray();
        for (Shape.Property property : Shape.of(type).readable()) {
            Vector usual = Columns.inferred(
                    property.name(),
                    DeclaredTypes.of(property.type(), session.conversions()),
                    Columns.property(property, owners, session.conversions()),
                    session.conversions());
            DataType kept = session.configuration().settings().exactTypes()
                    ? DeclaredTypes.exact(property.type(), usual.type(), session.conversions())
                    : usual.type();
            add(property.name(), kept.equals(usual.type()) ? usual : Columns.retyped(property.name(), kept, usual));
        }
        return this;
    }

    /** Adds a column for each field, from the property that matches it. */
    FrameBuilder properties(Class<?> type, Collection<?> objects, Schema schema) {
        @Nullable Object[] owners = objects.toArray();
        List<Shape.Property> properties = Shape.of(type).readable();
        List<String> names = Lists.map(properties, Shape.Property::name);
        for (Field field : schema.fields()) {
            Shape.Property property = properties.get(Records.match(field.name(), "column", names, "component"));
            add(
                    field.name(),
                    Columns.typed(
                            field.name(),
                            field.type(),
                            Columns.property(property, owners, session.conversions()),
                            session.conversions()));
        }
        return this;
    }

    /** The frame. */
    public DataFrame build() {
        if (columns.isEmpty()) {
            throw new BindingException("A frame needs at least one column");
        }
        return DataFrame.copyOf(session, new Schema(fields), columns.toArray(Vector[]::new));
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
