package io.firepanda.internal.sql.bind;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.parse.Write;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Shapes the rows of an INSERT to their table: all its columns, in its order and of its types. */
record InsertBinder(Target target, Function<Relation, LogicalPlan> builder) {
    /**
     * @param columns those that the statement gives values
     */
    record Rows(Relation query, List<Integer> columns) {}

    Rows rows(Write.Insert insert) {
        Relation query = insert.query();
        List<Integer> columns;
        if (query instanceof Relation.Values values && !insert.byName()) {
            columns = values.rows().get(0).isEmpty() ? List.of() : target.columns(insert.columns());
            // Each value goes straight to its column's type, without first meeting the other rows' values in a common
            // one.
            return new Rows(
                    new Relation.Values(Lists.map(values.rows(), row -> target.filled(target.assign(columns, row)))),
                    columns);
        }
        List<String> names = builder.apply(query).names();
        columns = target.columns(insert.byName() ? names : insert.columns());
        return new Rows(
                Select.of(target.filled(target.assign(columns, RowExpressions.positions(0, names.size()))), query),
                columns);
    }

    /**
     * See {@link WriteBinder#batchTypes}. Each parameter must be a column's whole value, and no other value may read
     * the table.
     */
    @Nullable
    List<DataType> batchTypes(Write.Insert insert, int parameters) {
        if (!(insert.query() instanceof Relation.Values values)
                || values.rows().size() != 1
                || insert.byName()
                || insert.onConflict() != null) {
            return null;
        }
        List<Unbound> row = values.rows().get(0);
        List<Integer> columns = target.columns(insert.columns());
        Map<Integer, DataType> types = new TreeMap<>();
        for (int index = 0; index < row.size() && row.size() == columns.size(); index++) {
            if (row.get(index) instanceof Unbound.Parameter parameter
                    ? types.put(
                                    parameter.index(),
                                    target.definition()
                                            .schema()
                                            .field(columns.get(index))
                                            .type())
                            != null
                    : row.get(index)
                            .anyMatch(part -> part instanceof Unbound.Parameter
                                    || part instanceof Unbound.Positional
                                    || part.isSubquery())) {
                return null;
            }
        }
        return parameters > 0 && types.size() == parameters ? List.copyOf(types.values()) : null;
    }

    /** See {@link WriteBinder#bindBatch}. */
    Relation batch(Write.Insert insert, TableSource rows, List<List<Integer>> columnsOfParameters) {
        List<Unbound> row =
                new ArrayList<>(((Relation.Values) insert.query()).rows().get(0));
        List<Integer> columns = target.columns(insert.columns());
        for (int index = 0; index < row.size(); index++) {
            int column = columns.get(index);
            row.set(
                    index,
                    row.get(index) instanceof Unbound.Parameter parameter
                            ? Unbound.call(
                                    "coalesce",
                                    Lists.map(
                                            columnsOfParameters.get(parameter.index()),
                                            source -> target.cast(new Unbound.Positional(source + 1), column)))
                            : RowExpressions.require(row.get(index), "VALUES", false));
        }
        return Select.of(target.filled(target.assign(columns, row)), RowExpressions.stored(rows));
    }
}
