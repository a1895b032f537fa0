package io.firepanda.internal.exec.function;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.number.Int128;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.internal.plan.function.Signature;
import io.firepanda.types.DataType;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;

/** Runs strict kernels as the evaluator does, on vectors built from plain values. */
final class KernelHarness {
    static final QueryContext CONTEXT = new QueryContext(Settings.defaults(), new MemoryPool(1 << 20));

    private KernelHarness() {}

    /** An exact vector. A null entry is NULL over a value that would overflow anything. */
    static Vector exact(DataType type, List<BigInteger> values, boolean withBounds) {
        Vector vector = Vector.of(type);
        vector.reset(values.size());
        for (int row = 0; row < values.size(); row++) {
            if (values.get(row) == null) {
                new Int128()
                        .set(Long.MIN_VALUE, row % 2 == 0 ? 0 : Long.MIN_VALUE)
                        .store(vector, row);
                vector.setNull(row);
            } else {
                new Int128().set(values.get(row)).store(vector, row);
            }
        }
        if (withBounds && vector instanceof LongVector longs) {
            longs.tightenBounds();
        }
        return vector;
    }

    static ScalarKernel kernel(String name, Signature signature) {
        List<DataType> types = signature.parameters();
        return BuiltInKernels.catalog()
                .scalar(
                        name,
                        new KernelCall(
                                types, Collections.nCopies(types.size(), null), signature.result(), CONTEXT, null));
    }

    static Vector run(ScalarKernel kernel, DataType result, Vector... arguments) {
        Vector out = Vector.of(result);
        out.reset(arguments[0].size());
        for (Vector argument : arguments) {
            out.addNulls(argument);
        }
        kernel.apply(arguments, out, out.size());
        return out;
    }
}
