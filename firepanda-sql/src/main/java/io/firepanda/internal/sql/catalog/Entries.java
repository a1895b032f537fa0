package io.firepanda.internal.sql.catalog;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.source.DurableDatabase;
import io.firepanda.internal.plan.unbound.Schemas;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All entries of an instance at one moment. A change makes a copy. */
public final class Entries {
    /** Those of a new instance. */
    public static final Entries INITIAL =
            new Entries(Map.of(), null).with(new CatalogEntry.Namespace(SchemaName.DEFAULT, null));

    private final Map<Key, CatalogEntry> entries;
    private final @Nullable Durables durables;

    /** Finds the tables of durable databases, as one statement sees them. They are not entries, since other processes change them. */
    public interface Durables {
        CatalogEntry.@Nullable Table table(SchemaName home, DurableDatabase store, String name);

        List<CatalogEntry.Table> tables(SchemaName home, DurableDatabase store);
    }

    /** What two entries of one name and kind have in common. */
    public record Key(CatalogEntry.Kind kind, String database, String schema, String name) {
        private static final Comparator<Key> ORDER =
                Comparator.comparing(Key::database).thenComparing(Key::schema).thenComparing(Key::name);

        public static Key of(CatalogEntry entry) {
            return of(entry.kind(), entry.name());
        }

        static Key of(CatalogEntry.Kind kind, QualifiedName name) {
            return new Key(
                    kind,
                    Identifiers.fold(name.home().database()),
                    Identifiers.fold(name.home().schema()),
                    Identifiers.fold(name.name()));
        }
    }

    private Entries(Map<Key, CatalogEntry> entries, @Nullable Durables durables) {
        this.entries = entries;
        this.durables = durables;
    }

    /** The same entries, whose lookups also find durable tables; with null they do not. An entry hides a table of its name. */
    public Entries seeing(@Nullable Durables tables) {
        return Objects.equals(tables, durables) ? this : new Entries(entries, tables);
    }

    /** Where a schema's tables are, unless that is in memory. */
    public @Nullable DurableDatabase store(SchemaName name) {
        return get(CatalogEntry.Kind.SCHEMA, new QualifiedName(name, name.schema()))
                        instanceof CatalogEntry.Namespace found
                ? found.store()
                : null;
    }

    public Map<Key, CatalogEntry> asMap() {
        return Collections.unmodifiableMap(entries);
    }

    /** A copy with some changes. */
    public Entries changed(Consumer<Map<Key, CatalogEntry>> change) {
        Map<Key, CatalogEntry> copy = new HashMap<>(entries);
        change.accept(copy);
        return new Entries(copy, durables);
    }

    /** A copy with an entry in place of any that has its name. */
    public Entries with(CatalogEntry entry) {
        return changed(copy -> copy.put(Key.of(entry), entry));
    }

    public Entries without(Collection<? extends CatalogEntry> dropped) {
        return changed(copy -> dropped.forEach(entry -> copy.remove(Key.of(entry))));
    }

    /** The entries of a class, by name. */
    public <E extends CatalogEntry> List<E> all(Class<E> type) {
        return Stream.concat(
                        entries.values().stream(),
                        type.isAssignableFrom(CatalogEntry.Table.class) ? durableTables() : Stream.empty())
                .filter(type::isInstance)
                .sorted(Comparator.comparing(Key::of, Key.ORDER))
                .map(type::cast)
                .toList();
    }

    private Stream<CatalogEntry.Table> durableTables() {
        return entries.values().stream()
                .flatMap(entry ->
                        durables != null && entry instanceof CatalogEntry.Namespace home && home.store() != null
                                ? durables.tables(home.schema(), home.store()).stream()
                                : Stream.empty())
                .filter(table -> !entries.containsKey(Key.of(table)));
    }

