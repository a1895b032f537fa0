package io.firepanda.internal.exec.expression;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.function.CompareOp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Compiles predicates to selectors, which skip the rows that an earlier test has settled. */
record SelectorFactory(ExpressionCompiler compiler) {
    /** A term of an OR may test this share of rows in vain, to spare listing the others. The share was not tuned. */
    private static final double SPARE_SHARE = 0.125;

    /** A column of the LONG lane between two bounds, both included. */
    private record Range(int position, long min, long max) implements Selector {
        @Override
        public int select(Batch batch, int @Nullable [] rows, int count, int[] out) {
            return batch.selectRange(position, min, max, rows, count, out);
        }

        Range intersect(Range other) {
            return new Range(position, Math.max(min, other.min), Math.min(max, other.max));
        }
    }

    /** An expression of the DOUBLE lane within a range. */
    private record Within(ExprId id, Evaluator values, SelectedBatch view, DoubleRange range) implements Selector {
        @Override
        public int select(Batch batch, int @Nullable [] rows, int count, int[] out) {
            return range.select(values.evaluate(view.select(batch, rows, count)).asDoubles(), rows, count, out);
        }

        Within intersect(Within other) {
            return new Within(id, values, view, range.intersect(other.range));
        }
    }

    /** Conjuncts that cannot raise are free to move among themselves; one that can waits for all before it. */
    Selector conjunction(List<ExprId> conjuncts, List<Selector> hints) {
        List<Selector> sequence = new ArrayList<>();
        List<ExprId> free = new ArrayList<>();
        List<Selector> pendingHints = hints;
        for (ExprId conjunct : conjuncts) {
            if (conjuncts.size() + hints.size() > 1
                    && (compiler.canRaise(conjunct) || compiler.exprs().isVolatile(conjunct))) {
                sequence.add(inAnyOrder(free, pendingHints));
                sequence.add(predicate(conjunct));
                free.clear();
                pendingHints = List.of();
            } else {
                free.add(conjunct);
            }
        }
        sequence.add(inAnyOrder(free, pendingHints));
        return sequence.size() == 1 ? sequence.get(0) : Selector.inSequence(sequence);
    }

    Selector predicate(ExprId id) {
        Selector range = range(id);
        if (range != null) {
            return range;
        }
        BoundExpr expr = compiler.exprs().get(id);
        if (expr instanceof BoundExpr.IsNull test
                && compiler.exprs().get(test.input()) instanceof BoundExpr.ColumnRef column) {
            int position = compiler.layout().position(column.column());
            return (batch, rows, count, out) -> batch.selectNulls(position, !test.negated(), rows, count, out);
        }
        if (expr instanceof BoundExpr.And and && isShortCircuited(id)) {
            return conjunction(and.terms(), List.of());
        }
        if (expr instanceof BoundExpr.Or or && isShortCircuited(id)) {
            return new Disjunction(or.terms().stream().map(this::alternative).toList());
        }
        Selector general = whereTrue(compiler.evaluator(id));
        return expr instanceof BoundExpr.Comparison comparison ? inPlace(comparison, general) : general;
    }

    /** Tries a test of a column for being, or not being, a constant on the column as it is stored. */
    private Selector inPlace(BoundExpr.Comparison test, Selector general) {
        Value constant = compiler.fold(test.right());
        if (constant == null
                || constant.isNull()
                || (test.op() != CompareOp.EQUAL && test.op() != CompareOp.NOT_EQUAL)
                || !(compiler.exprs().get(test.left()) instanceof BoundExpr.ColumnRef column)) {
            return general;
        }
        int position = compiler.layout().position(column.column());
        if (constant.toVector() instanceof BytesVector text) {
            byte[] bytes = Arrays.copyOfRange(text.data(), text.start(0), text.start(0) + text.length(0));
            return (batch, rows, count, out) -> {
                int selected = batch.selectEqual(position, bytes, test.op() == CompareOp.EQUAL, rows, count, out);
                return selected >= 0 ? selected : general.select(batch, rows, count, out);
            };
        }
        return constant.payload() instanceof Long number && Math.abs((double) number) < Long.MAX_VALUE
                ? except(position, number, general)
                : general;
    }

