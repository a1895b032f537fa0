package io.firepanda.internal.exec.physical;

import io.firepanda.internal.core.source.ScanHints;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.exec.aggregate.GroupingSets;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.exec.order.SortKeys;
import io.firepanda.internal.exec.window.StreamingWindow;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SetOpKind;
import io.firepanda.internal.plan.Source;
import io.firepanda.types.DataType;
import java.util.List;
import java.util.function.Consumer;

/**
 * A source of rows, or a step that they stream through. Each is part of the work of one logical node, which {@link #node}
 * names. Its batches may have more columns after those that its consumer expects.
 */
public sealed interface Operator {
    NodeId node();

    default List<Operator> inputs() {
        return List.of();
    }

    /** The pipelines whose results it reads. */
    default List<Integer> reads() {
        return List.of();
    }

    /** The filters that it waits for. */
    default List<JoinFilter.OnColumn> joinFilters() {
        return List.of();
    }

    <R> R accept(Visitor<R> visitor);

    /** Visits this operator and all below it in its pipeline. */
    default void forEach(Consumer<Operator> action) {
        action.accept(this);
        for (Operator input : inputs()) {
            input.forEach(action);
        }
    }

    /** A case for each operator. */
    interface Visitor<R> {
        R tableScan(TableScan operator);

        R values(Values operator);

        R series(Series operator);

        R resultScan(ResultScan operator);

        R workingTableScan(WorkingTableScan operator);

        R recursion(Recursion operator);

        R union(Union operator);

        R filter(Filter operator);

        R project(Project operator);

        R unnest(Unnest operator);

        R probe(Probe operator);

        R zip(Zip operator);

        R expandSets(ExpandSets operator);

        R repeatRows(RepeatRows operator);

        R distinctOn(DistinctOn operator);

        R rankPrefilter(RankPrefilter operator);

        R streamWindow(StreamWindow operator);

        R skip(Skip operator);
    }

    /** An operator with one input. */
    sealed interface Unary extends Operator {
        Operator input();

        @Override
        default List<Operator> inputs() {
            return List.of(input());
        }
    }

    /**
     * Reads a table.
     *
     * @param predicates let the source skip rows, as the ranges of the join filters do. A {@link Filter} above tests both
     */
    record TableScan(
            NodeId node,
            TableSource source,
            List<Integer> columns,
            ScanHints hints,
            List<JoinFilter.OnColumn> joinFilters)
            implements Operator {

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.tableScan(this);
        }
    }

    /** Rows of constant expressions. */
    record Values(NodeId node, List<DataType> types, List<List<ExprId>> rows) implements Operator {

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.values(this);
        }
    }

    /** {@code range} or {@code generate_series}. */
    record Series(NodeId node, PlanNode.TableFunction function) implements Operator {

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.series(this);
        }
    }

    /** The rows that another pipeline's breaker gives. */
    record ResultScan(NodeId node, int pipeline) implements Operator {
        @Override
        public List<Integer> reads() {
            return List.of(pipeline);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.resultScan(this);
        }
    }

    /** Inside a recursive step: the rows of earlier rounds. */
    record WorkingTableScan(NodeId node, Source.Working table) implements Operator {

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.workingTableScan(this);
        }
    }

    /**
     * The anchor's rows, and then those of a plan that is run round after round.
     *
     * @param readsAll whether the step reads the whole result so far
     * @param reads the pipelines outside the step that it reads, which run only once
     */
    record Recursion(
            NodeId node,
            Operator input,
            PlanNode.RecursiveCte cte,
            PhysicalPlan step,
            boolean readsAll,
            List<Integer> reads)
            implements Unary {

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.recursion(this);
        }
    }

    /** The rows of each input in turn, though they are computed side by side. With no input it has no rows. */
    record Union(NodeId node, List<Operator> inputs) implements Operator {

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.union(this);
        }
    }

    /**
     * Keeps the rows that pass the conjuncts and the join filters.
     *
     * @param isExact false if a join filter that removes little may be given up halfway. An exact one has either conjuncts or
     *     join filters
     */
    record Filter(
            NodeId node,
            Operator input,
            Layout layout,
            List<ExprId> conjuncts,
            List<JoinFilter.OnColumn> joinFilters,
            boolean isExact)
            implements Unary {

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.filter(this);
        }
    }

    /** Makes column i the input's column {@code sources[i]}, or where that is -1 the next of {@code computed}. */
    record Project(NodeId node, Operator input, Layout layout, List<Integer> sources, List<ExprId> computed)
            implements Unary {

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.project(this);
        }
    }

    /** Repeats each row for its lists' elements. */
    record Unnest(NodeId node, Operator input, Layout layout, List<ExprId> lists) implements Unary {

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.unnest(this);
        }
    }

    /**
     * Joins its input to the table that a pipeline has built.
     *
     * @param skipsIfEmpty whether an empty table makes the input needless
     */
    record Probe(NodeId node, Operator input, int build, boolean skipsIfEmpty) implements Unary {
        @Override
        public List<Integer> reads() {
            return List.of(build);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.probe(this);
        }
    }

    /**
     * Pairs each row with the one at the same place in a pipeline's result. Each side's columns are followed by its
     * row number, from 1.
     */
    record Zip(NodeId node, Operator input, List<DataType> types, int other, List<DataType> otherTypes)
            implements Unary {
        @Override
        public List<Integer> reads() {
            return List.of(other);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.zip(this);
        }
    }

    /** Repeats each row for each grouping set. */
    record ExpandSets(NodeId node, Operator input, GroupingSets sets) implements Unary {

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.expandSets(this);
        }
    }

    /** Repeats each row as INTERSECT or EXCEPT does, given the counts of both sides in the two columns after {@code types}. */
    record RepeatRows(NodeId node, Operator input, List<DataType> types, SetOpKind kind, boolean all) implements Unary {

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.repeatRows(this);
        }
    }

    /** Passes the first row with each key. */
    record DistinctOn(NodeId node, Operator input, List<DataType> types, List<Integer> keyColumns) implements Unary {

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.distinctOn(this);
        }
    }

    /** Drops some of the rows that cannot be among the first {@code limit} of their partition. */
    record RankPrefilter(
            NodeId node,
            Operator input,
            List<DataType> types,
            List<Integer> partitionColumns,
            SortKeys order,
            int limit)
            implements Unary {

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.rankPrefilter(this);
        }
    }

    /** Drops the first rows, on one worker, without reading their columns. */
    record Skip(NodeId node, Operator input, List<DataType> types, long rows) implements Unary {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.skip(this);
        }
    }

    /** Adds a column for each call of a window that reads only the rows nearby, in the order in which they come. */
    record StreamWindow(NodeId node, Operator input, List<DataType> types, List<StreamingWindow.Call> calls)
            implements Unary {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.streamWindow(this);
        }
    }
}
