package io.firepanda.internal.exec.join;

import io.firepanda.internal.core.RowRanges;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.expression.Evaluator;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.exec.expression.Selector;
import io.firepanda.internal.exec.hash.Keys;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Finds the pairs that satisfy a condition. With no keys every pair is a candidate, which makes it a nested-loop join. */
final class Matcher {
    private final JoinCondition condition;
    private final Layout probeLayout;
    private final BuildSide build;
    private final Execution execution;
    private final Vector[] buildKeys;
    private final KeyCoder coder;
    private final JoinIndex index;

    /** Takes each batch of matching pairs; false stops the search. The arrays are ascending by probe row. */
    @FunctionalInterface
    interface Matches {
        boolean accept(int[] probeRows, int[] buildRows, int count);
    }

    /** Which build rows a matcher may find. */
    record Scope(@Nullable IntPredicate rows, @Nullable KeyFilter filterOfOnlyKey, RowRanges runs) {}

    Matcher(JoinCondition condition, Layout probeLayout, BuildSide build, Scope scope, Execution execution) {
        this.condition = condition;
        this.probeLayout = probeLayout;
        this.build = build;
        this.execution = execution;
        this.buildKeys = build.vectors(condition.buildKeys());
        boolean[] nullSafe = new boolean[buildKeys.length];
        for (int key = 0; key < nullSafe.length; key++) {
            nullSafe[key] = condition.nullSafe().get(key);
        }
        this.coder = new KeyCoder(buildKeys, nullSafe);
        this.index = new JoinIndex(buildCodes(scope.rows()), scope.filterOfOnlyKey(), scope.runs(), build.memory());
    }

    private LongVector buildCodes(@Nullable IntPredicate included) {
        int rows = build.rows().size();
        LongVector own = new LongVector(DataType.BIGINT);
        LongVector codes = coder.code(buildKeys, rows, own);
        if (codes != own && included == null) {
            return codes;
        } else if (codes != own) {
            own.append(codes);
        }
        for (int row = 0; included != null && row < rows; row++) {
            if (!included.test(row)) {
                own.setNull(row);
            }
        }
        own.tightenBounds();
        return own;
    }

    /** Whether a probe row has at most one match. */
    boolean isUnique() {
        return index.isUnique();
    }

    /** A search for one worker. Its residual may be extended by {@code extra}, over probe and build columns. */
    Search newSearch(@Nullable Selector extra) {
        return new Search(extra);
    }

    /** One worker's state. */
    final class Search {
        private final Evaluator[] keyEvaluators =
                execution.compiler(probeLayout).evaluators(condition.probeKeys());
        private final Vector[] probeKeys = new Vector[keyEvaluators.length];
        private final LongVector codes = new LongVector(DataType.BIGINT);
        private final List<Selector> residuals = new ArrayList<>();
        private final Pairs pairs = new Pairs(probeLayout, build);
        private final Scratch firstRows = new Scratch();
        private final Scratch probeScratch = new Scratch();
        private final Scratch buildScratch = new Scratch();
        private final Scratch passed = new Scratch();

        private Search(@Nullable Selector extra) {
            if (!condition.residual().isEmpty()) {
                residuals.add(execution
                        .compiler(probeLayout.append(build.layout().columns()))
                        .selector(condition.residual()));
            }
            if (extra != null) {
                residuals.add(extra);
            }
        }

        /** Sets the flag of each probe row that has a match. Rows whose flag is set already are passed over. */
        void flagMatched(Batch probe, boolean[] flags) {
            if (coder.isExact() && residuals.isEmpty()) {
                int[] first = findFirst(probe);
                for (int row = 0; row < probe.size(); row++) {
                    flags[row] |= first[row] >= 0;
                }
                return;
            }
            forEachMatch(probe, flags, (probeRows, buildRows, count) -> {
                for (int pair = 0; pair < count; pair++) {
                    flags[probeRows[pair]] = true;
                }
                return true;
            });
        }

        /** Reports all matches, but for probe rows that are, or become, {@code settled}. False if it was stopped. */
        boolean forEachMatch(Batch probe, boolean @Nullable [] settled, Matches matches) {
            int size = probe.size();
            int[] first = findFirst(probe);
            int capacity = index.isUnique()
                    ? size
                    : (int) Math.min(Batch.CAPACITY, (long) size * build.rows().size());
            int[] probeRows = probeScratch.ints(capacity);
            int[] buildRows = buildScratch.ints(capacity);
            int count = 0;
            if (index.isUnique() && settled == null) {
                for (int row = 0; row < size; row++) {
                    probeRows[count] = row;
                    buildRows[count] = first[row];
                    count += ~first[row] >>> 31;
                }
                return report(probe, probeRows, buildRows, count, matches);
            }
            for (int row = 0; row < size; row++) {
                for (int match = first[row];
                        match >= 0 && (settled == null || !settled[row]);
                        match = index.next(match)) {
                    probeRows[count] = row;
                    buildRows[count++] = match;
                    if (count == capacity) {
                        if (!report(probe, probeRows, buildRows, count, matches)) {
                            return false;
                        }
                        execution.context().checkCancelled();
                        count = 0;
                    }
                }
            }
            return report(probe, probeRows, buildRows, count, matches);
        }

        private int[] findFirst(Batch probe) {
            int[] first = firstRows.ints(probe.size());
            index.findFirst(
                    coder.code(Evaluator.evaluateAll(keyEvaluators, probe, probeKeys), probe.size(), codes),
                    probe.size(),
                    first,
                    passed.ints(probe.size()));
            return first;
        }

        private boolean report(Batch probe, int[] probeRows, int[] buildRows, int candidates, Matches matches) {
            int count = coder.isExact()
                    ? candidates
                    : Keys.keepEqual(probeKeys, probeRows, buildKeys, buildRows, candidates);
            for (int test = 0; test < residuals.size() && count > 0; test++) {
                int[] kept = passed.ints(count);
                count = residuals
                        .get(test)
                        .select(pairs.of(probe, probeRows, index.isUnique(), buildRows, count), null, count, kept);
                for (int pair = 0; pair < count; pair++) {
                    probeRows[pair] = probeRows[kept[pair]];
                    buildRows[pair] = buildRows[kept[pair]];
                }
            }
            return count == 0 || matches.accept(probeRows, buildRows, count);
        }
    }
}
