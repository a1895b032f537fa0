package io.firepanda.internal.frame;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.session.HeldTable;
import io.firepanda.internal.session.Session;
import io.firepanda.types.Schema;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a query or an expression depends on outside its own tree.
 *
 * @param sessions the instances whose frames it reads, which must be one when a verb takes it
 * @param owners the holds on the tables that it reads, which must stay reachable while it does
 * @param outerFrames frames whose columns it reads, and that an enclosing verb has yet to supply
 * @param workingTables likewise, the working tables of recursions
 * @param warnings what the readers of its files guessed
 */
public record Links(
        Set<Session> sessions, Set<HeldTable> owners, Set<Query> outerFrames, Map<String, Schema> workingTables, Set<String> warnings) {
    public static final Links NONE = new Links(Set.of(), Set.of(), Set.of(), Map.of(), Set.of());

    static Links of(Session session) {
        return new Links(Set.of(session), Set.of(), Set.of(), Map.of(), Set.of());
    }

    static Links workingTable(String name, Schema schema) {
        return new Links(Set.of(), Set.of(), Set.of(), Map.of(name, schema), Set.of());
    }

    public static Links owning(List<HeldTable> tables) {
        return new Links(Set.copyOf(PlanArena.map(tables, HeldTable::session)), Set.copyOf(tables), Set.of(), Map.of(), Set.of());
    }

    public static Links reading(Query frame) {
        return new Links(Set.of(frame.session()), Set.of(), Set.of(frame), Map.of(), Set.of());
    }

    public static Links warning(List<String> messages) {
        return new Links(Set.of(), Set.of(), Set.of(), Map.of(), new LinkedHashSet<>(messages));
    }

    public Links plus(Links other) {
        if (other == NONE || this == NONE) {
            return this == NONE ? other : this;
        }
        Map<String, Schema> tables = new HashMap<>(workingTables);
        tables.putAll(other.workingTables);
        return new Links(
                union(sessions, other.sessions),
                union(owners, other.owners),
                union(outerFrames, other.outerFrames),
                tables,
                union(warnings, other.warnings));
    }

    /** Without a frame that is now supplied. */
    Links binding(Query frame) {
        if (!outerFrames.contains(frame)) {
            return this;
        }
        Set<Query> rest = new LinkedHashSet<>(outerFrames);
        rest.remove(frame);
        return new Links(sessions, owners, rest, workingTables, warnings);
    }

    Links binding(String workingTable) {
        Map<String, Schema> rest = new HashMap<>(workingTables);
        rest.remove(workingTable);
        return new Links(sessions, owners, outerFrames, rest, warnings);
    }

    void requireSession(Session session) {
        if (sessions.stream().anyMatch(other -> other != session)) {
            throw new BindingException("Frames of different Firepanda instances cannot be used together");
        }
    }

    private static <T> Set<T> union(Set<T> first, Set<T> second) {
        if (first.containsAll(second)) {
            return first;
        }
        Set<T> both = new LinkedHashSet<>(first);
        both.addAll(second);
        return both;
    }
}
