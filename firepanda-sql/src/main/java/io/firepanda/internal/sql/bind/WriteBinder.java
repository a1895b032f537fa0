package io.firepanda.internal.sql.bind;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.source.ListedRows;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.build.PlanBuilder;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.catalog.Catalog;
import io.firepanda.internal.sql.catalog.CatalogEntry;
import io.firepanda.internal.sql.command.Command;
import io.firepanda.internal.sql.parse.Write;
import io.firepanda.types.DataType;
import io.firepanda.types.Schema;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds a statement that changes rows, as a query of those rows. */
public final class WriteBinder {
    /** The column of RETURNING that tells what MERGE did to a row. */
    private static final String MERGE_ACTION = "merge_action";

    private final Catalog catalog;
    private final PlanBuilder builder;
    private final Write write;
    private final CatalogEntry.Table table;
    private final Target target;

    public WriteBinder(Catalog catalog, PlanBuilder builder, Write write) {
        this.catalog = catalog;
        this.builder = builder;
        this.write = write;
        this.table = catalog.requireTable(write.table(), write.change() instanceof Write.Insert ? "INSERT" : "changes");
        this.target = new Target(table.definition(), write.alias());
    }

    public Command.Write bind() {
        InsertBinder inserts = new InsertBinder(target, this::build);
        if (write.change() instanceof Write.Insert insert) {
            InsertBinder.Rows rows = inserts.rows(insert);
            return insert.onConflict() == null ? insertion(rows.query()) : upsert(rows, insert.onConflict());
        } else if (write.change() instanceof Write.Copy copy) {
            return insertion(inserts.rows(new CopyBinder(builder).insertion(copy, target, catalog))
                    .query());
        } else if (write.change() instanceof Write.Merge merge) {
            MergeBinder binder = new MergeBinder(target, numbered(), merge, this::build);
            return command(
                    null,
                    RowExpressions.requireWidth(build(binder.rows()), target.width() + 2),
                    null,
                    target.allColumns(),
                    binder.assigned());
        }
        return update((Write.Update) write.change());
    }

    /**
     * For an INSERT of one row that can be run for many sets of parameters at once, the type that each parameter is cast to. For any
     * other statement, null.
     */
    public @Nullable List<DataType> batchTypes(int parameters) {
        return write.change() instanceof Write.Insert insert
                ? new InsertBinder(target, this::build).batchTypes(insert, parameters)
                : null;
    }

    /**
     * Such an INSERT for each of some rows, in which one of a few columns has the value of each parameter, and the
     * others NULL.
     */
    public Command.Write bindBatch(TableSource rows, List<List<Integer>> columnsOfParameters) {
        return insertion(
                new InsertBinder(target, this::build).batch((Write.Insert) write.change(), rows, columnsOfParameters));
    }

    private LogicalPlan build(Relation query) {
        return builder.build(write.ctes().isEmpty() ? query : new Relation.With(write.ctes(), query));
    }

    private Relation numbered() {
        return new Relation.Numbered(
                requireNonNull(catalog.numberedTable(table.name().parts())),
                target.alias(),
                table.name().home().parts());
    }

    private Command.Write insertion(Relation rows) {
        return command(Command.Action.INSERT, build(rows), null, target.allColumns(), Set.of());
    }

    private Command.Write upsert(InsertBinder.Rows rows, Write.OnConflict clause) {
        UpsertBinder binder = new UpsertBinder(target, clause, rows.columns());
        return command(
                null,
                build(rows.query()),
                new Command.Upsert(
                        binder.keys(),
                        pairs -> RowExpressions.requireWidth(build(binder.resolution(pairs)), target.width() + 2)),
                target.allColumns(),
                binder.assigned());
    }

    private Command.Write update(Write.Update update) {
        Map<Integer, Unbound> values = target.assign(update.assignments());
        boolean isWhole = !write.returning().isEmpty()
                || (!values.isEmpty()
                        && (table.isDurable() || !table.definition().checks().isEmpty()));
        List<Integer> columns = isWhole ? target.allColumns() : List.copyOf(values.keySet());
        List<Unbound> items = Lists.concat(
                Lists.map(columns, column -> values.getOrDefault(column, target.current(column))),
                List.of(Target.ROW_ID));
        Relation from = update.others() == null
                ? numbered()
                : new Relation.Join(JoinKind.INNER, numbered(), update.others(), new Relation.Match.Cross());
        return command(
                values.isEmpty() ? Command.Action.DELETE : Command.Action.UPDATE,
                RowExpressions.requireWidth(build(Select.of(items, from).withWhere(update.where())), items.size()),
                null,
                columns,
                values.keySet());
    }

    private Command.Write command(
            Command.@Nullable Action action,
            LogicalPlan plan,
            Command.@Nullable Upsert upsert,
            List<Integer> columns,
            Set<Integer> assigned) {
        return new Command.Write(
                table,
                action,
                plan,
                upsert,
                columns,
                assigned,
                action == Command.Action.DELETE ? null : target.violations(builder),
                write.returning().isEmpty() ? null : returning(plan.schema()));
    }

    private Command.Returning returning(Schema rows) {
        boolean isMerge = write.change() instanceof Write.Merge
                && table.definition().schema().indexOf(MERGE_ACTION) < 0;
        List<Unbound> items = Lists.map(
                write.returning(),
                item -> isMerge && item instanceof Unbound.Star star
                        ? new Unbound.Star(
                                star.qualifier(),
                                Lists.concat(star.exclude(), List.of(Unbound.name(MERGE_ACTION))),
                                star.replace(),
                                star.rename())
                        : RowExpressions.require(item, "RETURNING", false));
        Command.QueryOfRows query = written -> build(Select.of(
                items,
                isMerge
                        ? target.asTable(
                                written, List.of(MERGE_ACTION), List.of(new Unbound.Positional(target.width() + 2)))
                        : target.asTable(written, List.of(), List.of())));
        return new Command.Returning(query.over(new ListedRows(rows, List.of())).schema(), query);
    }
}
