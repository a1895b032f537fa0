package io.firepanda.internal.exec.function.cast;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.MapKeys;
import io.firepanda.internal.core.vector.StructVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Borrowing;
import io.firepanda.internal.exec.kernel.FlatElements;
import io.firepanda.internal.exec.kernel.NullTolerant;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.internal.plan.function.Coercion;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Casts of lists, arrays, maps and structs, member by member. Only members of live rows are cast, since the others
 * must not raise.
 */
final class NestedCasts {
    private NestedCasts() {}

    static ScalarKernel kernel(DataType from, DataType to, boolean orNull, QueryContext context) {
        return Lane.of(from) == Lane.LIST ? list(from, to, orNull, context) : struct(from, to, orNull, context);
    }

    private static ScalarKernel list(DataType from, DataType to, boolean orNull, QueryContext context) {
        ScalarKernel cast = Casts.kernel(from.elementType(), to.elementType(), orNull, context);
        FlatElements flat = new FlatElements(from);
        return NullTolerant.of((arguments, out, count) -> {
            flat.read(arguments[0].asList(), count);
            Casts.apply(cast, flat.values(), out.asList().elements());
            flat.copyShape(out.asList());
            for (int row = 0; to.kind() != DataType.Kind.LIST && row < count; row++) {
                if (!out.isNull(row)) {
                    check(out.asList(), row, orNull);
                }
            }
        });
    }

    private static void check(ListVector out, int row, boolean orNull) {
        if (out.type().kind() == DataType.Kind.MAP) {
            if (!orNull) {
                MapKeys.check(out, row);
            } else if (!MapKeys.areValid(out, row)) {
                out.setNull(row);
            }
        } else if (out.length(row) != out.type().arrayLength()) {
            if (!orNull) {
                throw new DataException("Cannot cast a list of " + out.length(row) + " elements to " + out.type());
            }
            out.setNull(row);
        }
    }

    private static ScalarKernel struct(DataType from, DataType to, boolean orNull, QueryContext context) {
        int[] sources = requireNonNull(Coercion.fieldSources(from, to));
        List<DataType> types = Arrays.stream(sources)
                .mapToObj(source ->
                        source < 0 ? DataType.NULL : from.fields().get(source).type())
                .toList();
        List<ScalarKernel> casts = IntStream.range(0, sources.length)
                .mapToObj(field ->
                        Casts.kernel(types.get(field), to.fields().get(field).type(), orNull, context))
                .toList();
        Vector[] live = Vector.of(types);
        return NullTolerant.of((arguments, out, count) -> {
            StructVector input = arguments[0].asStruct();

            for (int field = 0; field < sources.length; field++) {
                if (sources[field] < 0) {
                    live[field].resetToNulls(count);
                } else {
                    Borrowing.field(input, sources[field], live[field]);
                }
                Casts.apply(casts.get(field), live[field], out.asStruct().field(field));
            }
        });
    }

    /** The names of the fields become the keys. */
    static ScalarKernel structToMap(DataType from, DataType to, boolean orNull, QueryContext context) {
        List<Field> fields = from.fields();
        StructVector values =
                new StructVector(DataType.struct(Lists.map(fields, field -> new Field(field.name(), to.valueType()))));
        ScalarKernel toValues = struct(from, values.type(), orNull, context);
        Vector names = Vector.of(DataType.VARCHAR);
        fields.forEach(field -> names.set(names.addRow(), field.name()));
        ScalarKernel toKeys = Casts.kernel(DataType.VARCHAR, to.keyType(), false, context);
        Vector keys = Vector.of(to.keyType());
        ScalarKernel pair = Row.kernel(row -> {
            row.writeList(out -> {
                for (int field = 0; field < fields.size(); field++) {
                    int entry = out.addRow();
                    out.asStruct().field(0).copy(entry, keys, field);
                    out.asStruct().field(1).copy(entry, values.field(field), row.index());
                }
            });
            check(row.out().asList(), row.index(), orNull);
        });
        return NullTolerant.of((arguments, out, count) -> {
            Casts.apply(toKeys, names, keys);
            Casts.apply(toValues, arguments[0], values);
            pair.apply(arguments, out, count);
        });
    }
}