    public @Nullable CatalogEntry get(CatalogEntry.Kind kind, QualifiedName name) {
        CatalogEntry entry = entries.get(Key.of(kind, name));
        DurableDatabase store = entry == null && kind == CatalogEntry.Kind.RELATION ? store(name.home()) : null;
        return store == null || durables == null
                ? entry
                : durables.table(requireNonNull(schema(name.home())), store, name.name());
    }

    /** The schema under its own spelling, or null if there is none. */
    public @Nullable SchemaName schema(SchemaName name) {
        return get(CatalogEntry.Kind.SCHEMA, new QualifiedName(name, name.schema()))
                        instanceof CatalogEntry.Namespace found
                ? found.schema()
                : null;
    }

    /** What a name stands for on a connection whose search path is not empty. */
    public @Nullable CatalogEntry find(CatalogEntry.Kind kind, List<String> name, List<SchemaName> path) {
        for (SchemaName home : schemas(name.subList(0, name.size() - 1), path)) {
            CatalogEntry entry = get(kind, new QualifiedName(home, name.get(name.size() - 1)));
            if (entry != null) {
                return entry;
            }
        }
        SchemaName namesake = new SchemaName(name.get(0), SchemaName.MAIN);
        DurableDatabase store = name.size() == 1 && kind == CatalogEntry.Kind.RELATION ? store(namesake) : null;
        return store != null && store.isOneTable() ? get(kind, new QualifiedName(namesake, name.get(0))) : null;
    }

    /** As {@link #find}, or an error. */
    public CatalogEntry require(CatalogEntry.Kind kind, List<String> name, List<SchemaName> path) {
        CatalogEntry entry = find(kind, name, path);
        if (entry == null) {
            String written = String.join(".", name);
            throw new BindingException("There is no " + kind.noun() + " named " + Identifiers.quote(written) + "."
                    + Identifiers.suggestion(
                            written,
                            entries.values().stream()
                                    .filter(other -> other.kind() == kind)
                                    .map(other -> other.name().label())
                                    .toList()));
        }
        return entry;
    }

    /** The whole name that CREATE gives a new entry. */
    public QualifiedName place(List<String> name, List<SchemaName> path) {
        return new QualifiedName(requireSchema(name.subList(0, name.size() - 1), path), name.get(name.size() - 1));
    }

    /** The first schema that the name of a database, a schema or both stands for. */
    public SchemaName requireSchema(List<String> qualifier, List<SchemaName> path) {
        List<SchemaName> schemas = schemas(qualifier, path);
        SchemaName first = schemas.isEmpty() ? null : schema(schemas.get(0));
        if (first == null) {
            throw new BindingException("There is no schema or database named "
                    + Identifiers.quote(
                            String.join(".", qualifier.isEmpty() ? path.get(0).parts() : qualifier)));
        }
        return first;
    }

    /** The schemas that are searched for a name after this qualifier. None exists if the qualifier stands for none. */
    public List<SchemaName> schemas(List<String> qualifier, List<SchemaName> path) {
        if (qualifier.isEmpty()) {
            SchemaName main = new SchemaName(path.get(0).database(), SchemaName.MAIN);
            return path.contains(main) ? path : Lists.concat(path, List.of(main));
        }
        List<SchemaName> candidates = new ArrayList<>();
        if (qualifier.size() == 1) {
            path.forEach(place -> candidates.add(new SchemaName(place.database(), qualifier.get(0))));
            path.stream()
                    .filter(place -> place.database().equalsIgnoreCase(qualifier.get(0)))
                    .forEach(candidates::add);
            candidates.add(new SchemaName(qualifier.get(0), SchemaName.MAIN));
        } else if (qualifier.size() == 2) {
            candidates.add(new SchemaName(qualifier.get(0), qualifier.get(1)));
        }
        candidates.removeIf(candidate -> schema(candidate) == null);
        return candidates.isEmpty() && Schemas.isTransparent(qualifier) ? schemas(List.of(), path) : candidates;
    }
}
