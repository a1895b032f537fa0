package io.firepanda.internal.exec.join;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.RowRanges;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.SideBySide;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.exec.expression.Evaluator;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.exec.expression.Selector;
import io.firepanda.internal.exec.pipeline.BatchConsumer;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.JoinSides;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * IN and ANY with SQL's three values: the mark join, and the null-aware anti join that keeps its false rows.
 *
 * <p>One search finds the rows that are true. A comparison is NULL only if an operand is, so two more find the NULL
 * ones: probe rows with a NULL operand against all build rows, and the rest against build rows with one. On data
 * without NULLs neither of them runs.
 */
public final class MembershipJoin implements JoinMethod {

    private final ExprId comparison;
    private final JoinCondition matching;
    private final JoinCondition succeeding;
    private final List<ExprId> probeOperands = new ArrayList<>();
    private final List<ExprId> buildOperands = new ArrayList<>();

    /** False if the comparison is more than plain comparisons of the two sides, so that any pair may be NULL. */
    private boolean nullOnlyFromOperands = true;

    MembershipJoin(PlanNode.Join join, JoinSides sides) {

        comparison = requireNonNull(join.comparison());
        matching = JoinCondition.split(join.conditions(), sides);
        succeeding = JoinCondition.split(
                Lists.concat(join.conditions(), sides.exprs().conjuncts(comparison)), sides);
        for (ExprId term : sides.exprs().conjuncts(comparison)) {
            BoundExpr.Comparison across = sides.across(term);
            if (across == null) {
                nullOnlyFromOperands = false;
            } else {
                probeOperands.add(across.left());
                buildOperands.add(across.right());
            }
        }
    }

    @Override
    public List<ExprId> buildKeys() {
        return Lists.concat(succeeding.buildKeys(), buildOperands);
    }

    /** The probe's columns, and for a mark join the mark. */
    @Override
    public UnaryOperator<Flow> index(JoinKind kind, Layout probeLayout, BuildSide build, Execution execution) {
        Matcher.Scope everyRow = new Matcher.Scope(null, null, RowRanges.parallel(execution.context()));
        Matcher whereTrue = new Matcher(succeeding, probeLayout, build, everyRow, execution);
        Vector[] operands = build.vectors(buildOperands);
        IntPredicate mayBeNull = row -> !nullOnlyFromOperands || anyNull(operands, row);
        boolean hasNullBuild = IntStream.range(0, build.rows().size()).anyMatch(mayBeNull);
        Matcher withNullBuild = !hasNullBuild || isUncorrelatedValue()
                ? null
                : new Matcher(
                        matching, probeLayout, build, new Matcher.Scope(mayBeNull, null, everyRow.runs()), execution);
        Map<Boolean, Matcher> lazy = new ConcurrentHashMap<>();
        Supplier<Matcher> withAnyBuild = () -> lazy.computeIfAbsent(
                true,
                unused -> new Matcher(
                        matching,
                        probeLayout,
                        build,
                        new Matcher.Scope(null, null, RowRanges.serial(execution.context())),
                        execution));
        return probe -> probe.then(next -> {
            Selector isNull = whereNull(execution
                    .compiler(probeLayout.append(build.layout().columns()))
                    .evaluator(comparison));
            return new Probe(
                    kind,
                    whereTrue.newSearch(null),
                    withNullBuild == null ? null : withNullBuild.newSearch(isNull),
                    () -> withAnyBuild.get().newSearch(isNull),
                    execution.compiler(probeLayout).evaluators(probeOperands),
                    probeLayout,
                    hasNullBuild,
                    build.rows().size() > 0,
                    next);
        });
    }

    /** Whether every pair is compared, on one value. A NULL on either side then needs no search. */
    private boolean isUncorrelatedValue() {
        return nullOnlyFromOperands
                && probeOperands.size() == 1
                && matching.probeKeys().isEmpty()
                && matching.residual().isEmpty();
    }

    private static boolean anyNull(Vector[] vectors, int row) {
        for (Vector vector : vectors) {
            if (vector.isNull(row)) {
                return true;
            }
        }
        return false;
    }

