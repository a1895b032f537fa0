package io.firepanda.internal.optimizer.pass;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.optimizer.analysis.Uniqueness;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnSet;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SetOpKind;
import io.firepanda.internal.plan.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/**
 * Drops the columns that nothing reads: from scans, projections, aggregates, windows, unions and shared definitions.
 * A left join that adds no rows goes too, once none of its columns is read. An operator that stores its input, such as a sort or a join's build side, gets a projection of just what it needs.
 */
final class ProjectionPushdown extends Pass {
    /** The columns that are read above the node in hand. An id is defined once, so one set serves a whole tree. */
    private ColumnSet live = new ColumnSet();

    /** The positions of each shared definition that some Get reads. */
    private final Map<NodeId, TreeSet<Integer>> readPositions = new HashMap<>();

    ProjectionPushdown(PassContext context) {
        super(context);
    }

    /** Readers come before the definitions that they read, and are then pointed at what is left of them. */
    @Override
    LogicalPlan apply(LogicalPlan plan) {
        List<NodeId> trees = plan.trees();
        Map<NodeId, NodeId> pruned = new HashMap<>();
        for (int index = trees.size() - 1; index >= 0; index--) {
            NodeId tree = trees.get(index);
            live = new ColumnSet();
            List<Column> schema = arena.schema(tree);
            List<Column> read = tree.equals(plan.root()) ? schema : Lists.map(positionsRead(tree), schema::get);
            pruned.put(tree, exactly(tree, read));
        }
        for (NodeId tree : trees.size() > 1 ? trees : List.<NodeId>of()) {
            pruned.put(tree, arena.transformUp(requireNonNull(pruned.get(tree)), id -> retarget(id, pruned)));
        }
        return plan.withRoot(requireNonNull(pruned.get(plan.root())));
    }

    private List<Integer> positionsRead(NodeId definition) {
        return List.copyOf(readPositions.getOrDefault(definition, new TreeSet<>()));
    }

    private NodeId retarget(NodeId id, Map<NodeId, NodeId> pruned) {
        if (!(arena.node(id) instanceof PlanNode.Get get) || !(get.source() instanceof Source.Shared shared)) {
            return id;
        }
        Source source = new Source.Shared(requireNonNull(pruned.get(shared.definition())));
        List<Integer> positions = Lists.map(get.columns(), positionsRead(shared.definition())::indexOf);
        return arena.add(new PlanNode.Get(get.schema(), source, positions, get.filters()));
    }

    private NodeId exactly(NodeId id, List<Column> columns) {
        live.addAll(columns);
        return arena.select(rewrite(id), columns);
    }

    /** A subtree with at least the live ones of its columns. */
    @Override
    NodeId rewrite(NodeId id) {
        PlanNode node = arena.node(id);
        if (node instanceof PlanNode.Get get) {
            return get(get);
        } else if (node instanceof PlanNode.Projection projection) {
            return projection(projection);
        } else if (node instanceof PlanNode.SetOp || node instanceof PlanNode.RecursiveCte) {
            return positional(id, node);
        } else if (node instanceof PlanNode.Values values) {
            List<Integer> kept = livePositions(node.schema(), 0);
            return arena.add(
                    new PlanNode.Values(pick(node.schema(), kept), Lists.map(values.rows(), row -> pick(row, kept))));
        }
        if (node instanceof PlanNode.Join join && isNeedless(join)) {
            return rewrite(join.kind() == JoinKind.LEFT ? join.left() : join.right());
        }
        NodeId slim = withoutDeadCalls(id, node);
        if (node instanceof PlanNode.Window window && slim.equals(window.input())) {
            return rewrite(slim);
        }
        arena.expressions(slim).forEach(expression -> live.addRead(exprs, expression));
        if (node instanceof PlanNode.Join join) {
            return arena.rejoin(join, rewrite(join.left()), stored(join.right()), join.conditions());
        }
        return arena.mapInputs(slim, storesInput(node) ? this::stored : this::rewrite);
    }

    private boolean isNeedless(PlanNode.Join join) {
        if (join.kind() != JoinKind.LEFT && join.kind() != JoinKind.RIGHT) {
            return false;
        }
        NodeId kept = join.kind() == JoinKind.LEFT ? join.left() : join.right();
        NodeId padded = join.kind() == JoinKind.LEFT ? join.right() : join.left();
        return livePositions(arena.schema(padded), 0).isEmpty()
                && new Uniqueness(arena).matchesAtMostOne(kept, padded, join.conditions());
    }

