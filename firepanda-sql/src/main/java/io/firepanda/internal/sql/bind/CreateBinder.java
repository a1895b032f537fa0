package io.firepanda.internal.sql.bind;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Sequence;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.build.PlanBuilder;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Schemas;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.SqlMacro;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.catalog.Catalog;
import io.firepanda.internal.sql.catalog.CatalogEntry;
import io.firepanda.internal.sql.catalog.Entries;
import io.firepanda.internal.sql.catalog.QualifiedName;
import io.firepanda.internal.sql.catalog.SchemaName;
import io.firepanda.internal.sql.catalog.TableDefinition;
import io.firepanda.internal.sql.command.Command;
import io.firepanda.internal.sql.parse.Definition;
import io.firepanda.types.DataType;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds CREATE and ATTACH. */
record CreateBinder(Catalog catalog, PlanBuilder builder, Definition.Create create) {
    Command bind() {
        Definition.Content content = create.content();
        if (content instanceof Definition.Namespace namespace) {
            return namespace(namespace.isDatabase(), null);
        } else if (content instanceof Definition.Attachment attachment) {
            return namespace(true, attachment);
        } else if (content instanceof Definition.Index index) {
            return index(index);
        }
        QualifiedName name = catalog.place(create.name());
        if (content instanceof Definition.Columns columns) {
            return isSkipped(name, CatalogEntry.Table.class)
                    ? new Command.Nothing()
                    : table(
                            name,
                            new Constraints(catalog, builder).resolve(columns.definition(), name.name()),
                            null,
                            columns.storage());
        } else if (content instanceof Definition.Rows rows) {
            if (isSkipped(name, CatalogEntry.Table.class)) {
                return new Command.Nothing();
            }
            LogicalPlan plan = builder.build(new Relation.Alias(rows.query(), name.name(), rows.columns()));
            return table(name, TableDefinition.of(plan.schema()), plan, rows.storage());
        } else if (content instanceof Definition.View view) {
            Relation query = new Relation.Alias(view.query(), name.name(), view.columns());
            return isSkipped(name, CatalogEntry.View.class)
                    ? new Command.Nothing()
                    : put(new CatalogEntry.View(
                            name,
                            query,
                            builder.buildIn(name.home().parts(), query).schema(),
                            view.text(),
                            Set.of()));
        }
        CatalogEntry entry = entry(name, content);
        return isSkipped(catalog.entries().get(entry.kind(), name)) ? new Command.Nothing() : put(entry);
    }

    private Command table(
            QualifiedName name, TableDefinition definition, @Nullable LogicalPlan plan, Definition.Storage storage) {
        boolean isHidden = catalog.entries().seeing(null).get(CatalogEntry.Kind.RELATION, name) != null;
        if (catalog.entries().store(name.home()) != null && !storage.isTemporary()) {
            if (isHidden) {
                throw taken(name.name(), "temporary table or a registered frame");
            }
            return new Command.PutDurable(
                    name, DurableTables.layout(definition, storage.partitionBy()), plan, false, true);
        } else if (!storage.partitionBy().isEmpty()) {
            throw new UnsupportedFeatureException("PARTITIONED BY is not supported for a table in memory");
        }
        return new Command.PutTable(name, definition, plan, null, true);
    }

    private CatalogEntry entry(QualifiedName name, Definition.Content content) {
        if (content instanceof Definition.Macro macro) {
            new MacroChecks(catalog, builder).check(macro);
            return new CatalogEntry.Macro(
                    macro.isTable() ? CatalogEntry.Kind.TABLE_MACRO : CatalogEntry.Kind.MACRO,
                    name,
                    new SqlMacro(name.name(), macro.overloads()));
        } else if (content instanceof Definition.Counter counter) {
            return new CatalogEntry.Counter(name, new Sequence(name.name(), counter.options()));
        }
        return new CatalogEntry.Type(
                name,
                content instanceof Definition.Labels labels
                        ? enumOf(labels.query())
                        : ((Definition.Type) content).type());
    }

    private Command put(CatalogEntry entry) {
        return new Command.ChangeCatalog(catalog.entries().with(entry));
    }

    /** OR REPLACE does not put a table in place of a view, or the reverse, unless that is a registered frame. */
    private boolean isSkipped(QualifiedName name, Class<? extends CatalogEntry.Tabular> type) {
        CatalogEntry old = catalog.entries().get(CatalogEntry.Kind.RELATION, name);
        if (create.ifExists() == Command.IfExists.REPLACE
                && old instanceof CatalogEntry.Tabular other
                && !other.isRegistered()
                && !type.isInstance(other)) {
            throw taken(other.name().name(), other.noun());
        }
        return isSkipped(old);
    }

