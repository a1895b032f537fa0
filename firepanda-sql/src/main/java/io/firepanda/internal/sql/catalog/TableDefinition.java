package io.firepanda.internal.sql.catalog;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.types.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's columns and constraints. Columns are known by position. CREATE and ALTER each make a new one, so two versions of a table
 * differ only in their rows if they have the very same.
 *
 * @param notNull the columns that may not hold NULL, those of the primary key among them
 * @param keys PRIMARY KEY and UNIQUE. A row with a NULL in a key's columns conflicts with no other
 * @param defaults what an INSERT gives a column that it leaves out, where that is not NULL
 * @param checks conditions that no row may fail, in which columns are named without their table
 */
public record TableDefinition(
        Schema schema,
        Set<Integer> notNull,
        List<Key> keys,
        Map<Integer, Unbound> defaults,
        List<Unbound> checks,
        List<Index> indexes) {
    /** Columns whose values no two rows share. */
    public record Key(List<Integer> columns, boolean primary) {}

    /**
     * What CREATE INDEX declared. Only a unique one has any effect.
     *
     * @param expressions of a unique index, the names of columns
     */
    public record Index(String name, boolean unique, List<Unbound> expressions) {}

    /** A table without constraints or defaults. */
    public static TableDefinition of(Schema schema) {
        return new TableDefinition(schema, Set.of(), List.of(), Map.of(), List.of(), List.of());
    }

    /** The keys, and after them those of the unique indexes. */
    public List<Key> allKeys() {
        return indexes.isEmpty()
                ? keys
                : Lists.concat(
                        keys,
                        indexes.stream()
                                .filter(Index::unique)
                                .map(index -> new Key(
                                        index.expressions.stream()
                                                .flatMap(column -> columnsOf(column).stream())
                                                .toList(),
                                        false))
                                .toList());
    }

    /** The columns of the primary key, or none. */
    public List<Integer> primaryKey() {
        return keys.stream().filter(Key::primary).map(Key::columns).findFirst().orElse(List.of());
    }

    /** The names of the columns that identify a new row: those that a sequence fills, or else the primary key. */
    public List<String> generatedKeys() {
        List<Integer> counted = defaults.keySet().stream()
                .sorted()
                .filter(column -> sequencesOf(requireNonNull(defaults.get(column)))
                        .findAny()
                        .isPresent())
                .toList();
        return namesOf(counted.isEmpty() ? primaryKey() : counted);
    }

    public List<String> namesOf(List<Integer> columns) {
        return Lists.map(columns, column -> schema.field(column).name());
    }

    /** The position of a column, or an error. */
    public int column(String name) {
        int column = schema.indexOf(name);
        if (column < 0) {
            throw new BindingException("The table has no column named " + Identifiers.quote(name) + "."
                    + Identifiers.suggestion(name, schema.names()));
        }
        return column;
    }

    /** The columns that a check or an index reads. */
    public List<Integer> columnsOf(Unbound expression) {
        return expression instanceof Unbound.Name name
                ? Stream.of(schema.indexOf(name.parts().get(0)))
                        .filter(column -> column >= 0)
                        .toList()
                : expression.children().stream()
                        .flatMap(child -> columnsOf(child).stream())
                        .distinct()
                        .toList();
    }

    /** The names that the defaults give to {@code nextval} and {@code currval}. */
    public List<String> sequences() {
        return defaults.values().stream().flatMap(TableDefinition::sequencesOf).toList();
    }

    public static Stream<String> sequencesOf(Unbound expression) {
        return expression instanceof Unbound.Call call
                        && call.function().matches("(next|curr)val")
                        && call.arguments().size() == 1
                        && call.arguments().get(0) instanceof Unbound.Literal literal
                        && literal.value().payload() instanceof String name
                ? Stream.of(name)
                : expression.children().stream().flatMap(TableDefinition::sequencesOf);
    }

    public TableDefinition withSchema(Schema other) {
        return new TableDefinition(other, notNull, keys, defaults, checks, indexes);
    }

    public TableDefinition withNotNull(int column, boolean isRequired) {
        Set<Integer> columns = new TreeSet<>(notNull);
        if (isRequired) {
            columns.add(column);
        } else {
            columns.remove(column);
        }
        return new TableDefinition(schema, columns, keys, defaults, checks, indexes);
    }

    public TableDefinition withKey(Key key) {
        if (key.primary && !primaryKey().isEmpty()) {
            throw new BindingException("A table may have only one primary key");
        }
        Set<Integer> columns = new TreeSet<>(notNull);
        columns.addAll(key.primary ? key.columns : List.of());
        return new TableDefinition(schema, columns, Lists.concat(keys, List.of(key)), defaults, checks, indexes);
    }

    public TableDefinition withDefault(int column, @Nullable Unbound value) {
        Map<Integer, Unbound> values = new HashMap<>(defaults);
        values.compute(column, (same, old) -> value);
        return new TableDefinition(schema, notNull, keys, values, checks, indexes);
    }

    public TableDefinition withChecks(List<Unbound> others) {
        return new TableDefinition(schema, notNull, keys, defaults, others, indexes);
    }

    public TableDefinition withIndexes(List<Index> others) {
        return new TableDefinition(schema, notNull, keys, defaults, checks, others);
    }

    /** Without a column that no key or index has, and without the checks that read it. */
    public TableDefinition without(int dropped) {
        UnaryOperator<Integer> moved = column -> column > dropped ? column - 1 : column;
        return new TableDefinition(
                new Schema(IntStream.range(0, schema.size())
                        .filter(column -> column != dropped)
                        .mapToObj(schema::field)
                        .toList()),
                notNull.stream().filter(column -> column != dropped).map(moved).collect(Collectors.toSet()),
                Lists.map(keys, key -> new Key(Lists.map(key.columns, moved), key.primary)),
                defaults.entrySet().stream()
                        .filter(entry -> entry.getKey() != dropped)
                        .collect(Collectors.toMap(entry -> moved.apply(entry.getKey()), Map.Entry::getValue)),
                checks.stream()
                        .filter(check -> !columnsOf(check).contains(dropped))
                        .toList(),
                indexes);
    }
}
