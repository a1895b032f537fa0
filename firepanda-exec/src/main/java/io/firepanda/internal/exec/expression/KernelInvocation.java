package io.firepanda.internal.exec.expression;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Evaluates operands and applies a kernel, keeping rows with NULLs away from a strict one that cannot take them. */
final class KernelInvocation implements Evaluator {
    private final ScalarKernel kernel;
    private final Evaluator[] operands;
    private final boolean strict;
    private final Vector[] arguments;
    private final Vector out;
    private @Nullable Compaction compaction;

    KernelInvocation(ScalarKernel kernel, Evaluator[] operands, DataType type, boolean strict) {
        this.kernel = kernel;
        this.operands = operands;
        this.strict = strict;
        this.arguments = new Vector[operands.length];
        this.out = Vector.of(type);
    }

    @Override
    public Vector evaluate(Batch batch) {
        int count = batch.size();
        out.reset(count);
        for (int index = 0; index < operands.length; index++) {
            arguments[index] = operands[index].evaluate(batch);
            if (strict) {
                out.addNulls(arguments[index]);
            }
        }
        if (!out.mayHaveNulls() || kernel.toleratesNulls()) {
            OutOfLine.run(() -> kernel.apply(arguments, out, count));
        } else {
            if (compaction == null) {
                compaction = new Compaction();
            }
            Compaction dense = compaction;
            OutOfLine.run(() -> dense.apply(count));
        }
        assert hasTrueBounds(out) && Stream.of(arguments).allMatch(KernelInvocation::hasTrueBounds);
        return out;
    }

    /** Overflow checks are skipped on the word of bounds, so a false one would be a silent wrong answer. */
    private static boolean hasTrueBounds(Vector vector) {
        if (vector instanceof LongVector longs) {
            for (int row = 0; row < longs.size(); row++) {
                if (!longs.isNull(row) && (longs.values()[row] < longs.min() || longs.values()[row] > longs.max())) {
                    return false;
                }
            }
        }
        return true;
    }

    private final class Compaction {
        private final Vector[] dense =
                Vector.of(Stream.of(arguments).map(Vector::type).toList());
        private final Vector denseOut = Vector.of(out.type());
        private final Scratch present = new Scratch();
        private final Scratch positions = new Scratch();

        void apply(int count) {
            int[] rows = present.ints(count);
            int kept = Selections.dropNulls(out, rows, Selections.run(0, count, rows));
            if (kept == 0) {
                return;
            }
            for (int index = 0; index < dense.length; index++) {
                dense[index].gather(arguments[index], rows, kept);
            }
            denseOut.reset(kept);
            OutOfLine.run(() -> kernel.apply(dense, denseOut, kept));
            int[] from = positions.ints(count);
            Arrays.fill(from, 0, count, -1);
            for (int index = 0; index < kept; index++) {
                from[rows[index]] = index;
            }
            out.gatherOrNull(denseOut, from, count);
        }
    }
}
