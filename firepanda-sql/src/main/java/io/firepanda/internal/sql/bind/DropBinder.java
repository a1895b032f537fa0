package io.firepanda.internal.sql.bind;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.sql.catalog.Catalog;
import io.firepanda.internal.sql.catalog.CatalogEntry;
import io.firepanda.internal.sql.catalog.Entries;
import io.firepanda.internal.sql.catalog.QualifiedName;
import io.firepanda.internal.sql.catalog.SchemaName;
import io.firepanda.internal.sql.catalog.TableDefinition;
import io.firepanda.internal.sql.command.Command;
import io.firepanda.internal.sql.parse.Definition;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Binds DROP and DETACH. */
record DropBinder(Catalog catalog, Definition.Drop drop) {
    Command bind() {
        Entries entries = catalog.entries();
        for (List<String> name : drop.names()) {
            if (drop.subject() == Definition.Subject.TABLE
                    && catalog.find(CatalogEntry.Kind.RELATION, name) instanceof CatalogEntry.Table table
                    && table.isDurable()) {
                if (drop.names().size() > 1) {
                    throw DurableTables.unsupported("DROP TABLE of several tables at once");
                }
                return new Command.DropDurable(table);
            }
            entries = switch (drop.subject()) {
                case DATABASE, SCHEMA -> namespace(entries, name);
                case INDEX -> index(entries, name);
                case TABLE, VIEW -> entry(entries, CatalogEntry.Kind.RELATION, name);
                case MACRO ->
                    entry(
                            entries,
                            catalog.macro(name, false) == null && catalog.macro(name, true) != null
                                    ? CatalogEntry.Kind.TABLE_MACRO
                                    : CatalogEntry.Kind.MACRO,
                            name);
                case TABLE_MACRO -> entry(entries, CatalogEntry.Kind.TABLE_MACRO, name);
                case SEQUENCE -> entry(entries, CatalogEntry.Kind.SEQUENCE, name);
                case TYPE -> entry(entries, CatalogEntry.Kind.TYPE, name);
            };
        }
        return new Command.ChangeCatalog(entries);
    }

    private Entries entry(Entries entries, CatalogEntry.Kind kind, List<String> name) {
        List<SchemaName> path = catalog.searchPath();
        CatalogEntry entry = drop.ifExists() ? entries.find(kind, name, path) : entries.require(kind, name, path);
        if (entry == null) {
            return entries;
        } else if (entry instanceof CatalogEntry.Tabular
                && entry instanceof CatalogEntry.View != (drop.subject() == Definition.Subject.VIEW)) {
            throw new BindingException(Identifiers.quote(entry.name().name()) + " is a " + entry.noun()
                    + ", and so needs DROP " + entry.noun().toUpperCase(Locale.ROOT));
        }
        List<CatalogEntry> users = kind != CatalogEntry.Kind.SEQUENCE
                ? List.of()
                : entries.seeing(null).all(CatalogEntry.Table.class).stream()
                        .filter(table -> table.definition().sequences().stream()
                                .anyMatch(used -> entry.equals(entries.find(
                                        kind,
                                        Identifiers.split(used),
                                        List.of(table.name().home())))))
                        .map(CatalogEntry.class::cast)
                        .toList();
        return without(entries, entry, users);
    }

    private Entries without(Entries entries, CatalogEntry entry, List<CatalogEntry> users) {
        if (!users.isEmpty() && !drop.cascades()) {
            throw new BindingException("The " + users.get(0).noun() + " "
                    + Identifiers.quote(users.get(0).name().name()) + " depends on the " + entry.noun() + " "
                    + Identifiers.quote(entry.name().name()) + ". With CASCADE it is dropped too.");
        }
        return entries.without(Lists.concat(List.of(entry), users));
    }

    private Entries namespace(Entries entries, List<String> name) {
        boolean isDatabase = drop.subject() == Definition.Subject.DATABASE;
        String current = catalog.searchPath().get(0).database();
        SchemaName schema = name.size() > 2
                ? null
                : entries.schema(
                        isDatabase
                                ? new SchemaName(name.get(0), SchemaName.MAIN)
                                : new SchemaName(name.size() == 1 ? current : name.get(0), name.get(name.size() - 1)));
        if (schema == null) {
            return missing(entries, name);
        } else if (isDatabase
                ? schema.database().equals(current) || schema.equals(SchemaName.DEFAULT)
                : schema.schema().equals(SchemaName.MAIN)) {
            throw new BindingException(
                    isDatabase
                            ? "Neither the current database nor \"memory\" can be detached"
                            : "The schema \"main\" cannot be dropped");
        }
        CatalogEntry entry = new CatalogEntry.Namespace(schema, entries.store(schema));
        return without(
                entries,
                entry,
                entries.seeing(null).all(CatalogEntry.class).stream()
                        .filter(other -> !other.equals(entry)
                                && (isDatabase
                                        ? other.name().home().database().equals(schema.database())
                                        : other.name().home().equals(schema)))
                        .toList());
    }

    private Entries missing(Entries entries, List<String> name) {
        if (!drop.ifExists()) {
            throw new BindingException("There is no "
                    + Identifiers.fold(drop.subject().name()) + " named " + Identifiers.quote(String.join(".", name)));
        }
        return entries;
    }

    /** The memory of a unique index is freed when the rows next change. */
    private Entries index(Entries entries, List<String> name) {
        String last = name.get(name.size() - 1);
        for (SchemaName home : entries.schemas(name.subList(0, name.size() - 1), catalog.searchPath())) {
            CatalogEntry.Table table = ownerOfIndex(entries, new QualifiedName(home, last));
            if (table != null) {
                TableDefinition definition = table.definition()
                        .withIndexes(table.definition().indexes().stream()
                                .filter(index -> !index.name().equalsIgnoreCase(last))
                                .toList());
                return entries.with(
                        new CatalogEntry.Table(table.name(), definition, table.rows(), table.isRegistered()));
            }
        }
        return missing(entries, name);
    }

    static CatalogEntry.@Nullable Table ownerOfIndex(Entries entries, QualifiedName name) {
        return entries.seeing(null).all(CatalogEntry.Table.class).stream()
                .filter(table -> table.name().home().is(name.home())
                        && table.definition().indexes().stream()
                                .anyMatch(index -> index.name().equalsIgnoreCase(name.name())))
                .findFirst()
                .orElse(null);
    }
}