    /** What a limit of a batch or less stores is not worth a projection. */
    private static boolean storesInput(PlanNode node) {
        if (node instanceof PlanNode.Limit limit) {
            return limit.end() == PlanNode.NO_LIMIT || limit.end() > Batch.MODEST_ROWS;
        }
        return node instanceof PlanNode.Order || node instanceof PlanNode.Window || node instanceof PlanNode.Distinct;
    }

    private NodeId stored(NodeId id) {
        List<Column> needed = pick(arena.schema(id), livePositions(arena.schema(id), 0));
        NodeId pruned = rewrite(id);
        return arena.schema(pruned).size() == needed.size() ? pruned : arena.select(pruned, needed);
    }

    private NodeId get(PlanNode.Get node) {
        node.filters().forEach(filter -> live.addRead(exprs, filter));
        List<Integer> kept = livePositions(node.schema(), 0);
        List<Integer> positions = pick(node.columns(), kept);
        if (node.source() instanceof Source.Shared shared) {
            readPositions
                    .computeIfAbsent(shared.definition(), definition -> new TreeSet<>())
                    .addAll(positions);
        }
        return arena.add(new PlanNode.Get(pick(node.schema(), kept), node.source(), positions, node.filters()));
    }

    private NodeId projection(PlanNode.Projection node) {
        List<Integer> kept = livePositions(node.schema(), 0);
        List<ExprId> values = pick(node.expressions(), kept);
        values.forEach(value -> live.addRead(exprs, value));
        NodeId input = rewrite(node.input());
        List<Column> schema = pick(node.schema(), kept);
        return values.equals(exprs.columns(schema))
                ? arena.select(input, schema)
                : arena.projection(input, schema, values);
    }

    /** Every column of a set operation but UNION ALL takes part in comparing rows, and a recursion reads its own. */
    private NodeId positional(NodeId id, PlanNode node) {
        if (!(node instanceof PlanNode.SetOp union) || union.kind() != SetOpKind.UNION || !union.all()) {
            return arena.mapInputs(id, input -> exactly(input, arena.schema(input)));
        }
        List<Integer> kept = livePositions(node.schema(), 0);
        List<NodeId> inputs = Lists.map(node.inputs(), input -> exactly(input, pick(arena.schema(input), kept)));
        return arena.add(new PlanNode.SetOp(pick(node.schema(), kept), SetOpKind.UNION, true, inputs));
    }

    private NodeId withoutDeadCalls(NodeId id, PlanNode node) {
        if (node instanceof PlanNode.Aggregate aggregate) {
            int first = aggregate.keys().size();
            int end = first + aggregate.calls().size();
            List<Integer> kept = livePositions(node.schema().subList(0, end), first);
            return kept.size() == aggregate.calls().size()
                    ? id
                    : arena.add(new PlanNode.Aggregate(
                            keeping(node.schema(), first, end, kept),
                            aggregate.input(),
                            aggregate.keys(),
                            pick(aggregate.calls(), kept),
                            aggregate.groupingSets()));
        }
        if (node instanceof PlanNode.Window window && window.limit() == PlanNode.NO_LIMIT) {
            int first = node.schema().size() - window.calls().size();
            List<Integer> kept = livePositions(node.schema(), first);
            return kept.isEmpty()
                    ? window.input()
                    : arena.add(new PlanNode.Window(
                            keeping(node.schema(), first, node.schema().size(), kept),
                            window.input(),
                            pick(window.calls(), kept)));
        }
        return id;
    }

    /** A schema with only some of the columns from {@code first} to {@code end}. */
    private static List<Column> keeping(List<Column> schema, int first, int end, List<Integer> kept) {
        return Lists.concat(
                Lists.concat(schema.subList(0, first), pick(schema.subList(first, end), kept)),
                schema.subList(end, schema.size()));
    }

    /** The positions of the live columns, counted from {@code first}. */
    private List<Integer> livePositions(List<Column> schema, int first) {
        List<Integer> positions = new ArrayList<>();
        for (int index = first; index < schema.size(); index++) {
            if (live.contains(schema.get(index).id())) {
                positions.add(index - first);
            }
        }
        return positions;
    }

    private static <T> List<T> pick(List<T> items, List<Integer> positions) {
        return Lists.map(positions, items::get);
    }
}
