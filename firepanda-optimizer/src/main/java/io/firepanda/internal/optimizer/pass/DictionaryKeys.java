package io.firepanda.internal.optimizer.pass;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.source.ColumnStatistics;
import io.firepanda.internal.core.source.FetchableSource;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.optimizer.analysis.FilteredKeys;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Groups by the codes of a frame's dictionary in place of strings or scattered integers, and decodes each group's
 * key afterwards. Codes are small and dense, so they index an array where the values would be hashed, compared and
 * copied. The argument of a {@code count(DISTINCT)} is never decoded.
 *
 * <p>Valid because two rows have the same code exactly when they have the same value. The frame builds a column's
 * dictionary when this pass first asks, which costs somewhat more than grouping all its rows once, and keeps it. Not
 * where a join above keeps few values of a key: its filter could not pass the decoding, and spares far more.
 */
final class DictionaryKeys extends Pass {
    /** Fewer rows, or fewer groups, stay in the cache as they are. */
    private static final int MIN_ROWS = 1 << 15;

    private static final int MIN_GROUPS = 1000;
    /** A query that groups less than this share of a frame uses a dictionary only if there is one. */
    private static final double MIN_SHARE_TO_BUILD = 0.1;
    /** Integers that fill more of their range than this index an array themselves. */
    private static final double MAX_DENSITY = 1.0 / 64;

    DictionaryKeys(PassContext context) {
        super(context);
    }

    /** Then drops the columns that only their codes are read of. */
    @Override
    LogicalPlan apply(LogicalPlan plan) {
        LogicalPlan encoded = super.apply(plan);
        return encoded.equals(plan) ? plan : new ProjectionPushdown(context).apply(encoded);
    }

    @Override
    NodeId rewrite(NodeId tree) {
        Set<ColumnId> filtered = FilteredKeys.of(tree, arena, context.estimates());
        return arena.transformUp(tree, id -> {
            PlanNode node = arena.node(id);
            NodeId encoded = null;
            if (node instanceof PlanNode.Aggregate aggregate) {
                encoded = encode(aggregate, filtered);
            } else if (node instanceof PlanNode.Distinct distinct) {
                encoded = encode(distinct, filtered);
            }
            return encoded == null ? id : encoded;
        });
    }

    /** A DISTINCT is a GROUP BY without calls, if its keys are its columns. */
    private @Nullable NodeId encode(PlanNode.Distinct node, Set<ColumnId> filtered) {
        List<ExprId> keys = exprs.columns(node.schema());
        if (!node.order().isEmpty() || !Set.copyOf(node.keys()).equals(Set.copyOf(keys))) {
            return null;
        }
        List<Column> grouped = arena.newColumnsLike(node.schema());
        NodeId groups = encode(new PlanNode.Aggregate(grouped, node.input(), keys, List.of(), List.of()), filtered);
        return groups != null && arena.node(groups) instanceof PlanNode.Projection decoded
                ? arena.projection(decoded.input(), node.schema(), decoded.expressions())
                : null;
    }

    private @Nullable NodeId encode(PlanNode.Aggregate node, Set<ColumnId> filtered) {
        if (!Collections.disjoint(columns(node.keys()), filtered)) {
            return null;
        }
        List<ExprId> grouped = new ArrayList<>(node.keys());
        node.calls().stream()
                .filter(call -> isCount(call) && call.distinct())
                .forEach(call -> grouped.addAll(call.arguments()));
        if (grouped.isEmpty() && node.calls().stream().noneMatch(DictionaryKeys::isCount)) {
            return null;
        }
        Codes codes = new Codes(() -> context.estimates().rows(node.input()) >= MIN_ROWS
                        && context.estimates().groups(node.input(), grouped) >= MIN_GROUPS
                ? context.estimates().rows(node.input())
                : 0);
        Set<ColumnId> counted = new HashSet<>();
        node.calls().stream()
                .filter(DictionaryKeys::isCount)
                .forEach(call -> counted.addAll(columns(call.arguments())));
        NodeId input = codes.add(node.input(), columns(grouped), counted);
        if (codes.decodings.isEmpty()) {
            return null;
        }

        List<Column> schema = new ArrayList<>(node.schema());
        List<ExprId> results = new ArrayList<>(exprs.columns(schema));
        for (int key = 0; key < node.keys().size(); key++) {
            BoundExpr.Fetch decoding =
                    codes.decodings.get(exprs.columnId(node.keys().get(key)));
            if (decoding != null) {
                schema.set(key, codeColumn(schema.get(key)));
                results.set(key, exprs.add(decoding.withChildren(List.of(exprs.column(schema.get(key))))));
            }
        }
        List<AggregateCall> calls = Lists.map(
                node.calls(),
                call -> !isCount(call)
                        ? call
                        : new AggregateCall(
                                call.function(),
                                Lists.map(call.arguments(), codes::inPlaceOf),
                                call.type(),
                                call.distinct(),
                                call.filter(),
                                call.order()));
        NodeId groups = arena.add(new PlanNode.Aggregate(
                schema, input, Lists.map(node.keys(), codes::inPlaceOf), calls, node.groupingSets()));
        return schema.equals(node.schema()) ? groups : arena.projection(groups, node.schema(), results);
    }

    private static boolean isCount(AggregateCall call) {
        return call.function().equals("count") && call.arguments().size() == 1;
    }

