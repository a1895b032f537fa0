package io.firepanda.internal.plan.lower;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.FreeColumns;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.Source;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Knows which outer columns a subtree depends on, directly or through the working table of a correlated recursion. */
final class Correlations {
    private final FreeColumns freeColumns;
    private final Map<ColumnId, Widened> recursions = new HashMap<>();

    /** A recursion whose rows have been given the outer columns, after their own, under a new binding. */
    record Widened(int binding, int width, List<ColumnId> outer) {}

    Correlations(PlanArena arena) {
        this.freeColumns = new FreeColumns(arena);
    }

    Set<ColumnId> outerColumns(NodeId id) {
        Set<ColumnId> outer = new LinkedHashSet<>();
        for (ColumnId free : freeColumns.of(id)) {
            if (!FreeColumns.isWorkingTable(free)) {
                outer.add(free);
            } else if (recursions.containsKey(free)) {
                outer.addAll(recursions.get(free).outer());
            }
        }
        return outer;
    }

    boolean isCorrelated(NodeId id) {
        return !outerColumns(id).isEmpty();
    }

    Widened widened(Source.Working working) {
        return requireNonNull(recursions.get(FreeColumns.workingTable(working.binding())));
    }

    /** Rewrites a recursive step while its working table counts as correlated. */
    <T> T inStep(int binding, Widened widened, Supplier<T> rewrite) {
        recursions.put(FreeColumns.workingTable(binding), widened);
        T result = rewrite.get();
        recursions.remove(FreeColumns.workingTable(binding));
        return result;
    }
}
