package io.firepanda.internal.exec.function.cast;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.vector.StructVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Borrowing;
import io.firepanda.internal.exec.kernel.FlatElements;
import io.firepanda.internal.exec.kernel.NullTolerant;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.internal.plan.function.Coercion;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Casts of lists and structs, member by member. Only members of live rows are cast, since the others must not raise. */
final class NestedCasts {
    private NestedCasts() {}

    static ScalarKernel kernel(DataType from, DataType to, boolean orNull, QueryContext context) {
        return from.kind() == DataType.Kind.LIST ? list(from, to, orNull, context) : struct(from, to, orNull, context);
    }

    private static ScalarKernel list(DataType from, DataType to, boolean orNull, QueryContext context) {
        ScalarKernel cast = Casts.kernel(from.elementType(), to.elementType(), orNull, context);
        FlatElements flat = new FlatElements(from);
        return NullTolerant.of((arguments, out, count) -> {
            flat.read(arguments[0].asList(), count);
            Casts.apply(cast, flat.values(), out.asList().elements());
            flat.copyShape(out.asList());
        });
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
}
