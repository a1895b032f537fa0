package io.firepanda.internal.exec.function.list;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Borrowing;
import io.firepanda.internal.exec.kernel.FlatElements;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.LambdaBody;
import io.firepanda.types.DataType;

/** Functions that take a lambda. Its body runs on the elements of all of a batch's lists at once. */
final class LambdaKernels {
    private final LambdaBody body;
    private final FlatElements flat;
    private final LongVector positions = new LongVector(DataType.BIGINT);

    private LambdaKernels(KernelCall call) {
        body = requireNonNull(call.lambda());
        flat = new FlatElements(call.type(0));
    }

    static void register(KernelCatalog catalog) {
        catalog.addScalar("list_transform", call -> new LambdaKernels(call)::transform);
        catalog.addScalar("list_filter", call -> new LambdaKernels(call)::filter);
        catalog.addScalar("list_reduce", Reduction::new);
    }

    private void transform(Vector[] arguments, Vector out, int count) {
        flat.read(arguments[0].asList(), count);
        if (flat.size() > 0) {
            Borrowing.all(evaluate(), out.asList().elements());
        }
        flat.copyShape(out.asList());
        out.addNulls(arguments[0]);
    }

    private void filter(Vector[] arguments, Vector out, int count) {
        flat.read(arguments[0].asList(), count);
        int[] kept = new int[flat.size()];
        LongVector verdicts = flat.size() > 0 ? evaluate().asLongs() : positions;
        int size = 0;
        for (int row = 0; row < count; row++) {
            int first = size;
            for (int at = flat.start(row); at < flat.end(row); at++) {
                kept[size] = at;
                size += verdicts.isNull(at) ? 0 : (int) verdicts.values()[at];
            }
            out.asList().setView(row, first, size - first);
        }
        out.asList().elements().gather(flat.values(), kept, size);
        out.addNulls(arguments[0]);
    }

    private Vector evaluate() {
        if (body.parameterTypes().size() == 1) {
            return body.apply(new Vector[] {flat.values()}, flat.owners(), flat.size());
        }
        positions.reset(flat.size());
        for (int at = 0; at < flat.size(); at++) {
            positions.values()[at] = at - flat.start(flat.owners()[at]) + 1;
        }
        return body.apply(new Vector[] {flat.values(), positions}, flat.owners(), flat.size());
    }
}
