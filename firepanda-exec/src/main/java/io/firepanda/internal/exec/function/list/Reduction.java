package io.firepanda.internal.exec.function.list;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.function.cast.Casts;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.LambdaBody;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.stream.IntStream;

/** {@code list_reduce}. All lists advance together, an element a round, and each drops out when it ends. */
final class Reduction implements ScalarKernel {
    private final LambdaBody body;
    private final ScalarKernel toResult;
    private final Vector elements;
    private final Vector totals;
    private final Vector unfinished;
    private final LongVector positions = new LongVector(DataType.BIGINT);

    Reduction(KernelCall call) {
        body = requireNonNull(call.lambda());
        elements = Vector.of(call.type(0).elementType());
        toResult = Casts.kernel(elements.type(), call.result(), false, call.context());
        totals = Vector.of(call.result());
        unfinished = Vector.of(call.result());
    }

    @Override
    public void apply(Vector[] arguments, Vector out, int count) {
        ListVector lists = arguments[0].asList();
        out.addNulls(lists);
        int[] rows = IntStream.range(0, count).filter(row -> !lists.isNull(row)).toArray();
        int offset = 0;
        if (arguments.length > 1) {
            totals.gather(arguments[1], rows, rows.length);
        } else if (Arrays.stream(rows).anyMatch(row -> lists.length(row) == 0)) {
            throw new DataException("list_reduce of an empty list needs an initial value");
        } else {
            readElements(lists, rows, offset++);
            Casts.apply(toResult, elements, totals);
        }
        rows = retire(lists, rows, offset, out);
        while (rows.length > 0) {
            readElements(lists, rows, offset++);
            positions.reset(rows.length);
            Arrays.fill(positions.values(), 0, rows.length, offset);
            Vector[] parameters = Arrays.copyOf(
                    new Vector[] {unfinished, elements, positions},
                    body.parameterTypes().size());
            Vector results = body.apply(parameters, rows, rows.length);
            // A deep copy, because the results may borrow from the vectors that the next round overwrites.
            totals.reset(0);
            totals.append(results);
            rows = retire(lists, rows, offset, out);
        }
    }

    private void readElements(ListVector lists, int[] rows, int offset) {
        elements.gather(
                lists.elements(),
                Arrays.stream(rows).map(row -> lists.start(row) + offset).toArray(),
                rows.length);
    }

    /** Writes the results of the lists that end here. Gives the other rows, and leaves their totals in {@link #unfinished}. */
    private int[] retire(ListVector lists, int[] rows, int offset, Vector out) {
        int[] remaining = new int[rows.length];
        unfinished.reset(0);
        for (int index = 0; index < rows.length; index++) {
            if (lists.length(rows[index]) == offset) {
                out.copy(rows[index], totals, index);
            } else {
                remaining[unfinished.size()] = rows[index];
                unfinished.append(totals, index, 1);
            }
        }
        return Arrays.copyOf(remaining, unfinished.size());
    }
}
