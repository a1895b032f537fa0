package io.firepanda.internal.optimizer.pass;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.function.CompareOp;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Simplifies an AND or OR whose terms are simple already. Each rule holds in three-valued logic. */
record Connectives(PassContext context) {
    ExprId simplify(BoundExpr connective) {
        ExprArena exprs = context.arena().exprs();
        boolean isAnd = connective instanceof BoundExpr.And;
        Set<ExprId> seen = new HashSet<>(Set.of(exprs.constant(Value.of(isAnd))));
        List<ExprId> terms = new ArrayList<>();
        for (ExprId child : connective.children()) {
            for (ExprId term : isAnd ? exprs.conjuncts(child) : exprs.disjuncts(child)) {
                if (seen.add(term) || exprs.isVolatile(term)) {
                    terms.add(term);
                }
            }
        }
        ExprId deciding = exprs.constant(Value.of(!isAnd));
        int decided = terms.indexOf(deciding);
        if (decided >= 0) {
            // The terms after it are never evaluated. Those before it are, and must keep their errors.
            terms.subList(decided + 1, terms.size()).clear();
            if (context.areMovable(terms)) {
                return deciding;
            }
        }
        return isAnd ? exprs.and(terms) : terms.size() < 2 ? exprs.or(terms) : factor(terms);
    }

    /** {@code (a AND b) OR (a AND c)} is {@code a AND (b OR c)}, which can bare a join's key. */
    private ExprId factor(List<ExprId> branches) {
        ExprArena exprs = context.arena().exprs();
        List<ExprId> common = new ArrayList<>(exprs.conjuncts(branches.get(0)));
        branches.forEach(branch -> common.retainAll(exprs.conjuncts(branch)));
        common.removeIf(term -> !context.isMovable(term));
        if (common.isEmpty()) {
            return asInList(branches);
        }
        List<ExprId> rests = Lists.map(
                branches,
                branch -> exprs.and(exprs.conjuncts(branch).stream()
                        .filter(term -> !common.contains(term))
                        .toList()));
        common.add(simplify(new BoundExpr.Or(rests)));
        return simplify(new BoundExpr.And(common));
    }

    /** {@code x = 1 OR x IN (2, 3)} is {@code x IN (1, 2, 3)}. */
    private ExprId asInList(List<ExprId> branches) {
        ExprArena exprs = context.arena().exprs();
        Set<ExprId> subjects = new HashSet<>();
        Set<ExprId> items = new LinkedHashSet<>();
        for (ExprId branch : branches) {
            BoundExpr test = exprs.get(branch);
            if (!(test instanceof BoundExpr.InList)
                    && !(test instanceof BoundExpr.Comparison comparison && comparison.op() == CompareOp.EQUAL)) {
                return exprs.or(branches);
            }
            List<ExprId> operands = test.children();
            subjects.add(operands.get(0));
            items.addAll(operands.subList(1, operands.size()));
        }
        ExprId subject = exprs.get(branches.get(0)).children().get(0);
        boolean fits = subjects.size() == 1
                && !exprs.isVolatile(subject)
                && items.stream().allMatch(item -> exprs.constantValue(item) != null);
        return fits ? exprs.add(new BoundExpr.InList(subject, List.copyOf(items))) : exprs.or(branches);
    }
}
