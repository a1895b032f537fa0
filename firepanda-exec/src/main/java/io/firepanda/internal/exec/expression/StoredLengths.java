package io.firepanda.internal.exec.expression;

import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import java.util.Set;

/** Gives the lengths of a column's strings without reading their bytes, wherever the batch can. */
record StoredLengths(ExprArena exprs) {
    private static final Set<String> FUNCTIONS = Set.of("length", "strlen", "octet_length");

    /** Whether an expression of one column of strings needs no more of it than lengths. */
    boolean suffice(ExprId id) {
        return isLength(id)
                || (exprs.columnId(id) == null
                        && exprs.get(id).children().stream().allMatch(this::suffice));
    }

    /** Whether an expression is the length of a column. */
    boolean isLength(ExprId id) {
        return exprs.get(id) instanceof BoundExpr.Call call
                && FUNCTIONS.contains(call.function())
                && exprs.columnId(call.arguments().get(0)) != null;
    }

    /** For an expression that {@link #isLength}, of the column at a position. */
    Evaluator evaluator(ExprId id, int position, Evaluator general) {
        boolean inCharacters = ((BoundExpr.Call) exprs.get(id)).function().equals("length");
        LongVector lengths = new LongVector(exprs.type(id));
        return batch -> batch.gatherLengths(position, inCharacters, null, batch.size(), lengths)
                ? lengths
                : general.evaluate(batch);
    }
}
