package io.firepanda.internal.exec.join;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.order.Direction;
import io.firepanda.internal.exec.order.RowSorter;
import io.firepanda.internal.exec.order.SortWords;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Serves one or two inequalities, and so BETWEEN and the overlap of intervals. Each is turned so that the build row's word must
 * be at most the probe row's. The rows of a hash key are sorted by the first word, so those that pass it are a prefix. Within
 * that prefix, a tree of the second word's minima skips the runs in which no row passes.
 */
final class RangeIndex implements CandidateIndex {

    /** A node of the tree has 2^3 children. */
    private static final int FAN_OUT_BITS = 3;

    private final JoinOperands operands;
    private final List<BoundExpr.Comparison> tests;

    /** The build rows that have no NULL in a key or an operand, in sorted order. */
    private final SortedBuckets buckets;

    private final long[] firstWords;

    /** The second words, and then the minima of each level of the tree. Empty for one inequality. */
    private final long[][] minima;

    private RangeIndex(
            JoinOperands operands, List<BoundExpr.Comparison> tests, LongVector keys, List<LongVector> words) {
        this.operands = operands;
        this.tests = tests;
        Reservation memory = operands.build().memory();
        memory.add((3L * Integer.BYTES + 2L * Long.BYTES) * keys.size());
        words.forEach(keys::addNulls);
        int[] sorted = RowSorter.sort(
                new Vector[] {keys, words.get(0)},
                List.of(Direction.ASCENDING, Direction.ASCENDING),
                keys.size(),
                operands.execution().context());
        buckets = SortedBuckets.of(keys, sorted);
        firstWords = buckets.inOrder(words.get(0).values());
        minima = words.size() == 1
                ? new long[0][]
                : tree(buckets.inOrder(words.get(1).values()));
    }

    /**
     * An index for the first inequalities among some conjuncts, or null if there are none or it would not pay.
     *
     * @param firstRows see {@link JoinIndex#firstRows}
     * @param minRowsPerKey how many rows the average build row must share its hash key with
     */
    static @Nullable RangeIndex of(
            List<ExprId> conjuncts, JoinOperands operands, Supplier<LongVector> firstRows, int minRowsPerKey) {
        List<BoundExpr.Comparison> tests = conjuncts.stream()
                .map(operands::comparison)
                .filter(Objects::nonNull)
                .filter(test -> test.op().holds(-1) != test.op().holds(1))
                .limit(2)
                .toList();
        if (tests.isEmpty()) {
            return null;
        }
        LongVector keys = firstRows.get();
        if (pairsWithOneKey(keys) < (long) minRowsPerKey * keys.size()) {
            return null;
        }
        List<LongVector> words = new ArrayList<>();
        for (BoundExpr.Comparison test : tests) {
            LongVector ofBuild = operands.ofBuild(test.right(), encoding(test));
            if (ofBuild == null) {
                return null;
            }
            words.add(ofBuild);
        }
        return new RangeIndex(operands, tests, keys, words);
    }

    /** The sum of the squares of the keys' frequencies. Unlike their mean, it shows a few frequent keys among many rare ones. */
    private static long pairsWithOneKey(LongVector firstRows) {
        int[] seen = new int[firstRows.size()];
        long pairs = 0;
        for (int row = 0; row < seen.length; row++) {
            pairs += firstRows.isNull(row) ? 0 : 2L * seen[(int) firstRows.values()[row]]++ + 1;
        }
        return pairs;
    }

    private static JoinOperands.Encoding encoding(BoundExpr.Comparison test) {
        Direction direction = new Direction(test.op().holds(-1), false);
        return (values, count, words) -> SortWords.prefixes(values, direction, count, words);
    }

    private static long[][] tree(long[] leaves) {
        List<long[]> levels = new ArrayList<>(List.of(leaves));
        for (long[] below = leaves; below.length > 1; below = levels.get(levels.size() - 1)) {
            long[] level = new long[((below.length - 1) >> FAN_OUT_BITS) + 1];
            Arrays.fill(level, Long.MAX_VALUE);
            for (int child = 0; child < below.length; child++) {
                level[child >> FAN_OUT_BITS] = Math.min(level[child >> FAN_OUT_BITS], below[child]);
            }
            levels.add(level);
        }
        return levels.toArray(long[][]::new);
    }

    @Override
    public Cursor newCursor() {
        return new Search();
    }

    private final class Search implements Cursor {
        private final List<JoinOperands.Operand> bounds =
                Lists.map(tests, test -> operands.ofProbe(test.left(), encoding(test)));

        /** 1 where equal words mean equal values, and those fail the test. */
        private final int[] margins = tests.stream()
                .mapToInt(test -> !test.op().holds(0)
                                && SortWords.isOneWord(
                                        operands.execution().exprs().type(test.left()))
                        ? 1
                        : 0)
                .toArray();

        private final long[] limits = new long[2];
        private int place;
        private int end;

        @Override
        public boolean open(Batch probe) {
            return bounds.stream().allMatch(bound -> bound.read(probe));
        }

        @Override
        public void seek(int row, int first) {
            place = buckets.starts()[first];
            end = buckets.ends()[first];
            for (int test = 0; test < margins.length; test++) {
                LongVector words = bounds.get(test).words();
                limits[test] = words.values()[row] - margins[test];
                if (words.isNull(row) || limits[test] > words.values()[row]) {
                    end = place;
                }
            }
            // With one inequality, the rows that pass are simply taken from the front.
            for (int low = place; minima.length > 0 && low < end; ) {
                int middle = (low + end) >>> 1;
                if (firstWords[middle] <= limits[0]) {
                    low = middle + 1;
                } else {
                    end = middle;
                }
            }
        }

        @Override
        public int fill(int[] buildRows, int from, int to) {
            int[] rows = buckets.rows();
            int filled = from;
            if (minima.length == 0) {
                while (place < end && filled < to && firstWords[place] <= limits[0]) {
                    buildRows[filled++] = rows[place++];
                }
                return filled;
            }
            // Backwards, since in a band or among intervals of like length the rows that pass end the prefix.
            while (end > place && filled < to) {
                if (minima[0][end - 1] <= limits[1]) {
                    buildRows[filled++] = rows[--end];
                } else {
                    end = startOfFailingRun(end - 1);
                }
            }
            return filled;
        }

        /** The first place under the highest node that covers a failing place and has no passing one. */
        private int startOfFailingRun(int failing) {
            int level = 1;
            while (level < minima.length && minima[level][(int) ((long) failing >> FAN_OUT_BITS * level)] > limits[1]) {
                level++;
            }
            int bits = FAN_OUT_BITS * (level - 1);
            return (int) ((long) failing >> bits << bits);
        }
    }
}