    /** The value is mostly a column's least, such as 0 for "none", and the test is then a range. */
    private static Selector except(int position, long value, Selector general) {
        Scratch below = new Scratch();
        boolean[] isLeast = {true};
        return (batch, rows, count, out) -> {
            isLeast[0] = isLeast[0]
                    && batch.selectRange(position, Long.MIN_VALUE, value - 1, rows, count, below.ints(batch.size()))
                            == 0;
            return isLeast[0]
                    ? batch.selectRange(position, value + 1, Long.MAX_VALUE, rows, count, out)
                    : general.select(batch, rows, count, out);
        };
    }

    /** A test of one string column stays whole, so that it can run once for each dictionary entry. */
    private boolean isShortCircuited(ExprId id) {
        return !compiler.runsPerEntry(id) || compiler.canRaise(id);
    }

    private Selector inAnyOrder(List<ExprId> conjuncts, List<Selector> hints) {
        Map<Integer, Range> ranges = new LinkedHashMap<>();
        Map<ExprId, Within> doubleRanges = new LinkedHashMap<>();
        List<Selector> others = new ArrayList<>();
        for (ExprId conjunct : conjuncts) {
            Selector selector = predicate(conjunct);
            if (selector instanceof Range range) {
                ranges.merge(range.position(), range, Range::intersect);
            } else if (selector instanceof Within within) {
                doubleRanges.merge(within.id(), within, Within::intersect);
            } else {
                others.add(selector);
            }
        }
        others.addAll(0, doubleRanges.values());
        others.addAll(0, ranges.values());
        return others.size() == 1 && hints.isEmpty() ? others.get(0) : new AdaptiveConjunction(others, hints);
    }

    private Disjunction.Term alternative(ExprId id) {
        Selector test = predicate(id);
        boolean isExact = compiler.canRaise(id) || compiler.exprs().isVolatile(id);
        return new Disjunction.Term(test, isExact ? 0 : test instanceof Range ? 1 : SPARE_SHARE);
    }

    private Selector whereTrue(Evaluator evaluator) {
        SelectedBatch view = new SelectedBatch(compiler.layout().types());
        return (batch, rows, count, out) -> {
            LongVector flags =
                    evaluator.evaluate(view.select(batch, rows, count)).asLongs();
            return OutOfLine.getAsInt(() -> Selections.whereTrue(flags, rows, count, out));
        };
    }

    private @Nullable Selector range(ExprId id) {
        if (!(compiler.exprs().get(id) instanceof BoundExpr.Comparison comparison)) {
            return null;
        }
        Selector range = range(comparison.op(), comparison.left(), comparison.right());
        return range != null ? range : range(comparison.op().flipped(), comparison.right(), comparison.left());
    }

    private @Nullable Selector range(CompareOp op, ExprId left, ExprId right) {
        Lane lane = Lane.of(compiler.exprs().type(left));
        ColumnId column = compiler.exprs().columnId(left);
        Value constant = lane == Lane.DOUBLE || (lane == Lane.LONG && column != null) ? compiler.fold(right) : null;
        if (constant == null || constant.isNull() || op == CompareOp.NOT_EQUAL || op == CompareOp.DISTINCT) {
            return null;
        }
        long bound = lane == Lane.LONG ? constant.asLong() : DoubleVector.orderedBits(constant.asDouble());
        if (bound == (op.holds(1) ? Long.MAX_VALUE : Long.MIN_VALUE) && !op.holds(0)) {
            return null;
        }
        long min = op.holds(-1) ? Long.MIN_VALUE : op.holds(0) ? bound : bound + 1;
        long max = op.holds(1) ? Long.MAX_VALUE : op.holds(0) ? bound : bound - 1;
        return column != null && lane == Lane.LONG
                ? new Range(compiler.layout().position(column), min, max)
                : new Within(
                        left,
                        compiler.evaluator(left),
                        new SelectedBatch(compiler.layout().types()),
                        new DoubleRange(min, max));
    }
}
