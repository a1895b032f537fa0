package io.firepanda.internal.session;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.ConflictException;
import io.firepanda.errors.FileAccessException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.source.DurableDatabase;
import io.firepanda.internal.core.source.DurableTable;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.exec.Executor;
import io.firepanda.internal.io.FileFormats;
import io.firepanda.internal.io.format.Options;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.SetOpKind;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.build.PlanBuilder;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.catalog.CatalogEntry;
import io.firepanda.internal.sql.catalog.QualifiedName;
import io.firepanda.internal.sql.catalog.TableDefinition;
import io.firepanda.internal.sql.command.Command;
import io.firepanda.internal.storage.Table;
import io.firepanda.types.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Carries out the commands that change a durable table. Rows stream into its files, unless a statement has to collect them first. */
record DurableWriter(Operation operation) {
    private static final Set<String> COPY_OPTIONS = Set.of("append", "overwrite", "partition_by");

    /** A version, and the number of rows that were added to make it. */
    private record Appended(DurableTable version, long rows) {}

    Outcome put(Command.PutDurable put) {
        DurableTable old = forWriting(put.name());
        LogicalPlan plan = put.plan();
        DurableTable next = put.keepsRows()
                ? old.extend(put.layout(), operation.context())
                : old.replace(put.layout(), operation.context());
        Appended filled = plan == null
                ? new Appended(next, 0)
                : append(next, plan, put.layout().schema().names());
        stage(put.name(), filled.version);
        return new Outcome(null, put.countsRows() ? filled.rows : 0);
    }

    /** An INSERT that returns nothing. */
    Outcome insert(Command.Write write) {
        DurableTable table = forWriting(write.table().name());
        Appended next = append(table, write.plan(), table.layout().schema().names());
        stage(write.table().name(), next.version);
        return new Outcome(null, next.rows);
    }

    /** Applies collected rows, by their action. An update is a deletion and an insertion. */
    void apply(Command.Write write, Map<Command.Action, Table> parts) {
        DurableTable table = forWriting(write.table().name());
        LongStream.Builder ids = LongStream.builder();
        parts.forEach((action, rows) -> {
            if (action != Command.Action.INSERT) {
                rows.forEachBatch(
                        0,
                        batch -> Arrays.stream(
                                        batch.column(write.columns().size())
                                                .asLongs()
                                                .values(),
                                        0,
                                        batch.size())
                                .forEach(ids));
            }
        });
        table = table.delete(ids.build(), operation.context());
        List<Relation> added = Stream.of(Command.Action.UPDATE, Command.Action.INSERT)
                .map(parts::get)
                .filter(Objects::nonNull)
                .<Relation>map(rows -> Select.of(
                        IntStream.rangeClosed(1, write.columns().size())
                                .<Unbound>mapToObj(Unbound.Positional::new)
                                .toList(),
                        new Relation.Stored(new Source.Stored(rows, null))))
                .toList();
        if (!added.isEmpty()) {
            Relation all = added.size() == 1
                    ? added.get(0)
                    : new Relation.SetOp(SetOpKind.UNION, true, false, added, List.of());
            table = append(
                            table,
                            new PlanBuilder(operation.catalog(), List.of()).build(all),
                            table.layout().schema().names())
                    .version;
        }
        stage(write.table().name(), table);
    }

    Outcome compact(CatalogEntry.Table table) {
        stage(table.name(), forWriting(table.name()).compact(operation.context()));
        return Outcome.NOTHING;
    }

    /** The count is that of the files that were deleted. */
    Outcome vacuum(Command.Vacuum vacuum) {
        operation.catalog().durables().requireNoTransaction("VACUUM");
        return new Outcome(null, forWriting(vacuum.table().name()).vacuum(vacuum.retention(), operation.context()));
    }

    Outcome drop(CatalogEntry.Table table) {
        operation.catalog().durables().requireNoTransaction("DROP TABLE");
        forWriting(table.name()).drop(operation.context());
        return Outcome.NOTHING;
    }

    /** Writes a plan's rows to the table in a folder, and gives their number. Like any COPY, it is no part of a transaction. */
    long copy(LogicalPlan plan, FileReference target) {
        Options options = new Options(target.options());
        options.requireKnown(COPY_OPTIONS, "writing a Delta table");
        if (options.flag("append", false) && options.flag("overwrite", false)) {
            throw new BindingException("Give only one of the options append and overwrite");
        }
        FileReference folder = new FileReference(target.format(), target.paths(), Map.of(), target.fileSystem());
        CommitRetries retries = new CommitRetries(operation.context());
        while (true) {
            try (DurableTable table = FileFormats.tables().open(folder, new UnionWidening(), operation.context())) {
                Appended next = append(
                        prepare(table, plan.schema(), options, target.paths().get(0)), plan, plan.names());
                next.version.commit(false, operation.context());
                return next.rows;
            } catch (ConflictException conflict) {
                retries.pauseAfter(conflict);
            }
        }
    }

    private DurableTable prepare(DurableTable table, Schema schema, Options options, String path) {
        TableDefinition columns = TableDefinition.of(schema);
        List<String> keys = options.has("partition_by") || !table.exists()
                ? options.list("partition_by")
                : table.layout().partitionBy();
        if (!table.exists() || options.flag("overwrite", false)) {
            return table.replace(
                    new DurableTable.Layout(schema, Set.of(), columns.namesOf(Lists.map(keys, columns::column))),
                    operation.context());
        } else if (!options.flag("append", false)) {
            throw new FileAccessException(
                    "Cannot write " + path + ": it is a Delta table already. Give the option append or overwrite");
        } else if (!Lists.map(keys, Identifiers::fold)
                .equals(Lists.map(table.layout().partitionBy(), Identifiers::fold))) {
            throw new BindingException("The table " + path + " is partitioned by "
                    + table.layout().partitionBy() + ", and not by " + keys);
        }
        return table;
    }

    /** Adds a plan's rows, whose columns go to those of these names. */
    private Appended append(DurableTable table, LogicalPlan plan, List<String> names) {
        Schema given = new LogicalPlan(plan.arena(), plan.root(), names).schema();
        List<Integer> keys = table.layout().partitionBy().stream()
                .map(given::indexOf)
                .filter(key -> key >= 0)
                .toList();
        LogicalPlan optimized = operation.prepare(Operation.sorted(plan, keys));
        return operation.context().inTurn(() -> {
            long[] rows = {0};
            DurableTable version = table.append(
                    given,
                    sink -> {
                        rows[0] = Executor.stream(optimized, operation.context(), sink::write);
                        sink.commit();
                    },
                    operation.context());
            return new Appended(version, rows[0]);
        });
    }

    private DurableTable forWriting(QualifiedName name) {
        operation.catalog().forWriting();
        return operation.catalog().durables().open(store(name), name.name());
    }

    private void stage(QualifiedName name, DurableTable version) {
        operation.catalog().durables().put(store(name), version);
    }

    private DurableDatabase store(QualifiedName name) {
        return requireNonNull(operation.catalog().entries().store(name.home()));
    }
}
