package io.firepanda.internal.optimizer.analysis;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.ColumnStatistics;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.function.CompareOp;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Guesses the fraction of rows that a predicate keeps. Values are taken to be spread evenly between their bounds, and
 * predicates to be independent, except that the comparisons of one expression with constants make one interval.
 *
 * @param distinct the number of distinct values of an expression
 */
public record Selectivity(ExprArena exprs, Lineage lineage, ToDoubleFunction<ExprId> distinct) {
    /** A function such as LIKE is mostly a search for few rows. */
    private static final double FUNCTION = 0.1;

    /** A threshold on a value without bounds, such as a sum in HAVING, mostly picks outliers. */
    static final double THRESHOLD = 0.05;

    private static final double UNKNOWN = 0.5;
    private static final double NULLS = 0.05;

    public double of(List<ExprId> conjuncts) {
        double fraction = 1;
        Set<ExprId> bounded = new HashSet<>();
        for (ExprId conjunct : conjuncts) {
            ExprId subject = boundedBy(conjunct);
            if (subject == null || bounded.add(subject)) {
                fraction *= among(conjunct, conjuncts);
            }
        }
        return fraction;
    }

    /** The fraction for one conjunct, together with those others that bound the same expression. */
    public double among(ExprId conjunct, List<ExprId> conjuncts) {
        ExprId subject = boundedBy(conjunct);
        return subject == null ? single(conjunct) : interval(subject, conjuncts);
    }

    /** The expression that a conjunct bounds from one side by a constant, or null. */
    private @Nullable ExprId boundedBy(ExprId conjunct) {
        if (!(exprs.get(conjunct) instanceof BoundExpr.Comparison comparison)
                || comparison.op().isEquality()
                || comparison.op().negated().isEquality()) {
            return null;
        }
        return exprs.constantValue(comparison.right()) == null ? null : comparison.left();
    }

    private double interval(ExprId subject, List<ExprId> conjuncts) {
        Lineage.Origin origin = lineage.origin(subject);
        ColumnStatistics bounds = origin == null ? lineage.bounds(subject) : lineage.likelyStatistics(origin);
        double min = position(bounds.min());
        double max = position(bounds.max());
        double step = exprs.type(subject).isFloatingPoint() ? 0 : 1;
        double low = min;
        double high = max;
        for (ExprId conjunct : conjuncts) {
            if (subject.equals(boundedBy(conjunct))) {
                BoundExpr.Comparison comparison = (BoundExpr.Comparison) exprs.get(conjunct);
                double limit = position(exprs.constantValue(comparison.right()));
                double margin = comparison.op().holds(0) ? 0 : step;
                if (comparison.op().holds(1)) {
                    low = Math.max(low, limit + margin);
                } else {
                    high = Math.min(high, limit - margin);
                }
            }
        }
        double fraction = (high - low + step) / (max - min + step);
        if (!Double.isFinite(fraction)) {
            return origin == null ? THRESHOLD : UNKNOWN;
        }
        return Math.max(0, fraction);
    }

    /** A value's place on the number line, or NaN if it has none. */
    private static double position(@Nullable Value value) {
        return value != null && value.payload() instanceof Number number ? number.doubleValue() : Double.NaN;
    }

    private double single(ExprId id) {
        BoundExpr expr = exprs.get(id);
        if (expr instanceof BoundExpr.Constant constant) {
            return constant.value().equals(Value.TRUE) ? 1 : 0;
        } else if (expr instanceof BoundExpr.And) {
            return of(expr.children());
        } else if (expr instanceof BoundExpr.Or) {
            double missed = 1;
            for (ExprId term : expr.children()) {
                missed *= 1 - of(List.of(term));
            }
            return 1 - missed;
        } else if (expr instanceof BoundExpr.Not) {
            return 1 - of(expr.children());
        } else if (expr instanceof BoundExpr.IsNull test) {
            return test.negated() ? 1 - nulls(test.input()) : nulls(test.input());
        } else if (expr instanceof BoundExpr.InList in) {
            return Math.min(1, in.items().size() / distinct.applyAsDouble(in.input()));
        } else if (expr instanceof BoundExpr.Comparison comparison) {
            return comparison(comparison);
        }
        return expr instanceof BoundExpr.Call ? FUNCTION : UNKNOWN;
    }

    private double comparison(BoundExpr.Comparison comparison) {
        CompareOp op = comparison.op();
        if (!op.isEquality() && !op.negated().isEquality()) {
            return UNKNOWN;
        }
        double equal =
                1 / Math.max(distinct.applyAsDouble(comparison.left()), distinct.applyAsDouble(comparison.right()));
        return op.isEquality() ? equal : 1 - equal;
    }

    private double nulls(ExprId expression) {
        Lineage.Origin origin = lineage.origin(expression);
        return origin == null || lineage.likelyStatistics(origin).nullCount() <= 0
                ? NULLS
                : Math.min(
                        1,
                        (double) lineage.likelyStatistics(origin).nullCount()
                                / origin.source().rowCount());
    }
}
