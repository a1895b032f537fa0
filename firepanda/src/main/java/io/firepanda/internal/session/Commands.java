package io.firepanda.internal.session;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.FileSource;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.sql.command.Command;
import io.firepanda.internal.storage.Table;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;

/** Carries out bound statements. */
record Commands(Operation operation) {
    private static final Schema EXPLAIN_SCHEMA =
            Schema.of(new Field("explain_key", DataType.VARCHAR), new Field("explain_value", DataType.VARCHAR));

    Outcome run(Command command) {
        Session session = operation.session();
        if (command instanceof Command.Query query) {
            return new Outcome(operation.collect(query.plan()), 0);
        } else if (command instanceof Command.Explain explain) {
            return explain(explain);
        } else if (command instanceof Command.CreateTable create) {
            return createTable(create);
        } else if (command instanceof Command.Insert insert) {
            return new Outcome(null, new Insertion(operation).insert(insert.table(), operation.collect(insert.plan())));
        } else if (command instanceof Command.CopyTo copy) {
            return new Outcome(null, operation.write(copy.plan(), copy.target()));
        } else if (command instanceof Command.CreateView view) {
            session.names().put(new Names.View(view.name(), view.query(), view.schema(), Set.of()), view.ifExists());
        } else if (command instanceof Command.Drop drop) {
            session.names().drop(drop);
        } else if (command instanceof Command.CreateType create) {
            session.names().create(create);
        } else if (command instanceof Command.DropType drop) {
            session.names().drop(drop);
        } else if (command instanceof Command.SetSetting set) {
            session.configuration()
                    .set(set.name(), set.value().isNull() ? "" : TextFormatter.format(set.value(), ZoneOffset.UTC));
        } else {
            session.configuration().reset(((Command.ResetSetting) command).name());
        }
        return Outcome.NOTHING;
    }

    private Outcome explain(Command.Explain explain) {
        String text = new Explanation(operation).text(explain.plan(), explain.analyze(), explain.options());
        Vector[] row = {
            Value.varchar(explain.analyze() ? "analyzed_plan" : "plan").toVector(),
            Value.varchar(text).toVector()
        };
        return new Outcome(Table.of(EXPLAIN_SCHEMA, row, 1, operation.context().memory()), 0);
    }

    private Outcome createTable(Command.CreateTable create) {
        Names names = operation.session().names();
        if (create.ifExists() == Command.IfExists.SKIP && names.find(create.name()) != null) {
            return Outcome.NOTHING;
        }
        Schema schema = create.definition().schema();
        LogicalPlan plan = create.plan();
        Table table = plan == null
                ? new Table(schema, List.of())
                : operation.collect(new LogicalPlan(plan.arena(), plan.root(), schema.names()));
        try {
            if (plan != null && loadsFiles(plan)) {
                table.gatherStatistics(operation.context());
            }
        } catch (RuntimeException | Error e) {
            table.release();
            throw e;
        }
        names.put(new Names.Frame(create.name(), table, create.definition()), create.ifExists());
        return new Outcome(null, table.rowCount());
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
