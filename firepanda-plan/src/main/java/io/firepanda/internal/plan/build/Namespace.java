package io.firepanda.internal.plan.build;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.unbound.Schemas;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The columns that a FROM clause offers, by their names and their tables' names. */
final class Namespace {
    static final Namespace EMPTY = new Namespace(List.of());

    /** A step of a chain mostly reads a few of many columns. */
    private static final int SEARCHES_BEFORE_INDEX = 4;

    /** How a column may be reached. */
    enum Reach {
        ANY,
        /** One side's column of a USING join: only through its table. */
        QUALIFIED,
        /** What the sides of a USING join merge into. Its table's name is made up. */
        MERGED,
        /** A second name for another column, which no star gives. */
        SYNONYM,
        /** A column that no star gives, and that a name means only if it means nothing else. */
        VIRTUAL
    }

    /**
     * A column.
     *
     * @param mergedInto for one side of a USING join, the made-up table of the merged column
     * @param home the database and the schema of a table or a view that has no alias; otherwise empty
     */
    record Entry(String table, String name, ExprId value, Reach reach, String mergedInto, List<String> home) {
        Entry(String table, String name, ExprId value, Reach reach) {
            this(table, name, value, reach, "", List.of());
        }

        /** Whether the name of a database, a schema or both may stand before its table's. */
        boolean isIn(List<String> qualifier) {
            return home.isEmpty()
                    || Schemas.isTransparent(qualifier)
                    || (qualifier.size() == 1
                            ? home.stream().anyMatch(qualifier.get(0)::equalsIgnoreCase)
                            : Lists.map(home, Identifiers::fold).equals(Lists.map(qualifier, Identifiers::fold)));
        }

        Entry asSideOf(Entry merged) {
            return new Entry(table, name, value, Reach.QUALIFIED, merged.table(), home);
        }

        boolean isSideOf(Entry merged) {
            return reach == Reach.QUALIFIED && mergedInto.equals(merged.table());
        }

        boolean isOf(String other) {
            return table.equalsIgnoreCase(other);
        }

        Operand operand() {
            return new Operand(value, false, name);
        }
    }

    private final List<Entry> entries;
    private @Nullable Map<String, List<Entry>> byName;
    private @Nullable List<Entry> physical;
    private int searches;

    Namespace(List<Entry> entries) {
        this.entries = List.copyOf(entries);
    }

    /** One table's columns. */
    static Namespace of(String table, List<String> names, List<ExprId> values) {
        List<String> unique = ColumnNames.unique(names);
        List<Entry> entries = new ArrayList<>(names.size());
        for (int index = 0; index < names.size(); index++) {
            entries.add(new Entry(table, unique.get(index), values.get(index), Reach.ANY));
        }
        return new Namespace(entries);
    }

    Namespace inSchema(List<String> home) {
        return new Namespace(Lists.map(
                entries,
                entry -> new Entry(
                        entry.table(), entry.name(), entry.value(), entry.reach(), entry.mergedInto(), home)));
    }

    Namespace plus(Namespace other) {
        return new Namespace(Lists.concat(entries, other.entries));
    }

    Namespace mapValues(UnaryOperator<ExprId> rewrite) {
        return new Namespace(entries.stream()
                .map(entry -> new Entry(
                        entry.table(),
                        entry.name(),
                        rewrite.apply(entry.value()),
                        entry.reach(),
                        entry.mergedInto(),
                        entry.home()))
                .toList());
    }

    List<Entry> entries() {
        return entries;
    }

    /** What {@code *} gives. */
    List<Entry> star() {
        return entries.stream()
                .filter(entry -> entry.reach() == Reach.ANY || entry.reach() == Reach.MERGED)
                .toList();
    }

    /** The tables' own columns, which {@code #1} counts. */
    List<Entry> physical() {
        if (physical == null) {
            physical = entries.stream()
                    .filter(entry -> entry.reach() == Reach.ANY || entry.reach() == Reach.QUALIFIED)
                    .toList();
        }
        return physical;
    }

    /** What {@code table.*} gives; nothing if there is no such table. */
    List<Entry> columnsOf(String table) {
        return physical().stream().filter(entry -> entry.isOf(table)).toList();
    }

    @Nullable
    Entry find(String name) {
        return only(name, entry -> entry.reach() != Reach.QUALIFIED && entry.reach() != Reach.VIRTUAL);
    }

    @Nullable
    Entry find(String table, String name) {
        return only(name, entry -> entry.isOf(table) && entry.reach() != Reach.VIRTUAL);
    }

    @Nullable
    Entry find(List<String> qualifier, String table, String name) {
        return only(name, entry -> entry.isOf(table) && entry.reach() != Reach.VIRTUAL && entry.isIn(qualifier));
    }

    /** The virtual column that a name means, with or without its table's. */
    @Nullable
    Entry findVirtual(List<String> parts) {
        return parts.size() > 2
                ? null
                : only(
                        parts.get(parts.size() - 1),
                        entry -> entry.reach() == Reach.VIRTUAL && (parts.size() == 1 || entry.isOf(parts.get(0))));
    }

    /** The virtual columns, as those of a table of another name. */
    Namespace virtualAs(String table) {
        return new Namespace(entries.stream()
                .filter(entry -> entry.reach() == Reach.VIRTUAL)
                .map(entry -> new Entry(table, entry.name(), entry.value(), Reach.VIRTUAL))
                .toList());
    }

    private List<Entry> named(String folded) {
        if (byName == null) {
            // EMPTY is shared by all threads, and so must not change.
            if (entries.isEmpty() || ++searches <= SEARCHES_BEFORE_INDEX) {
                return entries.stream()
                        .filter(entry -> Identifiers.fold(entry.name()).equals(folded))
                        .toList();
            }
            byName = new HashMap<>(2 * entries.size());
            for (Entry entry : entries) {
                byName.merge(Identifiers.fold(entry.name()), List.of(entry), Lists::concat);
            }
        }
        return byName.getOrDefault(folded, List.of());
    }

    private @Nullable Entry only(String name, Predicate<Entry> test) {
        List<Entry> named = named(Identifiers.fold(name));
        if (named.size() == 1) {
            return test.test(named.get(0)) ? named.get(0) : null;
        }
        List<Entry> found = named.stream().filter(test).toList();
        List<Entry> merged =
                found.stream().filter(entry -> entry.reach() == Reach.MERGED).toList();
        if (merged.size() == 1) {
            // The column of a USING join goes before those of the same name in other tables.
            return merged.get(0);
        } else if (found.size() > 1) {
            String choices = found.stream()
                    .map(entry -> entry.table() + "." + entry.name())
                    .collect(Collectors.joining(" or "));
            throw new BindingException("The column " + Identifiers.quote(name) + " is ambiguous: it may be " + choices);
        }
        return found.isEmpty() ? null : found.get(0);
    }
}
