package io.firepanda.internal.exec.join;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.RowRanges;
import io.firepanda.internal.core.hash.Keys;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.RunExpansion;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.exec.expression.Evaluator;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.exec.expression.PerDictionaryEntry;
import io.firepanda.internal.exec.expression.Selector;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Finds the pairs that satisfy a condition. The candidates are the pairs with equal hash keys, which with no keys is all of them, unless a {@link CandidateIndex} narrows them further. */
final class Matcher {
    /** Fewer build rows, or fewer with one hash key, are quicker to test than to search. */
    private static final int MIN_ROWS_TO_NARROW = 32;

    /** The same for a join without keys whose test computes its operands, as it would for each pair. */
    private static final int MIN_ROWS_TO_NARROW_COMPUTED = 4;

    /** A search for any match tries this many candidates of each row, and then more of those rows that have none yet. */
    private static final int[] CANDIDATES_PER_ROUND = {2, 32, 512, Integer.MAX_VALUE};

    private final JoinCondition condition;
    private final Layout probeLayout;
    private final BuildSide build;
    private final Execution execution;
    private final Vector[] buildKeys;
    private final KeyCoder coder;
    private final JoinIndex index;
    private final @Nullable CandidateIndex narrowing;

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
        LongVector codes = buildCodes(scope.rows());
        this.index = new JoinIndex(codes, coder.isExact(), scope.filterOfOnlyKey(), scope.runs(), build.memory());
        this.narrowing = index.isUnique() || codes.size() < minRowsToNarrow() ? null : narrowing(scope);
    }

    private @Nullable CandidateIndex narrowing(Scope scope) {
        List<ExprId> tests = Lists.concat(condition.residual(), condition.hints());
        JoinOperands operands = new JoinOperands(probeLayout, build, execution);
        CandidateIndex byAnyKey = buildKeys.length == 0 && scope.rows() == null
                ? DisjunctionIndex.of(tests, operands, scope.runs())
                : null;
        return byAnyKey != null ? byAnyKey : RangeIndex.of(tests, operands, index::firstRows, minRowsToNarrow());
    }

    private int minRowsToNarrow() {
        ExprArena exprs = execution.exprs();
        boolean computes = Lists.concat(condition.residual(), condition.hints()).stream()
                .anyMatch(test ->
                        exprs.anyMatch(test, part -> part instanceof BoundExpr.Call || part instanceof BoundExpr.Cast));
        return computes && buildKeys.length == 0 ? MIN_ROWS_TO_NARROW_COMPUTED : MIN_ROWS_TO_NARROW;
    }

    /** See {@link JoinIndex#firstRows}. */
    LongVector firstRows() {
        return index.firstRows();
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
        private final CandidateIndex.@Nullable Cursor narrowed = narrowing == null ? null : narrowing.newCursor();
        private final Chain chain = new Chain(index);
        private final IndexProbe lookUps = new IndexProbe(index);
        private final RunExpansion expansion = new RunExpansion();
        private @Nullable MatchRuns runs;

        /** Whether the candidates of the last batch are known to have their probe rows' keys. */
        private boolean keysDecide;

        private final LongVector entryMatches = new LongVector(DataType.BIGINT);
        private final Evaluator matchOfEntry = new PerDictionaryEntry(0, this::checkedMatches, DataType.BIGINT);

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
            if (coder.isExact() && residuals.isEmpty() && !index.isHashed()) {
                Evaluator.evaluateAll(keyEvaluators, probe, probeKeys);
                index.flagPresent(code(probeKeys, probe.size()), probe.size(), flags, passed.ints(probe.size()));
                return;
            }
            int[] first = findFirst(probe);
            if (keysDecide && residuals.isEmpty()) {
                for (int row = 0, size = probe.size(); row < size; row++) {
                    flags[row] |= first[row] >>> 31 == 0;
                }
                return;
            }
            Matches flagging = (probeRows, buildRows, count) -> {
                for (int pair = 0; pair < count; pair++) {
                    flags[probeRows[pair]] = true;
                    first[probeRows[pair]] = -1;
                }
                return true;
            };
            OutOfLine.run(() -> Selections.negateFlagged(flags, probe.size(), first));
            if (index.isUnique()) {
                reportUnique(probe, first, flagging);
                return;
            }
            CandidateIndex.Cursor cursor = cursor(probe);
            for (int round = 0; round < CANDIDATES_PER_ROUND.length && hasCandidates(first, probe.size()); round++) {
                reportCandidates(probe, first, cursor, CANDIDATES_PER_ROUND[round], flagging);
            }
        }

        /** Reports all matches. False if it was stopped. */
        boolean forEachMatch(Batch probe, Matches matches) {
            int[] first = findFirst(probe);
            if (index.isUnique()) {
                return reportUnique(probe, first, matches);
            }
            if (runs == null && narrowed == null) {
                int hits = Selections.whereNegative(first, false, probe.size(), passed.ints(probe.size()));
                runs = OutOfLine.get(() -> index.runsFor(hits));
            }
            return runs != null
                    ? reportRuns(probe, first, runs, matches)
                    : reportCandidates(probe, first, cursor(probe), Integer.MAX_VALUE, matches);
        }

        /**
         * Writes the first of each probe row's candidates that matches, or -1, and tests no later one. The cursor must go on
         * from where it was when it seeks a row again.
         */
        void findFirstMatches(Batch probe, CandidateIndex.Cursor cursor, int[] matchOf) {
            int[] first = findFirst(probe);
            Arrays.fill(matchOf, 0, probe.size(), -1);
            cursor.open(probe);
            while (hasCandidates(first, probe.size())) {
                execution.context().checkCancelled();
                reportCandidates(probe, first, cursor, 1, (probeRows, buildRows, count) -> {
                    for (int pair = 0; pair < count; pair++) {
                        matchOf[probeRows[pair]] = buildRows[pair];
                        first[probeRows[pair]] = -1;
                    }
                    return true;
                });
            }
        }

        private boolean reportRuns(Batch probe, int[] first, MatchRuns laidOut, Matches matches) {
            int[] probeRows = probeScratch.ints(Batch.CAPACITY);
            int[] buildRows = buildScratch.ints(Batch.CAPACITY);
            OutOfLine.run(() -> laidOut.open(first, probe.size(), expansion));
            while (true) {
                int count = expansion.next(probeRows, buildRows, Batch.CAPACITY);
                OutOfLine.run(() -> laidOut.resolve(buildRows, count));
                if (count == 0 || !report(probe, probeRows, buildRows, count, matches)) {
                    return count == 0;
                }
                execution.context().checkCancelled();
            }
        }

        private boolean hasCandidates(int[] first, int count) {
            int signs = -1;
            for (int row = 0; row < count; row++) {
                signs &= first[row];
            }
            return signs >= 0;
        }

        private CandidateIndex.Cursor cursor(Batch probe) {
            return narrowed != null && narrowed.open(probe) ? narrowed : chain;
        }

        private boolean reportUnique(Batch probe, int[] first, Matches matches) {
            int size = probe.size();
            int[] probeRows = probeScratch.ints(size);
            int[] buildRows = buildScratch.ints(size);
            // On a foreign key, or after the join's filter, every row mostly has its match.
            if (!OutOfLine.get(() -> Selections.hasNegative(first, size))) {
                System.arraycopy(first, 0, buildRows, 0, size);
                return report(probe, probeRows, buildRows, Selections.all(null, size, probeRows), matches);
            }
            int count = OutOfLine.getAsInt(() -> Selections.whereNegative(first, false, size, probeRows));
            OutOfLine.run(() -> Selections.gather(first, probeRows, count, buildRows));
            return report(probe, probeRows, buildRows, count, matches);
        }

        /**
         * Tests up to {@code most} candidates of each row whose {@code first} is not -1. It becomes -1 for a row that has no more,
         * and {@code matches} may make it so for a row that needs no more.
         */
        private boolean reportCandidates(
                Batch probe, int[] first, CandidateIndex.Cursor cursor, int most, Matches matches) {
            int size = probe.size();
            int capacity =
                    (int) Math.min(Batch.CAPACITY, (long) size * build.rows().size());
            int[] probeRows = probeScratch.ints(capacity);
            int[] buildRows = buildScratch.ints(capacity);
            int count = 0;
            for (int row = 0; row < size; row++) {
                if (first[row] >= 0) {
                    cursor.seek(row, first[row]);
                }
                for (int left = most; left > 0 && first[row] >= 0; ) {
                    int room = count + Math.min(left, capacity - count);
                    int end = cursor.fill(buildRows, count, room);
                    first[row] = end < room ? -1 : first[row];
                    left -= end - count;
                    while (count < end) {
                        probeRows[count++] = row;
                    }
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
            int[] first = firstRows.ints(Math.max(1, probe.size()));
            Evaluator.evaluateAll(keyEvaluators, probe, probeKeys);
            keysDecide = coder.isExact();
            if (probeKeys.length == 1
                    && probeKeys[0] instanceof BytesVector strings
                    && strings.dictionary() != null
                    && index.isUnique()) {
                long[] matches = matchOfEntry
                        .evaluate(new VectorBatch(strings).withSize(probe.size()))
                        .asLongs()
                        .values();
                OutOfLine.run(() -> narrow(matches, probe.size(), first));
                keysDecide = true;
            } else if (probeKeys.length > 0) {
                lookUps.findFirst(code(probeKeys, probe.size()), probe.size(), first);
            } else {
                // Without keys, all rows have one code.
                lookUps.findFirst(coder.code(probeKeys, 1, codes), 1, first);
                Arrays.fill(first, 0, probe.size(), first[0]);
            }
            return first;
        }

        private LongVector code(Vector[] keys, int count) {
            return OutOfLine.get(() -> coder.code(keys, count, codes));
        }

        /** The one build row that has each value of a column, or -1. */
        private Vector checkedMatches(Batch values) {
            int size = values.size();
            Vector[] keys = {values.column(0)};
            int[] buildRows = buildScratch.ints(size);
            int[] rows = probeScratch.ints(size);
            lookUps.findFirst(code(keys, size), size, buildRows);
            int found = Selections.whereNegative(buildRows, false, size, rows);
            Selections.gather(buildRows, rows, found, buildRows);
            int equal = Keys.keepEqual(keys, rows, buildKeys, buildRows, found);
            entryMatches.reset(size);
            Arrays.fill(entryMatches.values(), 0, size, -1);
            for (int pair = 0; pair < equal; pair++) {
                entryMatches.values()[rows[pair]] = buildRows[pair];
            }
            return entryMatches;
        }

        private static void narrow(long[] values, int count, int[] out) {
            for (int row = 0; row < count; row++) {
                out[row] = (int) values[row];
            }
        }

        private boolean report(Batch probe, int[] probeRows, int[] buildRows, int candidates, Matches matches) {
            int count = OutOfLine.getAsInt(() -> keepMatches(probe, probeRows, buildRows, candidates));
            return count == 0 || OutOfLine.get(() -> matches.accept(probeRows, buildRows, count));
        }

        private int keepMatches(Batch probe, int[] probeRows, int[] buildRows, int candidates) {
            int count =
                    keysDecide ? candidates : Keys.keepEqual(probeKeys, probeRows, buildKeys, buildRows, candidates);
            for (int test = 0; test < residuals.size() && count > 0; test++) {
                int[] kept = passed.ints(count);
                count = residuals
                        .get(test)
                        .select(pairs.of(probe, probeRows, index.isUnique(), buildRows, count), null, count, kept);
                Selections.gather(probeRows, kept, count, probeRows);
                Selections.gather(buildRows, kept, count, buildRows);
            }
            return count;
        }
    }

    /** All build rows with a probe row's hash keys. */
    private static final class Chain implements CandidateIndex.Cursor {
        private final JoinIndex index;
        private int match;

        Chain(JoinIndex index) {
            this.index = index;
        }

        @Override
        public boolean open(Batch probe) {
            return true;
        }

        @Override
        public void seek(int row, int first) {
            match = first;
        }

        @Override
        public int fill(int[] buildRows, int from, int to) {
            int filled = from;
            int row = match;
            for (; row >= 0 && filled < to; row = index.next(row)) {
                buildRows[filled++] = row;
            }
            match = row;
            return filled;
        }
    }
}
