package io.firepanda.internal.sql.bind;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.source.ListedRows;
import io.firepanda.internal.plan.build.PlanBuilder;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.catalog.Catalog;
import io.firepanda.internal.sql.catalog.CatalogEntry;
import io.firepanda.internal.sql.catalog.TableDefinition;
import io.firepanda.types.Field;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Resolves a table's defaults and checks when they are declared, so that a mistake shows then, and not at the
 * first INSERT.
 */
record Constraints(Catalog catalog, PlanBuilder builder) {
    /** The definition, with the name of its table taken out of the checks, since that may change. */
    TableDefinition resolve(TableDefinition definition, String table) {
        for (Unbound value : definition.defaults().values()) {
            builder.build(Select.of(List.of(RowExpressions.require(value, "DEFAULT", false)), null));
        }
        definition.sequences().forEach(name -> catalog.require(CatalogEntry.Kind.SEQUENCE, Identifiers.split(name)));
        List<Unbound> checks = Lists.map(definition.checks(), check -> resolve(check, "CHECK", definition, table));
        return definition.withChecks(checks);
    }

    /** An expression of one row of a table. */
    Unbound resolve(Unbound expression, String clause, TableDefinition definition, String table) {
        if (expression.anyMatch(Unbound.Parameter.class::isInstance)) {
            throw new BindingException("A parameter cannot appear in " + clause);
        }
        Unbound bare = renamed(
                RowExpressions.require(expression, clause, false),
                parts -> parts.size() > 1
                                && parts.get(0).equalsIgnoreCase(table)
                                && definition.schema().indexOf(parts.get(1)) >= 0
                        ? parts.subList(1, parts.size())
                        : parts);
        RowExpressions.requireWidth(
                builder.build(Select.of(
                        List.of(bare), RowExpressions.stored(new ListedRows(definition.schema(), List.of())))),
                1);
        return bare;
    }

    /** An expression with each name in it changed, but for those of a lambda's parameters. */
    static Unbound renamed(Unbound expression, UnaryOperator<List<String>> change) {
        if (expression instanceof Unbound.Lambda lambda) {
            return lambda.map(body -> renamed(
                    body,
                    parts -> lambda.parameters().stream().anyMatch(parts.get(0)::equalsIgnoreCase)
                            ? parts
                            : change.apply(parts)));
        }
        return expression instanceof Unbound.Name name
                ? new Unbound.Name(change.apply(name.parts()))
                : expression.map(part -> renamed(part, change));
    }

    /** A key that is added to a table which exists. */
    static TableDefinition.Key key(TableDefinition definition, List<String> names, boolean primary) {
        List<Integer> columns = new Target(definition, "").columns(names);
        for (int column : columns) {
            Field field = definition.schema().field(column);
            if (field.type().isNested()) {
                throw new BindingException("The column " + Identifiers.quote(field.name()) + " is of type "
                        + field.type() + ", and so cannot be in a key");
            }
        }
        return new TableDefinition.Key(columns, primary);
    }
}
