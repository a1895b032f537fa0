package io.firepanda.internal.plan;

import io.firepanda.internal.core.Value;

/** Computes expressions at plan time with the executor's own kernels, so that there is no second interpreter. */
public interface ConstantEvaluator {
    /** The value of an expression that reads no column. It raises what running the expression would. */
    Value evaluate(ExprArena exprs, ExprId expression);
}
