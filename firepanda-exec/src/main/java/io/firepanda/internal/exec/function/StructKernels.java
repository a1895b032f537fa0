package io.firepanda.internal.exec.function;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.vector.StructVector;
import io.firepanda.internal.exec.kernel.Borrowing;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.NullTolerant;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.internal.plan.function.StructFunctions;
import io.firepanda.types.Field;
import java.util.stream.IntStream;

/** Builds structs and takes them apart, a whole field at a time. */
final class StructKernels {
    private StructKernels() {}

    static void register(KernelCatalog catalog) {
        catalog.addScalar("struct_pack", call -> build(0));
        catalog.addScalar("row", call -> build(0));
        catalog.addScalar("struct_insert", call -> build(1));
        catalog.addScalar("struct_values", call -> NullTolerant.of(build(1)::apply));
        catalog.addScalar("struct_concat", call -> build(call.types().size()));
        catalog.addScalar("struct_extract", call -> {
            int field = StructFunctions.fieldIndex(call.type(0), requireNonNull(call.constant(1)));
            return NullTolerant.of((arguments, out, count) -> Borrowing.field(arguments[0].asStruct(), field, out));
        });
        catalog.addScalar("struct_keys", call -> (arguments, out, count) -> {
            Value names = new Value(call.result(), Lists.map(call.type(0).fields(), Field::name));
            out.gather(names.toVector(), new int[count], count);
        });
    }

    /** The first {@code spliced} arguments are structs that give their fields, and each later one is a field. */
    private static ScalarKernel build(int spliced) {
        return (arguments, out, count) -> {
            int next = 0;
            for (int position = 0; position < spliced; position++) {
                StructVector struct = arguments[position].asStruct();
                for (int field = 0; field < struct.fieldCount(); field++) {
                    Borrowing.field(struct, field, out.asStruct().field(next++));
                }
            }
            for (int position = spliced; position < arguments.length; position++) {
                Borrowing.all(arguments[position], out.asStruct().field(next++));
            }
        };
    }

    static void contains(Row row) {
        StructVector tuple = row.argument(0).asStruct();
        row.setBoolean(IntStream.range(0, tuple.fieldCount())
                .anyMatch(field -> tuple.field(field).compare(row.index(), row.argument(1), row.index()) == 0));
    }
}
