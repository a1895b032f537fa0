package io.firepanda.internal.values;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes columns of Java objects. An error names the column. */
public final class Columns {
    private Columns() {}

    /** A column of a declared type, as the objects widen it. Decimals take the largest scale among them. */
    public static Vector inferred(String name, DataType declared, @Nullable Object[] objects) {
        return naming(
                name, () -> fill(DeclaredTypes.isWhole(declared) ? declared : widest(declared, objects), objects));
    }

    /** A column of a type that must hold each object exactly. */
    public static Vector typed(String name, DataType type, @Nullable Object[] objects) {
        return naming(name, () -> fill(type, objects));
    }

    /** One property of each object. */
    public static @Nullable Object[] property(Shape.Property property, @Nullable Object[] owners) {
        @Nullable Object[] values = new Object[owners.length];
        for (int row = 0; row < owners.length; row++) {
            Object owner = owners[row];
            if (owner == null) {
                throw new DataException("The row at index " + row + " is null");
            }
            values[row] = property.read(owner);
        }
        return values;
    }

    /** A decimal gets all the digits of its lane, so that the type depends on the data as little as it can. */
    private static DataType widest(DataType declared, @Nullable Object[] objects) {
        DataType type = declared;
        for (Object object : objects) {
            type = FromJava.widen(type, FromJava.value(object).type());
        }
        return type.kind() == DataType.Kind.DECIMAL
                ? DataType.decimal(
                        Lane.of(type) == Lane.LONG ? Lane.MAX_LONG_PRECISION : DataType.MAX_PRECISION, type.scale())
                : type;
    }

    private static Vector fill(DataType type, @Nullable Object[] objects) {
        Vector vector = Vector.of(type);
        vector.reset(objects.length);
        for (int row = 0; row < objects.length; row++) {
            vector.set(row, FromJava.payloadAs(FromJava.value(objects[row]), type));
        }
        return vector;
    }

    private static Vector naming(String column, Supplier<Vector> work) {
        try {
            return work.get();
        } catch (DataException e) {
            throw new DataException(Records.inColumn(column, e), e);
        } catch (BindingException e) {
            throw new BindingException(Records.inColumn(column, e), e);
        }
    }
}
