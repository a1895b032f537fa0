package io.firepanda.internal.sql.bind;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.plan.build.ColumnNames;
import io.firepanda.internal.plan.build.PlanBuilder;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.catalog.TableDefinition;
import io.firepanda.internal.sql.command.Command;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The table that a statement writes, under the name that the statement gives it. */
record Target(TableDefinition definition, String alias, List<String> names) {
    /** The id of the row that is updated or deleted. */
    static final Unbound ROW_ID = Unbound.name(Relation.Numbered.ROW_ID);

    Target(TableDefinition definition, String alias) {
        this(definition, alias, ColumnNames.unique(definition.schema().names()));
    }

    int width() {
        return names.size();
    }

    List<Integer> allColumns() {
        return IntStream.range(0, width()).boxed().toList();
    }

    /** The positions of some columns, none of them twice; all if there are no names. */
    List<Integer> columns(List<String> wanted) {
        Set<Integer> columns = new LinkedHashSet<>();
        for (String name : wanted) {
            if (!columns.add(definition.column(name))) {
                throw new BindingException("The statement names the column " + Identifiers.quote(name) + " twice");
            }
        }
        return wanted.isEmpty() ? allColumns() : List.copyOf(columns);
    }

    /** The value that a row has now. */
    Unbound current(int column) {
        return Unbound.name(alias, names.get(column));
    }

    /** A value, or for DEFAULT the column's, as the column's type. */
    Unbound cast(Unbound value, int column) {
        return new Unbound.Cast(
                value instanceof Unbound.Default
                        ? definition.defaults().getOrDefault(column, RowExpressions.NULL)
                        : value,
                definition.schema().field(column).type(),
                false);
    }

    /** Each value as its column's type. */
    Map<Integer, Unbound> assign(List<Integer> columns, List<Unbound> values) {
        if (values.size() != columns.size()) {
            throw new BindingException(
                    "The statement gives " + values.size() + " values for " + columns.size() + " columns");
        }
        Map<Integer, Unbound> assigned = new TreeMap<>();
        for (int index = 0; index < columns.size(); index++) {
            assigned.put(columns.get(index), cast(values.get(index), columns.get(index)));
        }
        return assigned;
    }

    Map<Integer, Unbound> assign(List<Unbound.Aliased> assignments) {
        return assignments.isEmpty()
                ? Map.of()
                : assign(
                        columns(Lists.map(assignments, Unbound.Aliased::name)),
                        Lists.map(assignments, assignment -> RowExpressions.require(assignment.input(), "SET", true)));
    }

    /** A new row, with the default of each column that has no value. */
    List<Unbound> filled(Map<Integer, Unbound> values) {
        return Lists.map(
                allColumns(),
                column -> values.containsKey(column) ? values.get(column) : cast(new Unbound.Default(), column));
    }

    /** The first columns of some rows, as the table. */
    Relation asTable(TableSource rows, List<String> moreNames, List<Unbound> more) {
        return new Relation.Alias(
                Select.of(Lists.concat(RowExpressions.positions(0, width()), more), RowExpressions.stored(rows)),
                alias,
                Lists.concat(names, moreNames));
    }

    /** See {@link Command.Write#violations}. */
    Command.@Nullable QueryOfRows violations(PlanBuilder builder) {
        List<Unbound> arms = new ArrayList<>();
        for (Unbound check : definition.checks()) {
            arms.addAll(List.of(new Unbound.Not(check), new Unbound.Literal(Value.integer(arms.size() / 2))));
        }
        Unbound failed = new Unbound.Case(Lists.concat(arms, List.of(RowExpressions.NULL)));
        return arms.isEmpty()
                ? null
                : rows -> builder.build(new Relation.Limit(
                        Select.all(Select.of(List.of(failed), asTable(rows, List.of(), List.of())))
                                .withWhere(new Unbound.IsNull(new Unbound.Positional(1), true)),
                        new Unbound.Literal(Value.integer(1)),
                        false,
                        null));
    }
}
