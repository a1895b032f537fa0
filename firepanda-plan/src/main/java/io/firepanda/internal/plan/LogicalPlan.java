package io.firepanda.internal.plan;

import static java.util.Objects.requireNonNull;

import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A query: a root in an arena, and the names of its result's columns. This record's own equality is by arena and index;
 * to compare what two plans do, compare their canonical forms.
 */
public record LogicalPlan(PlanArena arena, NodeId root, List<String> names) {
    public LogicalPlan {
        names = List.copyOf(names);
    }

    public Schema schema() {
        List<Column> columns = arena.schema(root);
        return new Schema(IntStream.range(0, names.size())
                .mapToObj(
                        index -> new Field(names.get(index), columns.get(index).type()))
                .toList());
    }

    /** The same plan in another arena, under new bindings. */
    public LogicalPlan copyTo(PlanArena other) {
        return PlanCopy.into(other, this, true);
    }

    /** The same plan in an arena that holds nothing else, where each id has one meaning. */
    public LogicalPlan workingCopy() {
        return PlanCopy.carrying(this);
    }

    public LogicalPlan withRoot(NodeId newRoot) {
        return new LogicalPlan(arena, newRoot, names);
    }

    /** The shared definitions that the plan reads, each after those that it reads itself, and last the root. */
    public List<NodeId> trees() {
        return arena.walk(() -> {
            Set<NodeId> trees = new LinkedHashSet<>();
            collectTrees(root, trees);
            return List.copyOf(trees);
        });
    }

    private void collectTrees(NodeId tree, Set<NodeId> trees) {
        arena.forEachNode(tree, id -> {
            if (arena.node(id) instanceof PlanNode.Get get
                    && get.source() instanceof Source.Shared shared
                    && !trees.contains(shared.definition())) {
                collectTrees(shared.definition(), trees);
            }
        });
        trees.add(tree);
    }

    /** Rewrites each of {@link #trees} in turn. Each keeps its columns, and Gets follow their rewritten definitions. */
    public LogicalPlan rewriteTrees(UnaryOperator<NodeId> rewrite) {
        return replaceTrees(tree -> arena.select(rewrite.apply(tree), arena.schema(tree)));
    }

    /** As {@link #rewriteTrees}, for a rewrite that keeps each tree's columns in their places but not their ids. */
    public LogicalPlan replaceTrees(UnaryOperator<NodeId> rewrite) {
        Map<NodeId, NodeId> rewritten = new HashMap<>();
        NodeId last = root;
        for (NodeId tree : trees()) {
            NodeId current = rewritten.isEmpty() ? tree : arena.transformUp(tree, id -> retarget(id, rewritten));
            last = rewrite.apply(current);
            rewritten.put(tree, last);
        }
        return withRoot(last);
    }

    private NodeId retarget(NodeId id, Map<NodeId, NodeId> rewritten) {
        if (arena.node(id) instanceof PlanNode.Get get && get.source() instanceof Source.Shared shared) {
            NodeId target = requireNonNull(rewritten.get(shared.definition()));
            if (!target.equals(shared.definition())) {
                return arena.add(
                        new PlanNode.Get(get.schema(), new Source.Shared(target), get.columns(), get.filters()));
            }
        }
        return id;
    }
}
