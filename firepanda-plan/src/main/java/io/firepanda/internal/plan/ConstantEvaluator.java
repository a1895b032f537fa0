package io.firepanda.internal.plan;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.FetchableSource;
import io.firepanda.internal.core.vector.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Computes expressions at plan time with the executor's own kernels, so that there is no second interpreter. */
public interface ConstantEvaluator {
    /** The value of an expression that reads no column. It raises what running the expression would. */
    Value evaluate(ExprArena exprs, ExprId expression);

    /**
     * The rows of a batch with these columns that pass some conjuncts, for an estimate. Null if that cannot be told without an
     * error or a side effect, or by this evaluator at all.
     */
    default int @Nullable [] select(ExprArena exprs, List<ExprId> conjuncts, List<Column> columns, Batch rows) {
        return null;
    }

    /** See {@link FetchableSource#buildDictionary}. */
    default boolean buildDictionary(FetchableSource source, int column) {
        return false;
    }
}
