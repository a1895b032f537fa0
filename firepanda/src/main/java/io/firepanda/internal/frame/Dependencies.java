package io.firepanda.internal.frame;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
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
public record Dependencies(
        Set<Session> sessions,
        Set<HeldTable> owners,
        Set<Query> outerFrames,
        Map<String, Schema> workingTables,
        Set<String> warnings) {
    public static final Dependencies NONE = new Dependencies(Set.of(), Set.of(), Set.of(), Map.of(), Set.of());

    static Dependencies of(Session session) {
        return new Dependencies(Set.of(session), Set.of(), Set.of(), Map.of(), Set.of());
    }

    static Dependencies workingTable(String name, Schema schema) {
        return new Dependencies(Set.of(), Set.of(), Set.of(), Map.of(name, schema), Set.of());
    }

    public static Dependencies owning(List<HeldTable> tables) {
        return new Dependencies(
                Set.copyOf(Lists.map(tables, HeldTable::session)), Set.copyOf(tables), Set.of(), Map.of(), Set.of());
    }

    public static Dependencies reading(Query frame) {
        return new Dependencies(Set.of(frame.session()), Set.of(), Set.of(frame), Map.of(), Set.of());
    }

    public static Dependencies warning(List<String> messages) {
        return new Dependencies(Set.of(), Set.of(), Set.of(), Map.of(), new LinkedHashSet<>(messages));
    }

    public Dependencies plus(Dependencies other) {
        if (other == NONE || this == NONE) {
            return this == NONE ? other : this;
        }
        Map<String, Schema> tables = new HashMap<>(workingTables);
        tables.putAll(other.workingTables);
        return new Dependencies(
                union(sessions, other.sessions),
                union(owners, other.owners),
                union(outerFrames, other.outerFrames),
                tables,
                union(warnings, other.warnings));
    }

    /** Without a frame that is now supplied. */
    Dependencies binding(Query frame) {
        if (!outerFrames.contains(frame)) {
            return this;
        }
        Set<Query> rest = new LinkedHashSet<>(outerFrames);
        rest.remove(frame);
        return new Dependencies(sessions, owners, rest, workingTables, warnings);
    }

    Dependencies binding(String workingTable) {
        Map<String, Schema> rest = new HashMap<>(workingTables);
        rest.remove(workingTable);
        return new Dependencies(sessions, owners, outerFrames, rest, warnings);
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
