package io.firepanda.internal.plan;

import io.firepanda.internal.core.source.FetchableSource;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.plan.function.FunctionRegistry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fourteen operators. {@link PlanArena} makes them, and works out their schemas. */
public sealed interface PlanNode {
    long NO_LIMIT = -1;

    List<Column> schema();

    default List<NodeId> inputs() {
        return List.of();
    }

    <R> R accept(Visitor<R> visitor);

    /** A case for each operator. */
    interface Visitor<R> {
        R get(Get node);

        R tableFunction(TableFunction node);

        R values(Values node);

        R projection(Projection node);

        R filter(Filter node);

        R aggregate(Aggregate node);

        R window(Window node);

        R join(Join node);

        R order(Order node);

        R limit(Limit node);

        R distinct(Distinct node);

        R setOp(SetOp node);

        R unnest(Unnest node);

        R recursiveCte(RecursiveCte node);
    }

    /**
     * Reads a source.
     *
     * @param columns for each column of the schema, its position in the source, {@link #ROW_ID}, or {@link
     *     FetchableSource#codesOf} a position
     * @param filters the filter slot: conjuncts over the schema, as in a Filter
     */
    record Get(List<Column> schema, Source source, List<Integer> columns, List<ExprId> filters) implements PlanNode {
        /** A BIGINT that {@link BoundExpr.Fetch} finds the row by. Only a {@link FetchableSource} has it. */
        public static final int ROW_ID = FetchableSource.ROW_ID;

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.get(this);
        }
    }

    /** {@code range} or {@code generate_series} of constant start, stop and step: BIGINTs, or timestamps and an INTERVAL. */
    record TableFunction(List<Column> schema, String function, List<ExprId> arguments) implements PlanNode {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.tableFunction(this);
        }
    }

    /** Rows of expressions. With no rows it is the empty relation; one row of no columns is a SELECT without FROM. */
    record Values(List<Column> schema, List<List<ExprId>> rows) implements PlanNode {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.values(this);
        }
    }

    /** An expression for each column. A column that only passes through may keep its id. */
    record Projection(List<Column> schema, NodeId input, List<ExprId> expressions) implements PlanNode {
        @Override
        public List<NodeId> inputs() {
            return List.of(input);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.projection(this);
        }
    }

    /** Keeps the rows for which every conjunct is true. Conjuncts are lazy from left to right. */
    record Filter(List<Column> schema, NodeId input, List<ExprId> conjuncts) implements PlanNode {
        @Override
        public List<NodeId> inputs() {
            return List.of(input);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.filter(this);
        }
    }

    /**
     * Groups rows. The schema is the keys and then the calls. With no keys it gives exactly one row.
     *
     * @param groupingSets empty for a plain GROUP BY. Otherwise a mask for each set, repeats allowed, with bit i set if
     *     it groups by key i; the schema then ends with a BIGINT that holds the row's mask. A mask of 0 always gives a row
     */
    record Aggregate(
            List<Column> schema, NodeId input, List<ExprId> keys, List<AggregateCall> calls, List<Long> groupingSets)
            implements PlanNode {
        /** Whether it gives exactly one row. */
        public boolean isUngrouped() {
            return keys.isEmpty() && groupingSets.isEmpty();
        }

        /** Whether a result may depend on the order of the input's rows. */
        public boolean isOrderSensitive() {
            return calls.stream()
                    .anyMatch(call -> FunctionRegistry.builtIn()
                            .aggregate(call.function())
                            .isOrderSensitive());
        }

        @Override
        public List<NodeId> inputs() {
            return List.of(input);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.aggregate(this);
        }
    }

    /**
     * Adds a column for each call to the input's. If no call partitions or orders, rows keep their order.
     *
     * @param limit if it is not {@link #NO_LIMIT}, the node {@link #isRanking}, and keeps only the rows of at most this rank
     */
    record Window(List<Column> schema, NodeId input, List<WindowCall> calls, long limit) implements PlanNode {
        public Window(List<Column> schema, NodeId input, List<WindowCall> calls) {
            this(schema, input, calls, NO_LIMIT);
        }

        /** Whether its only call is a rank that counts all rows before the current one's peers. */
        public boolean isRanking() {
            return calls.size() == 1
                    && List.of("row_number", "rank")
                            .contains(calls.get(0).call().function())
                    && calls.get(0).call().order().isEmpty();
        }

        @Override
        public List<NodeId> inputs() {
            return List.of(input);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.window(this);
        }
    }

    /**
     * Joins two inputs; the executor builds on the right. {@link JoinKind} says what the schema is.
     *
     * @param conditions conjuncts, all true for a pair that matches; none for a cross join. Each equality between an
     *     expression of one side and one of the other is a hash key, and the rest are lazy from left to right
     * @param comparison for MARK and NULL_AWARE_ANTI, the three-valued test of IN or ANY over the matching pairs, or null
     *     for EXISTS; for the as-of kinds, the inequality; otherwise null
     * @param outerColumns if there are any this is a dependent join, whose right input reads these columns of the left.
     *     Decorrelation leaves none
     */
    record Join(
            List<Column> schema,
            JoinKind kind,
            NodeId left,
            NodeId right,
            List<ExprId> conditions,
            @Nullable ExprId comparison,
            List<ColumnId> outerColumns)
            implements PlanNode {
        /** The column that a MARK join adds; null for other kinds. */
        public @Nullable Column mark() {
            return kind == JoinKind.MARK ? schema.get(schema.size() - 1) : null;
        }

        @Override
        public List<NodeId> inputs() {
            return List.of(left, right);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.join(this);
        }
    }

    /** Sorts stably. With a limit other than {@link #NO_LIMIT} it is a top-n. */
    record Order(List<Column> schema, NodeId input, List<SortKey> keys, long limit) implements PlanNode {
        @Override
        public List<NodeId> inputs() {
            return List.of(input);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.order(this);
        }
    }

    /** Skips {@code offset} rows, and keeps the next {@code limit}, or all for {@link #NO_LIMIT}. */
    record Limit(List<Column> schema, NodeId input, long limit, long offset) implements PlanNode {
        /** How many rows of the input it needs, or {@link #NO_LIMIT} for all. */
        public long end() {
            return limit == NO_LIMIT || limit > Long.MAX_VALUE - offset ? NO_LIMIT : limit + offset;
        }

        /** Whether it drops a batch of rows or more, and keeps at most an eighth as many. */
        public boolean skipsMost() {
            return limit != NO_LIMIT && offset >= Batch.CAPACITY && limit <= offset / 8;
        }

        @Override
        public List<NodeId> inputs() {
            return List.of(input);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.limit(this);
        }
    }

    /** Keeps one row for each value of the keys: the first by {@code order}, or any if that is empty. */
    record Distinct(List<Column> schema, NodeId input, List<ExprId> keys, List<SortKey> order) implements PlanNode {
        @Override
        public List<NodeId> inputs() {
            return List.of(input);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.distinct(this);
        }
    }

    /** Combines inputs whose columns have the schema's types, by position. Only UNION has more than two. */
    record SetOp(List<Column> schema, SetOpKind kind, boolean all, List<NodeId> inputs) implements PlanNode {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.setOp(this);
        }
    }

    /** Adds a column for each list. A row repeats for each element of its longest list, with NULL for shorter ones. */
    record Unnest(List<Column> schema, NodeId input, List<ExprId> lists) implements PlanNode {
        @Override
        public List<NodeId> inputs() {
            return List.of(input);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.unnest(this);
        }
    }

    /**
     * Runs the anchor, and then the step over the last round's rows until there are none. Both match the schema by position.
     *
     * @param binding what {@link Source.Working} names it by
     * @param distinct UNION: rows that have come before are dropped
     * @param keys USING KEY, as positions: a later row replaces the one with its key
     */
    record RecursiveCte(
            List<Column> schema, int binding, NodeId anchor, NodeId step, boolean distinct, List<Integer> keys)
            implements PlanNode {
        @Override
        public List<NodeId> inputs() {
            return List.of(anchor, step);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.recursiveCte(this);
        }
    }
}
