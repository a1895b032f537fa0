package io.firepanda.internal.session;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.build.PlanBuilder;
import io.firepanda.internal.plan.unbound.Ordering;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.command.Command;
import io.firepanda.internal.storage.ChunkWriter;
import io.firepanda.internal.storage.RowIds;
import io.firepanda.internal.storage.Table;
import io.firepanda.internal.storage.TableEdit;
import io.firepanda.internal.storage.TableVersion;
import io.firepanda.internal.transaction.CatalogTransaction;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Carries out a {@link Command.Write}: collects its rows, checks them, and gives the transaction the table's next
 * version.
 */
final class TableWriter implements AutoCloseable {
    private final Operation operation;
    private final Command.Write write;

    private final ConstraintChecks checks;
    private final int idColumn;
    private final List<Table> held = new ArrayList<>();

    TableWriter(Operation operation, Command.Write write) {
        this.operation = operation;
        this.write = write;

        this.checks = new ConstraintChecks(
                operation, write.table().name().name(), write.table().definition());
        this.idColumn = write.columns().size();
    }

    private TableVersion version() {
        return (TableVersion) write.table().rows();
    }

    Outcome run() {
        if (write.table().isDurable() && write.action() == Command.Action.INSERT && write.returning() == null) {
            return new DurableWriter(operation).insert(write);
        }
        CatalogTransaction transaction = operation.catalog().forWriting();
        Table rows = rows();
        Command.Returning returning = write.returning();
        Table returned = returning == null ? null : collect(returning.query().over(rows));
        if (rows.rowCount() > 0 && write.table().isDurable()) {
            new DurableWriter(operation).apply(write, parts(rows));
        } else if (rows.rowCount() > 0) {
            try (TableEdit edit = new TableEdit(version(), operation.context())) {
                apply(rows, edit);
                TableVersion next = checks.finish(edit);
                try {
                    transaction.put(write.table().withRows(next), edit.touched());
                } finally {
                    next.release();
                }
            }
        }
        return new Outcome(returned == null ? null : returned.retain(), rows.rowCount());
    }

    private Table rows() {
        Table rows = collect(write.plan());
        Command.Upsert upsert = write.upsert();
        if (upsert != null) {
            return collect(upsert.resolution()
                    .over(hold(new Conflicts(version(), write.table().definition(), upsert.keys(), operation.context())
                            .pair(rows))));
        }
        return write.action() == Command.Action.UPDATE || write.action() == Command.Action.DELETE ? byId(rows) : rows;
    }

    private Map<Command.Action, Table> parts(Table rows) {
        return write.action() != null ? Map.of(write.action(), rows) : split(rows);
    }

    private void apply(Table rows, TableEdit edit) {
        Map<Command.Action, Table> parts = parts(rows);
        for (Command.Action action : List.of(Command.Action.DELETE, Command.Action.UPDATE, Command.Action.INSERT)) {
            Table part = parts.get(action);
            if (part != null && action != Command.Action.DELETE) {
                checks.checkRows(part, write.columns(), write.violations());
            }
            if (part != null) {
                switch (action) {
                    case DELETE -> edit.delete(part, idColumn);
                    case UPDATE ->
                        edit.update(
                                part,
                                idColumn,
                                write.assigned().stream()
                                        .collect(Collectors.toMap(column -> column, write.columns()::indexOf)));
                    case INSERT -> edit.append(part);
                }
            }
        }
    }

    /** The rows of each action that has any. */
    private Map<Command.Action, Table> split(Table rows) {
        Map<Command.Action, Table> parts = new EnumMap<>(Command.Action.class);
        RowIds seen = new RowIds();
        for (Command.Action action : Command.Action.values()) {
            Table part = select(rows, action, seen);
            if (part.rowCount() > 0) {
                parts.put(action, action == Command.Action.INSERT ? part : byId(part));
            }
        }
        return parts;
    }

    private Table select(Table rows, Command.Action action, RowIds seen) {
        Vector name = Value.varchar(action.name()).toVector();
        SelectedBatch selected = new SelectedBatch(rows.schema().types());
        try (ChunkWriter writer =
                new ChunkWriter(rows.schema().types(), operation.context().memory())) {
            rows.forEachBatch(0, batch -> {
                operation.context().checkCancelled();
                Vector actions = batch.column(idColumn + 1);
                int[] chosen = IntStream.range(0, batch.size())
                        .filter(row -> actions.compare(row, name, 0) == 0)
                        .toArray();
                long[] ids = batch.column(idColumn).asLongs().values();
                if (action != Command.Action.INSERT && !IntStream.of(chosen).allMatch(row -> seen.add(ids[row]))) {
                    throw new DataException(
                            "MERGE cannot change a row twice, and one matches several rows of the source");
                }
                writer.write(selected.select(batch, chosen, chosen.length));
            });
            return hold(new Table(rows.schema(), writer.takeChunks()));
        }
    }

    /** One row for each id, in their order. A scan gives them so; after a join they are sorted. */
    private Table byId(Table rows) {
        long[] last = {-1};
        rows.forEachBatch(
                0, batch -> last[0] = lastIfRising(batch.column(idColumn).asLongs(), last[0]));
        Unbound id = new Unbound.Positional(idColumn + 1);
        return last[0] < Long.MAX_VALUE
                ? rows
                : collect(new PlanBuilder(operation.catalog(), List.of())
                        .build(Select.all(new Relation.Stored(new Source.Stored(rows, null)))
                                .withDistinctOn(List.of(id))
                                .withOrder(List.of(Ordering.ascending(id)))));
    }

    /** The last id if each is above the one before it, and otherwise the greatest number. */
    private static long lastIfRising(LongVector ids, long previous) {
        long last = previous;
        for (int row = 0; row < ids.size(); row++) {
            if (ids.values()[row] <= last) {
                return Long.MAX_VALUE;
            }
            last = ids.values()[row];
        }
        return last;
    }

    private Table collect(LogicalPlan plan) {
        return hold(operation.collect(plan));
    }

    private Table hold(Table table) {
        held.add(table);
        return table;
    }

    @Override
    public void close() {
        held.forEach(Table::release);
    }
}