    private boolean isSkipped(@Nullable CatalogEntry old) {
        if (old != null && create.ifExists() == Command.IfExists.FAIL) {
            throw taken(old.name().name(), old.noun());
        }
        return old != null && create.ifExists() == Command.IfExists.SKIP;
    }

    static BindingException taken(String name, String noun) {
        return new BindingException(
                "The name " + Identifiers.quote(name) + " is taken by " + (noun.startsWith("i") ? "an " : "a ") + noun);
    }

    private Command namespace(boolean isDatabase, Definition.@Nullable Attachment attachment) {
        List<String> parts = create.name();
        String name = parts.get(parts.size() - 1);
        if (parts.size() > 2) {
            throw new UnsupportedFeatureException("A schema within a schema is not supported");
        } else if (List.of("information_schema", "pg_catalog").contains(Identifiers.fold(name))
                || (isDatabase && Schemas.isBuiltIn(parts) && !name.equalsIgnoreCase(SchemaName.DEFAULT.database()))) {
            throw new BindingException("The name " + Identifiers.quote(name) + " is reserved");
        }
        SchemaName schema = isDatabase
                ? new SchemaName(name, SchemaName.MAIN)
                : new SchemaName(
                        catalog.entries()
                                .requireSchema(
                                        parts.size() == 1 ? List.of() : List.of(parts.get(0), SchemaName.MAIN),
                                        catalog.searchPath())
                                .database(),
                        name);
        Entries entries = catalog.entries();
        if (!isDatabase
                && entries.schema(schema) == null
                && entries.store(new SchemaName(schema.database(), SchemaName.MAIN)) != null) {
            throw new UnsupportedFeatureException(
                    "A schema in a Delta database is not supported: attach another folder");
        } else if (entries.schema(schema) != null) {
            if (create.ifExists() != Command.IfExists.REPLACE) {
                if (create.ifExists() == Command.IfExists.FAIL) {
                    throw taken(name, isDatabase ? "database" : "schema");
                }
                return new Command.Nothing();
            }
            entries = ((Command.ChangeCatalog) new DropBinder(
                                    catalog,
                                    new Definition.Drop(
                                            isDatabase ? Definition.Subject.DATABASE : Definition.Subject.SCHEMA,
                                            List.of(parts),
                                            false,
                                            isDatabase))
                            .bind())
                    .entries();
        }
        return new Command.ChangeCatalog(entries.with(new CatalogEntry.Namespace(
                schema, attachment == null ? null : catalog.attach(attachment.path(), name, attachment.isReadOnly()))));
    }

    private Command index(Definition.Index index) {
        CatalogEntry.Table table = catalog.requireTable(index.table(), "index");
        if (table.isDurable()) {
            throw DurableTables.unsupported("An index");
        }
        String name = create.name().get(create.name().size() - 1);
        if (DropBinder.ownerOfIndex(
                        catalog.entries(), new QualifiedName(table.name().home(), name))
                != null) {
            if (create.ifExists() != Command.IfExists.SKIP) {
                throw taken(name, "index");
            }
            return new Command.Nothing();
        }
        TableDefinition old = table.definition();
        List<Unbound> expressions = Lists.map(
                index.expressions(),
                expression -> new Constraints(catalog, builder)
                        .resolve(expression, "an index", old, table.name().name()));
        TableDefinition definition = old.withIndexes(
                Lists.concat(old.indexes(), List.of(new TableDefinition.Index(name, index.unique(), expressions))));
        if (!index.unique()) {
            return put(new CatalogEntry.Table(table.name(), definition, table.rows(), table.isRegistered()));
        }
        Constraints.key(old, Lists.map(expressions, column -> ((Unbound.Name) column).last()), false);
        return new Command.PutTable(
                table.name(),
                definition,
                builder.build(new Relation.Named(table.name().parts())),
                null,
                false);
    }

    /** Its labels are a query's distinct values, in the order in which they come. */
    private DataType enumOf(Relation query) {
        if (builder.build(query).names().size() != 1) {
            throw new BindingException("The query that gives an ENUM its labels must have one column");
        }
        LogicalPlan labels = builder.build(
                Select.of(List.of(new Unbound.Cast(new Unbound.Positional(1), DataType.VARCHAR, false)), query));
        return DataType.enumOf(catalog.run(labels).stream()
                .map(row -> row.get(0))
                .filter(label -> !label.isNull())
                .map(Value::asString)
                .distinct()
                .toList());
    }
}
