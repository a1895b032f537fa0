package io.firepanda.internal.session;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.function.cast.Casts;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.internal.io.Widening;
import io.firepanda.internal.plan.function.Coercion;
import io.firepanda.types.DataType;
import java.util.function.UnaryOperator;

/** Columns of different files meet as the inputs of a UNION do. */
public final class UnionWidening implements Widening {
    @Override
    public DataType common(DataType first, DataType second) {
        return Coercion.setOpType(first, second);
    }

    @Override
    public UnaryOperator<Vector> cast(DataType from, DataType to, QueryContext context) {
        ScalarKernel kernel = Casts.kernel(from, to, false, context);
        Vector out = Vector.of(to);
        return input -> {
            Casts.apply(kernel, input, out);
            return out;
        };
    }
}
