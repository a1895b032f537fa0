package io.firepanda.internal.sql.bind;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.command.Command;
import io.firepanda.internal.sql.parse.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Binds ON CONFLICT, as a query of each proposed row beside the row that it conflicts with. */
final class UpsertBinder {
    private static final String EXCLUDED = "excluded";

    private final Target target;
    private final Write.OnConflict clause;
    private final List<Integer> keys;
    private final Map<Integer, Unbound> values;

    /**
     * @param given the columns that the INSERT gives values
     */
    UpsertBinder(Target target, Write.OnConflict clause, List<Integer> given) {
        this.target = target;
        this.clause = clause;
        List<Set<Integer>> all = Lists.map(target.definition().allKeys(), key -> Set.copyOf(key.columns()));
        Set<Integer> named = Set.copyOf(Lists.map(clause.key(), target.definition()::column));
        this.keys = IntStream.range(0, all.size())
                .filter(key -> all.indexOf(all.get(key)) == key && (named.isEmpty() || named.equals(all.get(key))))
                .boxed()
                .toList();
        List<Unbound.Aliased> assignments = clause.assignments();
        if (keys.isEmpty()) {
            throw new BindingException(
                    named.isEmpty()
                            ? "ON CONFLICT needs a PRIMARY KEY or a UNIQUE constraint, and the table has none"
                            : "No PRIMARY KEY or UNIQUE constraint has just the columns " + clause.key());
        } else if (assignments != null && keys.size() > 1) {
            throw new BindingException(
                    "The table has several keys, so the statement must name one, as in ON CONFLICT (id) DO UPDATE");
        }
        List<Integer> replaced = given.stream()
                .filter(column -> !all.get(keys.get(0)).contains(column))
                .toList();
        this.values = assignments == null
                ? Map.of()
                : assignments.isEmpty()
                        ? target.assign(replaced, Lists.map(replaced, this::proposed))
                        : target.assign(Lists.map(
                                assignments,
                                assignment -> new Unbound.Aliased(
                                        RowExpressions.require(assignment.input(), "DO UPDATE", false),
                                        assignment.name())));
    }

    List<Integer> keys() {
        return keys;
    }

    Set<Integer> assigned() {
        return values.keySet();
    }

    private Unbound proposed(int column) {
        return new Unbound.Positional(target.width() + column + 1);
    }

    /** See {@link Command.Upsert#resolution}. */
    Relation resolution(TableSource pairs) {
        int width = target.width();
        Unbound excluded = Unbound.call(
                "struct_pack",
                Lists.map(
                        target.allColumns(),
                        column -> new Unbound.Aliased(
                                proposed(column), target.names().get(column))));
        List<String> hidden = IntStream.range(0, width)
                .mapToObj(column -> Relation.Numbered.ROW_ID + column)
                .toList();
        Relation from = target.asTable(
                pairs,
                Lists.concat(hidden, List.of(Relation.Numbered.ROW_ID, EXCLUDED)),
                Lists.concat(RowExpressions.positions(width, 2 * width + 1), List.of(excluded)));
        Unbound isNew = new Unbound.IsNull(Target.ROW_ID, false);
        List<Unbound> items = new ArrayList<>();
        for (int column = 0; column < width; column++) {
            items.add(new Unbound.Case(
                    List.of(isNew, proposed(column), values.getOrDefault(column, target.current(column)))));
        }
        items.add(Target.ROW_ID);
        items.add(new Unbound.Case(List.of(
                isNew, Unbound.text(Command.Action.INSERT.name()), Unbound.text(Command.Action.UPDATE.name()))));
        Unbound where = clause.where() == null
                ? null
                : new Unbound.Or(
                        List.of(isNew, RowExpressions.require(clause.where(), "the WHERE of ON CONFLICT", false)));
        return Select.of(items, from).withWhere(clause.assignments() == null ? isNew : where);
    }
}
