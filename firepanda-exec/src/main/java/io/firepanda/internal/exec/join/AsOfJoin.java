package io.firepanda.internal.exec.join;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.RowRanges;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.expression.Evaluator;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.exec.order.Direction;
import io.firepanda.internal.exec.order.RowSorter;
import io.firepanda.internal.exec.order.SortWords;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.JoinSides;
import io.firepanda.internal.plan.PlanNode;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Gives each probe row the nearest build row on one side of it. The build rows of each hash key are sorted so that nearer ones come
 * first, and a binary search finds the first that qualifies. A row whose candidate fails the rest of the condition tries the next.
 */
public final class AsOfJoin implements JoinMethod {
    private final JoinCondition condition;
    private final BoundExpr.Comparison inequality;
    private final Direction direction;

    AsOfJoin(PlanNode.Join join, JoinSides sides) {
        condition = JoinCondition.split(join.conditions(), sides);
        BoundExpr.Comparison across = sides.across(requireNonNull(join.comparison()));
        if (across == null) {
            throw new UnsupportedFeatureException(
                    "An ASOF JOIN whose inequality does not compare its two sides is not supported");
        }
        inequality = across;
        direction = new Direction(inequality.op().holds(1), false);
    }

    @Override
    public List<ExprId> buildKeys() {
        return Lists.concat(condition.buildKeys(), List.of(inequality.right()));
    }

    /** The probe's columns, then the build's. */
    @Override
    public UnaryOperator<Flow> index(JoinKind kind, Layout probeLayout, BuildSide build, Execution execution) {
        Matcher.Scope everyRow = new Matcher.Scope(null, null, RowRanges.parallel(execution.context()));
        Matcher matcher = new Matcher(condition, probeLayout, build, everyRow, execution);
        Vector bounds = build.vectors(List.of(inequality.right()))[0];
        SortedBuckets buckets = sort(matcher.firstRows(), bounds, build.memory(), execution.context());
        long[] words = buckets.inOrder(words(bounds, new long[bounds.size()]));
        return probe -> probe.then(next -> {
            Matcher.Search search = matcher.newSearch(null);
            Nearest nearest = new Nearest(
                    buckets, bounds, words, execution.compiler(probeLayout).evaluator(inequality.left()));
            Pairs pairs = new Pairs(probeLayout, build);
            Scratch matches = new Scratch();
            Scratch matchedRows = new Scratch();
            return batch -> {
                int[] matchOf = matches.ints(batch.size());
                search.findFirstMatches(batch, nearest, matchOf);
                if (kind == JoinKind.ASOF_LEFT) {
                    return next.accept(pairs.padded(batch, null, matchOf, batch.size()));
                }
                int[] rows = matchedRows.ints(batch.size());
                int count = Selections.whereNegative(matchOf, false, batch.size(), rows);
                Selections.gather(matchOf, rows, count, matchOf);
                return count == 0 || next.accept(pairs.of(batch, rows, true, matchOf, count));
            };
        });
    }

    private SortedBuckets sort(LongVector firstRows, Vector bounds, Reservation memory, QueryContext context) {
        firstRows.addNulls(bounds);
        int[] sorted = RowSorter.sort(
                new Vector[] {firstRows, bounds},
                List.of(Direction.ASCENDING, direction),
                bounds.size(),
                context,
                memory);
        memory.add((2L * Integer.BYTES + Long.BYTES) * sorted.length);
        return SortedBuckets.of(firstRows, sorted);
    }

    /** Writes the {@linkplain SortWords#prefixes prefix} of each value. Those of nested values stay 0, and so all tie. */
    private long[] words(Vector values, long[] out) {
        if (!values.type().isNested()) {
            SortWords.prefixes(values, direction, values.size(), out);
        }
        return out;
    }

    /** The candidates of each probe row, from the nearest on. */
    private final class Nearest implements CandidateIndex.Cursor {
        private static final int NOT_SOUGHT = -1;

        private final SortedBuckets buckets;
        private final Vector bounds;
        private final long[] boundWords;
        private final boolean wordsDecide;
        private final Evaluator operand;
        private final Scratch scratch = new Scratch();
        private Vector values;
        private long[] words = new long[0];

        /** The place of each probe row's next candidate. */
        private int[] places = new int[0];

        private int row;
        private int end;

        Nearest(SortedBuckets buckets, Vector bounds, long[] boundWords, Evaluator operand) {
            this.buckets = buckets;
            this.bounds = bounds;
            this.boundWords = boundWords;
            this.wordsDecide = SortWords.isOneWord(bounds.type());
            this.operand = operand;
            this.values = bounds;
        }

        @Override
        public boolean open(Batch probe) {
            values = operand.evaluate(probe);
            words = words(values, scratch.longs(values.size()));
            places = scratch.ints(probe.size());
            Arrays.fill(places, 0, probe.size(), NOT_SOUGHT);
            return true;
        }

        @Override
        public void seek(int probeRow, int first) {
            row = probeRow;
            end = buckets.ends()[first];
            if (places[row] == NOT_SOUGHT) {
                places[row] = values.isNull(row) ? end : firstThatQualifies(buckets.starts()[first]);
            }
        }

        private int firstThatQualifies(int start) {
            int least = inequality.op().holds(0) ? 0 : 1;
            int low = start;
            int high = end;
            while (low < high) {
                int middle = (low + high) >>> 1;
                int order = Long.compare(boundWords[middle], words[row]);
                if (order == 0 && !wordsDecide) {
                    order = direction.compare(bounds, buckets.rows()[middle], values, row);
                }
                if (order < least) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            return low;
        }

        @Override
        public int fill(int[] buildRows, int from, int to) {
            int filled = from;
            while (filled < to && places[row] < end) {
                buildRows[filled++] = buckets.rows()[places[row]++];
            }
            return filled;
        }
    }
}
