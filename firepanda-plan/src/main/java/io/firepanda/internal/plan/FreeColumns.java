package io.firepanda.internal.plan;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Finds what a subtree reads but does not define: outer columns, and the working tables of recursions around it. */
public final class FreeColumns {
    private static final int WORKING_TABLE = -1;

    private final PlanArena arena;
    private final Map<NodeId, Set<ColumnId>> known = new HashMap<>();

    public FreeColumns(PlanArena arena) {
        this.arena = arena;
    }

    /** The id that stands for a recursion's working table among the free columns. */
    public static ColumnId workingTable(int binding) {
        return new ColumnId(binding, WORKING_TABLE);
    }

    public static boolean isWorkingTable(ColumnId id) {
        return id.index() == WORKING_TABLE;
    }

    /** The free columns of a subtree and of the shared definitions that it reads, in order of appearance. */
    public Set<ColumnId> of(NodeId id) {
        Set<ColumnId> free = known.get(id);
        if (free == null) {
            free = arena.walk(() -> find(id));
            known.put(id, free);
        }
        return free;
    }

    private Set<ColumnId> find(NodeId id) {
        PlanNode node = arena.node(id);
        Set<ColumnId> free = new LinkedHashSet<>();
        node.inputs().forEach(input -> free.addAll(of(input)));
        Set<ColumnId> read = new LinkedHashSet<>();
        arena.expressions(id).forEach(expr -> arena.exprs().collectColumns(expr, read));
        node.inputs().forEach(input -> arena.schema(input).forEach(column -> read.remove(column.id())));
        if (node instanceof PlanNode.Get get) {
            get.schema().forEach(column -> read.remove(column.id()));
            if (get.source() instanceof Source.Shared shared) {
                free.addAll(of(shared.definition()));
            } else if (get.source() instanceof Source.Working working) {
                free.add(workingTable(working.binding()));
            }
        } else if (node instanceof PlanNode.Join join) {
            join.outerColumns().forEach(free::remove);
        } else if (node instanceof PlanNode.RecursiveCte recursion) {
            free.remove(workingTable(recursion.binding()));
        }
        free.addAll(read);
        return free;
    }
}
