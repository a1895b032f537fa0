package io.firepanda.internal.exec.physical;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.exec.aggregate.MeasureInputs;
import io.firepanda.internal.exec.join.JoinDescription;
import io.firepanda.internal.exec.order.Direction;
import io.firepanda.internal.exec.order.RunningBound;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SortKey;
import io.firepanda.internal.plan.WindowCall;
import io.firepanda.types.DataType;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The end of a pipeline: an operator that takes all its input before it gives a row. It runs as a {@code Sink}. */
public sealed interface Breaker {
    /** The logical node whose work it is. */
    NodeId node();

    <R> R accept(Visitor<R> visitor);

    /** New bounds for one run of its pipeline, which it tightens, and by all of which the scan there may skip. */
    default List<RunningBound> newBounds() {
        return List.of();
    }

    /** A position in the source of a Get. */
    record StoredColumn(NodeId get, int position) {}

    /** A case for each breaker. */
    interface Visitor<R> {
        R aggregate(Aggregate breaker);

        R sort(Sort breaker);

        R window(Window breaker);

        R materialize(Materialize breaker);

        R sequence(Sequence breaker);

        R joinBuild(JoinBuild breaker);
    }

    /**
     * Groups rows by their first columns, and gives the keys and then the calls' results.
     *
     * @param requiredGroups the keys of the groups that exist even without rows
     * @param isSerial whether one worker must aggregate all rows, in order, while the others only produce them
     * @param rollup if not empty, the masks of grouping sets that merge finer ones. A last column then has each row's mask
     * @param extremes if there is one group, and each call is the least or greatest value of a scanned column, those columns
     * @param groupsWanted how many groups a LIMIT above needs, if any will do and no later row can change them
     */
    record Aggregate(
            NodeId node,
            List<DataType> types,
            int keyCount,
            List<MeasureInputs> calls,
            List<List<Value>> requiredGroups,
            boolean isSerial,
            List<Long> rollup,
            List<StoredColumn> extremes,
            long groupsWanted)
            implements Breaker {
        @Override
        public List<RunningBound> newBounds() {
            return IntStream.range(0, extremes.size())
                    .mapToObj(index -> new RunningBound(
                            extremes.get(index).get(),
                            extremes.get(index).position(),
                            new Direction(calls.get(index).call().function().equals("max"), false),
                            false))
                    .toList();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.aggregate(this);
        }
    }

    /**
     * Sorts rows by their first columns, and keeps at most {@code limit}, unless that is {@link PlanNode#NO_LIMIT}.
     *
     * @param firstKey where its first key is read, if that scan may skip the rows that cannot be among them
     */
    record Sort(
            NodeId node,
            List<DataType> types,
            List<SortKey> keys,
            long limit,
            @Nullable StoredColumn firstKey) implements Breaker {
        @Override
        public List<RunningBound> newBounds() {
            return firstKey == null
                    ? List.of()
                    : List.of(new RunningBound(
                            firstKey.get(),
                            firstKey.position(),
                            Direction.of(keys).get(0),
                            true));
        }

        /** Whether it keeps only the best rows so far, instead of sorting all. */
        public static boolean isTopN(List<SortKey> keys, long limit) {
            return limit != PlanNode.NO_LIMIT && limit <= Scan.MORSEL_ROWS && !keys.isEmpty();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.sort(this);
        }
    }

    /** Adds a column for each of some calls that partition and order alike, whose expressions are at {@code positions}. */
    record Window(NodeId node, List<DataType> types, List<WindowCall> calls, Map<ExprId, Integer> positions)
            implements Breaker {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.window(this);
        }
    }

    /** Keeps the rows from {@code from} up to {@code to}: for a LIMIT, or for all readers of a shared subplan. */
    record Materialize(NodeId node, List<DataType> types, long from, long to, boolean isShared) implements Breaker {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.materialize(this);
        }
    }

    /** Keeps all rows, to be read by position. */
    record Sequence(NodeId node, List<DataType> types) implements Breaker {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.sequence(this);
        }
    }

    /** Collects and indexes a join's right input. */
    record JoinBuild(NodeId node, JoinDescription join) implements Breaker {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.joinBuild(this);
        }
    }
}
