package io.firepanda.internal.values;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.type.Family;
import io.firepanda.internal.core.type.JavaMapping;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.math.BigDecimal;
import java.util.AbstractList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes columns of Java objects. An error names the column. */
public final class Columns {
    private Columns() {}

    /** A column of a declared type, as the objects widen it. Decimals take the largest scale among them. */
    public static Vector inferred(String name, DataType declared, List<?> objects, JavaConversions conversions) {
        return naming(
                name,
                () -> fill(
                        DeclaredTypes.isWhole(declared) ? declared : stored(widest(declared, objects, conversions)),
                        objects,
                        conversions));
    }

    /** The narrowest type that holds the objects, and the values of {@code known}. */
    static DataType widened(String name, DataType known, List<?> objects) {
        return naming(name, () -> widest(known, objects, JavaConversions.BUILT_IN));
    }

    /** A copy of a column in a type that must hold each value exactly. */
    public static Vector retyped(String name, DataType type, Vector values) {
        return naming(name, () -> {
            Vector vector = Vector.of(type);
            vector.reset(values.size());
            for (int row = 0; row < values.size(); row++) {
                vector.set(row, FromJava.payloadAs(Value.at(values, row), type));
            }
            return vector;
        });
    }

    /** A column of a type that must hold each object exactly. */
    public static Vector typed(String name, DataType type, List<?> objects, JavaConversions conversions) {
        return naming(name, () -> fill(type, objects, conversions));
    }

    /** Overwrites one row of a column, whose type must hold the object exactly. */
    public static void set(String name, Vector column, int row, @Nullable Object object) {
        column.clearNull(row);
        if (!setDirectly(column, row, object)) {
            column.set(
                    row,
                    naming(
                                    name,
                                    () -> new Value(
                                            column.type(), FromJava.payloadAs(FromJava.value(object), column.type())))
                            .payload());
        }
    }

    /** One property of each object, read on demand: a million boxed values that stay reachable would keep the collector busy. */
    public static List<@Nullable Object> property(
            Shape.Property property, @Nullable Object[] owners, JavaConversions conversions) {
        Function<Object, @Nullable Object> reader = conversions.reader(property);
        return new AbstractList<@Nullable Object>() {
            @Override
            public @Nullable Object get(int row) {
                Object owner = owners[row];
                if (owner == null) {
                    throw new DataException("The row at index " + row + " is null");
                }
                return reader.apply(owner);
            }

            @Override
            public int size() {
                return owners.length;
            }
        };
    }

    private static DataType widest(DataType declared, List<?> objects, JavaConversions conversions) {
        DataType type = declared;
        for (Object object : objects) {
            if (!(object instanceof BigDecimal decimal && holds(type, decimal))) {
                type = FromJava.widen(type, FromJava.value(object, conversions).type());
            }
        }
        return type;
    }

    /** A decimal gets all the digits of its lane, so that the type depends on the data as little as it can. */
    static DataType stored(DataType type) {
        return type.kind() == DataType.Kind.DECIMAL
                ? DataType.decimal(
                        Lane.of(type) == Lane.LONG ? Lane.MAX_LONG_PRECISION : DataType.MAX_PRECISION, type.scale())
                : type;
    }

    private static boolean holds(DataType type, BigDecimal decimal) {
        return type.kind() == DataType.Kind.DECIMAL
                && decimal.scale() <= type.scale()
                && Math.max(1, (long) decimal.precision() - decimal.scale()) <= type.precision() - type.scale();
    }

    private static Vector fill(DataType type, List<?> objects, JavaConversions conversions) {
        Vector vector = Vector.of(type);
        vector.reset(objects.size());
        TypeDescriptor descriptor = TypeDescriptor.of(type);
        JavaMapping own = descriptor.isSimple() && descriptor.family() != Family.NULL ? descriptor.java() : null;
        int row = 0;
        for (Object object : objects) {
            if (own == null || object == null || object.getClass() != own.javaClass()) {
                vector.set(row, FromJava.payloadAs(FromJava.value(object, conversions), type));
            } else if (!setDirectly(vector, row, object)) {
                vector.set(row, FromJava.payload(own, object));
            }
            row++;
        }
        return vector;
    }

    /** Writes a boxed primitive of the vector's very type, with no {@link Value} between. */
    private static boolean setDirectly(Vector vector, int row, @Nullable Object object) {
        DataType.Kind kind = vector.type().kind();
        if (kind == DataType.Kind.BIGINT && object instanceof Long value) {
            vector.asLongs().values()[row] = value;
        } else if (kind == DataType.Kind.INTEGER && object instanceof Integer value) {
            vector.asLongs().values()[row] = value;
        } else if (kind == DataType.Kind.DOUBLE && object instanceof Double value) {
            vector.asDoubles().values()[row] = value;
        } else {
            return false;
        }
        return true;
    }

    private static <T> T naming(String column, Supplier<T> work) {
        try {
            return work.get();
        } catch (DataException e) {
            throw new DataException(Records.inColumn(column, e), e);
        } catch (BindingException e) {
            throw new BindingException(Records.inColumn(column, e), e);
        }
    }
}
