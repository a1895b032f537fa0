package io.firepanda.internal.sql.bind;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.source.DurableTable;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.build.PlanBuilder;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.catalog.Catalog;
import io.firepanda.internal.sql.catalog.CatalogEntry;
import io.firepanda.internal.sql.catalog.Entries;
import io.firepanda.internal.sql.catalog.QualifiedName;
import io.firepanda.internal.sql.catalog.TableDefinition;
import io.firepanda.internal.sql.command.Command;
import io.firepanda.internal.sql.parse.Definition;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Binds ALTER. A change of columns is a query of the old table, whose result shares the columns that stay. */
final class AlterBinder {
    private final Catalog catalog;
    private final PlanBuilder builder;
    private final CatalogEntry.Table table;
    private final TableDefinition old;

    /** The new table's columns, over the old one. */
    private final List<Unbound> items;

    private AlterBinder(Catalog catalog, PlanBuilder builder, CatalogEntry.Table table) {
        this.catalog = catalog;
        this.builder = builder;
        this.table = table;
        this.old = table.definition();
        this.items = new ArrayList<>(RowExpressions.positions(0, old.schema().size()));
    }

    static Command bind(Catalog catalog, PlanBuilder builder, Definition.Alter alter) {
        if (alter.ifExists() && catalog.find(CatalogEntry.Kind.RELATION, alter.name()) == null) {
            return new Command.Nothing();
        } else if (!(alter.alteration() instanceof Definition.Rename rename)) {
            return new AlterBinder(catalog, builder, catalog.requireTable(alter.name(), "ALTER but RENAME TO"))
                    .bind(alter.alteration());
        } else {
            CatalogEntry.Tabular entry =
                    (CatalogEntry.Tabular) catalog.require(CatalogEntry.Kind.RELATION, alter.name());
            QualifiedName name = new QualifiedName(entry.name().home(), rename.name());
            Entries others = catalog.entries().without(List.of(entry));
            CatalogEntry rival = others.get(CatalogEntry.Kind.RELATION, name);
            if (alter.isView() && entry instanceof CatalogEntry.Table) {
                throw new BindingException(
                        Identifiers.quote(entry.name().name()) + " is a table, and so needs ALTER TABLE");
            } else if (entry instanceof CatalogEntry.Table table && table.isDurable()) {
                throw DurableTables.unsupported("RENAME TO");
            } else if (rival != null) {
                throw CreateBinder.taken(rename.name(), rival.noun());
            }
            return new Command.ChangeCatalog(others.with(entry.renamed(name)));
        }
    }

    private Command bind(Definition.Alteration alteration) {
        if (alteration instanceof Definition.AddColumn add) {
            return add.path().size() == 1 ? addColumn(add) : editField(add.path(), add);
        } else if (alteration instanceof Definition.DropColumn drop) {
            return drop.path().size() == 1 ? dropColumn(drop) : editField(drop.path(), drop);
        } else if (alteration instanceof Definition.RenameColumn rename) {
            return rename.path().size() == 1
                    ? renameColumn(old.column(rename.path().get(0)), rename.name())
                    : editField(rename.path(), rename);
        } else if (alteration instanceof Definition.SetType set) {
            return setValue(
                    old.column(set.column()),
                    set.type() == null ? set.using() : new Unbound.Cast(set.using(), set.type(), false));
        } else if (alteration instanceof Definition.SetDefault set) {
            return redefine(old.withDefault(old.column(set.column()), set.value()));
        } else if (alteration instanceof Definition.AddKey key) {
            return rebuild(old.withKey(Constraints.key(old, key.columns(), key.primary())));
        } else if (alteration instanceof Definition.AddCheck check) {
            return rebuild(old.withChecks(Lists.concat(old.checks(), List.of(check.condition()))));
        }
        Definition.SetNotNull set = (Definition.SetNotNull) alteration;
        int column = old.column(set.column());
        if (!set.isRequired() && old.primaryKey().contains(column)) {
            throw dependsOn("The primary key", column);
        }
        return set.isRequired() ? rebuild(old.withNotNull(column, true)) : redefine(old.withNotNull(column, false));
    }

    private TableDefinition resolved(TableDefinition definition) {
        return new Constraints(catalog, builder)
                .resolve(definition, table.name().name());
    }

    /** For a change that any rows satisfy. */
    private Command redefine(TableDefinition definition) {
        if (table.isDurable()) {
            return durable(definition, null);
        }
        return new Command.ChangeCatalog(catalog.entries()
                .with(new CatalogEntry.Table(table.name(), resolved(definition), table.rows(), table.isRegistered())));
    }

    private Command rebuild(TableDefinition written) {
        TableDefinition definition = resolved(written);
        if (table.isDurable()) {
            return durable(definition, rows());
        }
        return new Command.PutTable(
                table.name(),
                definition,
                rows(),
                new Target(definition, table.name().name()).violations(builder),
                false);
    }

