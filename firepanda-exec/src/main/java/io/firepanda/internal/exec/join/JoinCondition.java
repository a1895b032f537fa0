package io.firepanda.internal.exec.join;

import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinSides;
import java.util.ArrayList;
import java.util.List;

/**
 * A join's conjuncts, split into hash keys and the rest.
 *
 * @param nullSafe for each key, whether NULL matches NULL
 * @param hints tests that a filter above the join makes. The join may drop the pairs that fail one, and need not
 */
public record JoinCondition(
        List<ExprId> probeKeys,
        List<ExprId> buildKeys,
        List<Boolean> nullSafe,
        List<ExprId> residual,
        List<ExprId> hints) {
    public static JoinCondition split(List<ExprId> conjuncts, JoinSides sides) {
        JoinCondition split = new JoinCondition(
                new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), List.of());
        for (ExprId conjunct : conjuncts) {
            BoundExpr.Comparison across = sides.key(conjunct);
            if (across != null && !sides.exprs().isVolatile(conjunct)) {
                split.probeKeys.add(across.left());
                split.buildKeys.add(across.right());
                split.nullSafe.add(across.op().isNullSafe());
            } else {
                split.residual.add(conjunct);
            }
        }
        return split;
    }

    public JoinCondition withHints(List<ExprId> tests) {
        return new JoinCondition(probeKeys, buildKeys, nullSafe, residual, tests);
    }
}