    private static Selector whereNull(Evaluator evaluator) {
        return (batch, rows, count, out) -> {
            Vector values = evaluator.evaluate(batch);
            return values.mayHaveNulls() ? Selections.whereFlag(values.nulls(), true, count, out) : 0;
        };
    }

    private final class Probe implements BatchConsumer {
        private final JoinKind kind;
        private final Matcher.Search whereTrue;
        private final Matcher.@Nullable Search withNullBuild;
        private final Supplier<Matcher.Search> newWithAnyBuild;
        private final Evaluator[] operands;
        private final boolean hasNullBuild;
        private final boolean hasBuildRows;
        private final BatchConsumer next;
        private final SelectedBatch view;
        private final SideBySide output;
        private final LongVector marks = new LongVector(DataType.BOOLEAN);
        private final Scratch notFalse = new Scratch();
        private final Scratch passedOver = new Scratch();
        private Matcher.@Nullable Search withAnyBuild;

        Probe(
                JoinKind kind,
                Matcher.Search whereTrue,
                Matcher.@Nullable Search withNullBuild,
                Supplier<Matcher.Search> newWithAnyBuild,
                Evaluator[] operands,
                Layout layout,
                boolean hasNullBuild,
                boolean hasBuildRows,
                BatchConsumer next) {
            this.hasNullBuild = hasNullBuild;
            this.hasBuildRows = hasBuildRows;
            this.kind = kind;
            this.whereTrue = whereTrue;
            this.withNullBuild = withNullBuild;
            this.newWithAnyBuild = newWithAnyBuild;
            this.operands = operands;
            this.next = next;
            this.view = new SelectedBatch(layout.types());
            this.output = new SideBySide(layout.size());
        }

        @Override
        public boolean accept(Batch batch) {
            int size = batch.size();
            boolean[] settled = notFalse.clearedFlags(size);
            whereTrue.flagMatched(batch, settled);
            marks.reset(size);
            if (kind == JoinKind.MARK) {
                OutOfLine.run(() -> Selections.toNumbers(settled, size, marks.values()));
            }
            if (withNullBuild != null) {
                withNullBuild.flagMatched(batch, settled);
            } else if (hasNullBuild) {
                Arrays.fill(settled, 0, size, true);
            }
            flagNullProbeRows(batch, settled);
            if (kind == JoinKind.NULL_AWARE_ANTI) {
                int[] rows = notFalse.ints(size);
                int count = Selections.whereFlag(settled, false, size, rows);
                return count == 0 || next.accept(view.select(batch, rows, count));
            }
            OutOfLine.run(() -> flagUnknown(settled, marks.values(), size, marks.nulls()));
            marks.tightenNulls();
            return next.accept(output.of(batch, new VectorBatch(marks).withSize(size)));
        }

        private static void flagUnknown(boolean[] notFalse, long[] isTrue, int count, boolean[] out) {
            for (int row = 0; row < count; row++) {
                out[row] = ((notFalse[row] ? 1 : 0) ^ (int) isTrue[row]) != 0;
            }
        }

        private void flagNullProbeRows(Batch batch, boolean[] settled) {
            Vector[] values = Evaluator.evaluateAll(operands, batch, new Vector[operands.length]);
            if (Stream.of(values).noneMatch(Vector::mayHaveNulls)) {
                return;
            } else if (isUncorrelatedValue()) {
                if (hasBuildRows) {
                    OutOfLine.run(() -> Selections.addFlags(values[0].nulls(), batch.size(), settled));
                }
                return;
            }
            boolean[] skipped = passedOver.clearedFlags(batch.size());
            for (int row = 0; row < batch.size(); row++) {
                skipped[row] = settled[row] || !anyNull(values, row);
            }
            if (withAnyBuild == null) {
                withAnyBuild = newWithAnyBuild.get();
            }
            withAnyBuild.flagMatched(batch, skipped);
            for (int row = 0; row < batch.size(); row++) {
                settled[row] |= skipped[row] && anyNull(values, row);
            }
        }
    }
}
