package io.firepanda.internal.sql.bind;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.build.PlanBuilder;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.command.Catalog;
import io.firepanda.internal.sql.command.Command;
import io.firepanda.internal.sql.command.TableDefinition;
import io.firepanda.internal.sql.parse.Statement;
import io.firepanda.types.DataType;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** Shapes the rows of an INSERT to their table: all its columns, in its order and of its types. */
final class InsertBinder {
    private final PlanBuilder builder;
    private final Statement.Insert insert;
    private final TableDefinition table;

    InsertBinder(Catalog catalog, PlanBuilder builder, Statement.Insert insert) {
        this.builder = builder;
        this.insert = insert;
        String name = insert.table().name();
        Source.Stored stored = catalog.table(name);
        if (stored == null) {
            throw new BindingException(
                    catalog.view(name) != null
                            ? Identifiers.quote(name) + " is a view, and takes no INSERT"
                            : "There is no table named " + Identifiers.quote(name) + "."
                                    + Identifiers.suggestion(name, catalog.names()));
        }
        this.table = Objects.requireNonNullElse(
                catalog.definition(name), TableDefinition.of(stored.data().schema()));
    }

    Command bind() {
        Relation query = insert.query();
        List<Integer> targets;
        if (query instanceof Relation.Values values && values.rows().get(0).isEmpty()) {
            targets = List.of();
        } else if (query instanceof Relation.Values values && !insert.byName()) {
            targets = targets(insert.columns());
            query = new Relation.Values(
                    values.rows().stream().map(row -> castRow(row, targets)).toList());
        } else {
            List<String> names =
                    builder.build(new Relation.With(insert.ctes(), query)).names();
            targets = targets(insert.byName() ? names : insert.columns());
            requireWidth(names.size(), targets);
        }
        int[] sources = new int[table.schema().size()];
        Arrays.fill(sources, -1);
        for (int source = 0; source < targets.size(); source++) {
            sources[targets.get(source)] = source;
        }
        List<Unbound> items = new ArrayList<>();
        for (int column = 0; column < table.schema().size(); column++) {
            int source = sources[column];
            items.add(new Unbound.Aliased(
                    cast(source < 0 ? new Unbound.Default() : new Unbound.Positional(source + 1), column),
                    table.schema().field(column).name()));
        }
        return new Command.Insert(
                insert.table().name(), builder.build(new Relation.With(insert.ctes(), Select.of(items, query))));
    }

    /** The table's column for each of the query's. */
    private List<Integer> targets(List<String> names) {
        Schema schema = table.schema();
        Map<String, Integer> columns = new HashMap<>();
        for (int column = 0; column < schema.size(); column++) {
            columns.putIfAbsent(Identifiers.fold(schema.field(column).name()), column);
        }
        Set<Integer> targets = new LinkedHashSet<>();
        for (String name : names.isEmpty() ? schema.names() : names) {
            int column = columns.getOrDefault(Identifiers.fold(name), -1);
            if (column < 0) {
                throw new BindingException("The table has no column named " + Identifiers.quote(name) + "."
                        + Identifiers.suggestion(name, schema.names()));
            } else if (!targets.add(column)) {
                throw new BindingException("The INSERT names the column " + Identifiers.quote(name) + " twice");
            }
        }
        return List.copyOf(targets);
    }

    /** Each value goes straight to its column's type, without first meeting the other rows' values in a common one. */
    private List<Unbound> castRow(List<Unbound> row, List<Integer> targets) {
        requireWidth(row.size(), targets);
        return IntStream.range(0, row.size())
                .mapToObj(index -> cast(row.get(index), targets.get(index)))
                .toList();
    }

    private Unbound cast(Unbound value, int column) {
        Unbound given = value instanceof Unbound.Default
                ? table.defaults().getOrDefault(column, new Unbound.Literal(Value.nullOf(DataType.NULL)))
                : value;
        return new Unbound.Cast(given, table.schema().field(column).type(), false);
    }

    private static void requireWidth(int width, List<Integer> targets) {
        if (width != targets.size()) {
            throw new BindingException("The INSERT gives " + width + " values for " + targets.size() + " columns");
        }
    }
}
