package io.firepanda.internal.sql.bind;

import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.SetOpKind;
import io.firepanda.internal.plan.build.ColumnNames;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.function.ScalarFunction;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.command.Command;
import io.firepanda.internal.sql.parse.Write;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * Binds MERGE as the UNION ALL of an inner join and two anti joins, so that each clause sees the names of just the rows that it has.
 * In each, a CASE picks the first clause whose condition holds.
 */
final class MergeBinder {
    private static final String SOURCE = "\0source";

    private final Target target;
    private final Relation table;
    private final Write.Merge merge;
    private final Function<Relation, LogicalPlan> builder;
    private final Set<Integer> assigned = new TreeSet<>();

    /** The source as the joins read it. */
    private final Relation.Alias source;

    MergeBinder(Target target, Relation table, Write.Merge merge, Function<Relation, LogicalPlan> builder) {
        this.target = target;
        this.table = table;
        this.merge = merge;
        this.builder = builder;
        Relation written = merge.source();
        String name = written instanceof Relation.Alias alias
                ? alias.name()
                : written instanceof Relation.Named named
                        ? named.name()
                        : written instanceof Relation.TableCall call ? call.function() : "unnamed_subquery";
        this.source = new Relation.Alias(new Relation.Named(List.of(SOURCE)), name, List.of());
    }

    /** The columns that a clause of {@link #rows} overwrites. */
    Set<Integer> assigned() {
        return assigned;
    }

    /** The rows to write. The source is a CTE, which is computed once if it is volatile. */
    Relation rows() {
        Relation read = merge.source() instanceof Relation.Join ? merge.source() : source;
        List<Relation> branches = new ArrayList<>();
        for (Write.Side side : Write.Side.values()) {
            List<Write.When> clauses = merge.clauses().stream()
                    .filter(clause -> clause.side() == side)
                    .toList();
            if (!clauses.isEmpty()) {
                branches.add(branch(
                        clauses,
                        side == Write.Side.SOURCE_ONLY
                                ? new Relation.Join(JoinKind.ANTI, read, table, merge.match())
                                : new Relation.Join(
                                        side == Write.Side.BOTH ? JoinKind.INNER : JoinKind.ANTI,
                                        table,
                                        read,
                                        merge.match())));
            }
        }
        return new Relation.With(
                List.of(new Relation.Cte(SOURCE, List.of(), Select.all(merge.source()), false, false, List.of())),
                branches.size() == 1
                        ? branches.get(0)
                        : new Relation.SetOp(SetOpKind.UNION, true, false, branches, List.of()));
    }

    private Relation branch(List<Write.When> clauses, Relation rows) {
        List<List<Unbound>> results = Lists.map(clauses, this::result);
        List<Unbound> items = new ArrayList<>();
        for (int column = 0; column < target.width() + 2; column++) {
            List<Unbound> arms = new ArrayList<>();
            for (int clause = 0; clause < clauses.size(); clause++) {
                arms.addAll(List.of(
                        clauses.get(clause).condition(), results.get(clause).get(column)));
            }
            arms.add(RowExpressions.NULL);
            DataType type = column < target.width()
                    ? target.definition().schema().field(column).type()
                    : column == target.width() ? DataType.BIGINT : DataType.VARCHAR;
            items.add(new Unbound.Cast(new Unbound.Case(arms), type, false));
        }
        return Select.of(items, rows).withWhere(new Unbound.IsNull(items.get(items.size() - 1), true));
    }

    /** What a clause makes of a row: its columns, its id and its action. */
    private List<Unbound> result(Write.When clause) {
        if (RowExpressions.require(clause.condition(), "WHEN", true)
                .anyMatch(part -> part instanceof Unbound.Call call
                        && FunctionRegistry.builtIn().find(call.function()) instanceof ScalarFunction function
                        && function.isVolatile())) {
            throw new UnsupportedFeatureException(
                    "A volatile function in the condition of a WHEN of MERGE is not supported");
        }
        Command.Action action = clause.action();
        if (action == null) {
            return Lists.concat(
                    Collections.nCopies(target.width() + 1, RowExpressions.NULL),
                    List.of(
                            clause.values() == null
                                    ? RowExpressions.NULL
                                    : Unbound.call(
                                            "error",
                                            new Unbound.Cast(clause.values().get(0), DataType.VARCHAR, false))));
        }
        Map<Integer, Unbound> values = action == Command.Action.DELETE ? Map.of() : values(clause);
        if (action == Command.Action.INSERT) {
            return Lists.concat(target.filled(values), List.of(RowExpressions.NULL, Unbound.text(action.name())));
        }
        assigned.addAll(values.keySet());
        return Lists.concat(
                Lists.map(target.allColumns(), column -> values.getOrDefault(column, target.current(column))),
                List.of(Target.ROW_ID, Unbound.text(action.name())));
    }

    private Map<Integer, Unbound> values(Write.When clause) {
        List<Unbound> values = clause.values();
        if (values != null) {
            return values.isEmpty()
                    ? Map.of()
                    : target.assign(
                            target.columns(clause.columns()),
                            Lists.map(values, value -> RowExpressions.require(value, "MERGE", true)));
        }
        List<String> names =
                ColumnNames.unique(builder.apply(Select.all(merge.source())).names());
        return target.assign(
                target.columns(clause.byName() ? names : clause.columns()),
                Lists.map(
                        names,
                        name -> merge.source() instanceof Relation.Join
                                ? Unbound.name(name)
                                : Unbound.name(source.name(), name)));
    }
}
