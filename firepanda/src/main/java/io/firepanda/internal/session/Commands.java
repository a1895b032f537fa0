package io.firepanda.internal.session;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.FileSource;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.sql.catalog.CatalogEntry;
import io.firepanda.internal.sql.command.Command;
import io.firepanda.internal.storage.Table;
import io.firepanda.internal.storage.TableEdit;
import io.firepanda.internal.storage.TableVersion;
import io.firepanda.internal.transaction.CatalogTransaction;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;

/** Carries out bound statements. */
record Commands(Operation operation) {
    static final Schema EXPLAIN_SCHEMA =
            Schema.of(new Field("explain_key", DataType.VARCHAR), new Field("explain_value", DataType.VARCHAR));

    Outcome run(Command command) {
        if (command instanceof Command.Query query) {
            return new Outcome(operation.collect(query.plan()), 0);
        } else if (command instanceof Command.Explain explain) {
            return explain(explain);
        } else if (command instanceof Command.CopyTo copy) {
            return new Outcome(null, operation.write(copy.plan(), copy.target()));
        } else if (command instanceof Command.PutTable put) {
            return putTable(put);
        } else if (command instanceof Command.PutDurable put) {
            return new DurableWriter(operation).put(put);
        } else if (command instanceof Command.Compact compact) {
            return new DurableWriter(operation).compact(compact.table());
        } else if (command instanceof Command.Vacuum vacuum) {
            return new DurableWriter(operation).vacuum(vacuum);
        } else if (command instanceof Command.DropDurable drop) {
            return new DurableWriter(operation).drop(drop.table());
        } else if (command instanceof Command.Write write) {
            try (TableWriter writer = new TableWriter(operation, write)) {
                return writer.run();
            }
        } else if (command instanceof Command.ChangeCatalog change) {
            operation.catalog().forWriting().put(change.entries());
        } else {
            control((Command.Control) command, operation.client());
        }
        return Outcome.NOTHING;
    }

    private void control(Command.Control command, Client client) {
        if (command instanceof Command.Begin begin) {
            client.begin(begin.isReadOnly());
        } else if (command instanceof Command.End end) {
            if (!client.end(client.transaction(), end.commits()) && client.isAutoCommit()) {
                throw new BindingException(
                        "There is no open transaction to " + (end.commits() ? "commit" : "roll back"));
            }
        } else if (command instanceof Command.Use use) {
            client.use(use.path());
        } else if (command instanceof Command.SetVariable set) {
            client.variables().compute(set.name(), (name, old) -> set.value());
        } else if (command instanceof Command.Prepare prepare) {
            client.prepared().compute(prepare.name(), (name, old) -> prepare.text());
        } else if (command instanceof Command.SetSetting set) {
            Value value = set.value();
            if (value == null) {
                operation.session().configuration().reset(set.name());
            } else {
                operation
                        .session()
                        .configuration()
                        .set(set.name(), value.isNull() ? "" : TextFormatter.format(value, ZoneOffset.UTC));
            }
        }
    }

    private Outcome explain(Command.Explain explain) {
        String text = new Explanation(operation).text(explain.plan(), explain.analyze(), explain.options());
        Vector[] row = {
            Value.varchar(explain.analyze() ? "analyzed_plan" : "plan").toVector(),
            Value.varchar(text).toVector()
        };
        return new Outcome(Table.of(EXPLAIN_SCHEMA, row, 1, operation.context().memory()), 0);
    }

    private Outcome putTable(Command.PutTable put) {
        CatalogTransaction transaction = operation.catalog().forWriting();
        Schema schema = put.definition().schema();
        LogicalPlan plan = put.plan();
        Table table = plan == null
                ? new Table(schema, List.of())
                : operation.collect(new LogicalPlan(plan.arena(), plan.root(), schema.names()));
        TableVersion rows = TableVersion.of(table, operation.context().memory());
        try (TableEdit edit = new TableEdit(rows, operation.context())) {
            if (plan != null && loadsFiles(plan)) {
                table.gatherStatistics(operation.context());
            }
            ConstraintChecks checks = new ConstraintChecks(operation, put.name().name(), put.definition());
            checks.checkRows(table, IntStream.range(0, schema.size()).boxed().toList(), put.violations());
            TableVersion indexed = put.definition().allKeys().isEmpty() ? rows.retain() : checks.finish(edit);
            try {
                transaction.put(transaction
                        .entries()
                        .with(new CatalogEntry.Table(put.name(), put.definition(), indexed, false)));
            } finally {
                indexed.release();
            }
            return new Outcome(null, put.countsRows() ? table.rowCount() : 0);
        } finally {
            rows.release();
            table.release();
        }
    }

    /**
     * A table that is loaded from files is there to be queried. One that is derived from others is often read just
     * once.
     */
    private static boolean loadsFiles(LogicalPlan plan) {
        PlanNode node = plan.arena().node(plan.root());
        while (node instanceof PlanNode.Projection || node instanceof PlanNode.Filter) {
            node = plan.arena().node(node.inputs().get(0));
        }
        return node instanceof PlanNode.Get get
                && get.source() instanceof Source.Stored stored
                && stored.data() instanceof FileSource;
    }
}