    /** Without a plan, the table keeps its files. */
    private Command durable(TableDefinition definition, @Nullable LogicalPlan plan) {
        List<String> keys = ((DurableTable) table.rows()).layout().partitionBy();
        if (keys.stream().anyMatch(key -> definition.schema().indexOf(key) < 0)) {
            throw DurableTables.unsupported("To drop or rename a partition column");
        }
        return new Command.PutDurable(table.name(), DurableTables.layout(definition, keys), plan, plan == null, false);
    }

    private LogicalPlan rows() {
        return RowExpressions.requireWidth(
                builder.build(Select.of(items, new Relation.Named(table.name().parts()))), items.size());
    }

    private Command addColumn(Definition.AddColumn add) {
        TableDefinition added = add.column();
        Field field = added.schema().field(0);
        if (add.ifAbsent() && old.schema().indexOf(field.name()) >= 0) {
            return new Command.Nothing();
        }
        requireFree(field.name(), -1);
        int column = items.size();
        items.addAll(new Target(added, "").filled(Map.of()));
        TableDefinition definition = old.withSchema(
                        new Schema(Lists.concat(old.schema().fields(), List.of(field))))
                .withDefault(column, added.defaults().get(0))
                .withNotNull(column, added.notNull().contains(0))
                .withChecks(Lists.concat(old.checks(), added.checks()));
        for (TableDefinition.Key key : added.keys()) {
            definition = definition.withKey(Constraints.key(definition, List.of(field.name()), key.primary()));
        }
        return table.isDurable() && added.notNull().isEmpty() ? redefine(definition) : rebuild(definition);
    }

    private void requireFree(String name, int own) {
        int column = old.schema().indexOf(name);
        if (column >= 0 && column != own) {
            throw new BindingException("The table already has a column " + Identifiers.quote(name));
        }
    }

    private Command dropColumn(Definition.DropColumn drop) {
        if (drop.ifExists() && old.schema().indexOf(drop.path().get(0)) < 0) {
            return new Command.Nothing();
        }
        int column = old.column(drop.path().get(0));
        if (items.size() == 1) {
            throw new BindingException("The only column of a table cannot be dropped");
        }
        requireUnconstrained(column, 1);
        items.remove(column);
        return rebuild(old.without(column));
    }

    /** Refuses a column of a key or an index, or of a check that reads more than so many columns. */
    private void requireUnconstrained(int column, int toleratedWidth) {
        if (old.allKeys().stream().anyMatch(key -> key.columns().contains(column))) {
            throw dependsOn("A PRIMARY KEY or UNIQUE constraint", column);
        } else if (old.indexes().stream()
                .flatMap(index -> index.expressions().stream())
                .anyMatch(key -> old.columnsOf(key).contains(column))) {
            throw dependsOn("An index", column);
        } else if (old.checks().stream()
                .map(old::columnsOf)
                .anyMatch(read -> read.contains(column) && read.size() > toleratedWidth)) {
            throw dependsOn("A CHECK constraint", column);
        }
    }

    private BindingException dependsOn(String constraint, int column) {
        return new BindingException(constraint + " depends on the column "
                + Identifiers.quote(old.schema().field(column).name()));
    }

    private Command renameColumn(int column, String name) {
        requireFree(name, column);
        Field field = old.schema().field(column);
        UnaryOperator<Unbound> renamed = expression -> Constraints.renamed(
                expression,
                parts -> parts.get(0).equalsIgnoreCase(field.name())
                        ? Lists.concat(List.of(name), parts.subList(1, parts.size()))
                        : parts);
        return rebuild(withField(column, new Field(name, field.type()))
                .withChecks(Lists.map(old.checks(), renamed))
                .withIndexes(Lists.map(
                        old.indexes(),
                        index -> new TableDefinition.Index(
                                index.name(), index.unique(), Lists.map(index.expressions(), renamed)))));
    }

    private TableDefinition withField(int column, Field field) {
        List<Field> fields = new ArrayList<>(old.schema().fields());
        fields.set(column, field);
        return old.withSchema(new Schema(fields));
    }

    private Command setValue(int column, Unbound value) {
        requireUnconstrained(column, 0);
        items.set(column, RowExpressions.require(value, "USING", false));
        return rebuild(withField(
                column,
                new Field(
                        old.schema().field(column).name(),
                        rows().schema().field(column).type())));
    }

    private Command editField(List<String> path, Definition.Alteration alteration) {
        int column = old.column(path.get(0));
        Unbound value = new FieldEdit(alteration)
                .apply(items.get(column), old.schema().field(column).type(), path.subList(1, path.size()));
        return value == null ? new Command.Nothing() : setValue(column, value);
    }
}