    private Set<ColumnId> columns(List<ExprId> expressions) {
        return expressions.stream()
                .map(exprs::columnId)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
    }

    private Column codeColumn(Column original) {
        return arena.newColumn(original.label() + "_code", DataType.BIGINT);
    }

    /**
     * Adds columns of codes to a subtree. Those that they stand for stay, since a filter or a call may read them.
     */
    private final class Codes {
        /** For each column that has got one, how it follows from its code. */
        final Map<ColumnId, BoundExpr.Fetch> decodings = new HashMap<>();
        /** How many rows a dictionary would serve, or 0 if they are not worth one. */
        private final DoubleSupplier rowsServed;

        Codes(DoubleSupplier rowsServed) {
            this.rowsServed = rowsServed;
        }

        ExprId inPlaceOf(ExprId value) {
            BoundExpr.Fetch decoding = decodings.get(exprs.columnId(value));
            return decoding == null ? value : decoding.rowId();
        }

        /**
         * @param counted further columns, which get a code only where they are decoded from one
         */
        NodeId add(NodeId id, Set<ColumnId> wanted, Set<ColumnId> counted) {
            PlanNode node = arena.node(id);
            if (node.schema().stream()
                    .noneMatch(column -> wanted.contains(column.id()) || counted.contains(column.id()))) {
                return id;
            } else if (node instanceof PlanNode.Get get) {
                return scan(id, get, wanted);
            } else if (node instanceof PlanNode.Projection projection) {
                return projection(id, projection, wanted, counted);
            }
            return node instanceof PlanNode.Filter || node instanceof PlanNode.Join
                    ? arena.mapInputs(id, input -> add(input, wanted, counted))
                    : id;
        }

        private NodeId projection(NodeId id, PlanNode.Projection node, Set<ColumnId> wanted, Set<ColumnId> counted) {
            NodeId input = add(node.input(), passed(node, wanted), passed(node, counted));
            List<Column> schema = new ArrayList<>(node.schema());
            List<ExprId> values = new ArrayList<>(node.expressions());
            for (int index = 0; index < node.schema().size(); index++) {
                Column column = node.schema().get(index);
                ExprId value = node.expressions().get(index);
                BoundExpr.Fetch decoding = exprs.get(value) instanceof BoundExpr.Fetch fetch && fetch.isByCode()
                        ? fetch
                        : decodings.get(exprs.columnId(value));
                if (decoding != null && (wanted.contains(column.id()) || counted.contains(column.id()))) {
                    values.add(decoding.rowId());
                    schema.add(newCode(column, decoding.source(), decoding.column()));
                }
            }
            return schema.size() == node.schema().size() ? id : arena.projection(input, schema, values);
        }

        private Set<ColumnId> passed(PlanNode.Projection node, Set<ColumnId> outputs) {
            return columns(IntStream.range(0, node.schema().size())
                    .filter(index -> outputs.contains(node.schema().get(index).id()))
                    .mapToObj(node.expressions()::get)
                    .toList());
        }

        private NodeId scan(NodeId id, PlanNode.Get get, Set<ColumnId> wanted) {
            if (!(get.source() instanceof Source.Stored stored) || !(stored.data() instanceof FetchableSource frame)) {
                return id;
            }
            List<Column> schema = new ArrayList<>(get.schema());
            List<Integer> positions = new ArrayList<>(get.columns());
            for (int index = 0; index < get.schema().size(); index++) {
                Column column = get.schema().get(index);
                int position = get.columns().get(index);
                if (wanted.contains(column.id()) && position >= 0 && hasDictionary(frame, position)) {
                    positions.add(FetchableSource.codesOf(position));
                    schema.add(newCode(column, stored, FetchableSource.codesOf(position)));
                }
            }
            return schema.size() == get.schema().size()
                    ? id
                    : arena.add(new PlanNode.Get(schema, stored, positions, get.filters()));
        }

        private Column newCode(Column original, Source.Stored source, int codes) {
            Column code = codeColumn(original);
            decodings.put(original.id(), new BoundExpr.Fetch(source, codes, exprs.column(code), original.type()));
            return code;
        }

        private boolean hasDictionary(FetchableSource frame, int position) {
            DataType type = frame.schema().field(position).type();
            Lane lane = Lane.of(type);
            // Equal intervals may be written differently, so a code cannot stand for one.

            return (lane == Lane.BYTES || lane == Lane.LONG || (lane == Lane.INT128 && !type.equals(DataType.INTERVAL)))
                    && rowsServed.getAsDouble() > 0
                    && (lane == Lane.BYTES
                            || (repeats(frame, position) && (lane == Lane.INT128 || isScattered(frame, position))))
                    && (frame.hasDictionary(position)
                            || (rowsServed.getAsDouble() >= MIN_SHARE_TO_BUILD * (double) frame.rowCount()
                                    && context.evaluator().buildDictionary(frame, position)));
        }

        private boolean repeats(FetchableSource frame, int position) {
            long distinct = frame.distinctCount(position).orElse(0);
            return distinct >= MIN_GROUPS && distinct <= frame.rowCount() / 2;
        }

        private boolean isScattered(FetchableSource frame, int position) {
            ColumnStatistics bounds = frame.statistics(position);
            return bounds.min() != null
                    && bounds.max() != null
                    && (double) frame.distinctCount(position).orElse(0)
                            < MAX_DENSITY
                                    * ((double) bounds.max().asLong()
                                            - (double) bounds.min().asLong());
        }
    }
}
