package io.firepanda.internal.session;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.exec.Executor;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SetOpKind;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.storage.Splicing;
import io.firepanda.internal.storage.Table;
import io.firepanda.internal.storage.TableVersion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a table of an optimized plan's rows. Columns and chunks that the plan passes on unchanged are shared with
 * the tables that it reads.
 */
record Materialization(LogicalPlan plan, QueryContext context) {
    private static final int COMPUTED = -1;

    /** All rows of a table, in order. For each column of a node it has the table's column, or {@link #COMPUTED}. */
    private record Origin(Table table, int[] columns) {
        boolean isWhole() {
            return IntStream.of(columns).noneMatch(column -> column == COMPUTED);
        }
    }

    /** The table, of which the caller holds the one reference. */
    Table run() {
        Origin origin = origin(plan.root());
        if (origin != null && IntStream.of(origin.columns).anyMatch(column -> column != COMPUTED)) {
            return share(origin);
        }
        if (plan.arena().node(plan.root()) instanceof PlanNode.SetOp union
                && union.kind() == SetOpKind.UNION
                && union.all()) {
            List<Origin> branches = union.inputs().stream()
                    .map(this::origin)
                    .filter(branch -> branch != null && branch.isWhole())
                    .toList();
            if (branches.size() == union.inputs().size()) {
                return concat(branches);
            }
        }
        return compute(IntStream.range(0, plan.names().size()).toArray());
    }

    private @Nullable Origin origin(NodeId id) {
        PlanArena arena = plan.arena();
        PlanNode top = arena.node(id);
        PlanNode below = top instanceof PlanNode.Projection projection ? arena.node(projection.input()) : top;
        if (!(below instanceof PlanNode.Get get
                && get.filters().isEmpty()
                && get.source() instanceof Source.Stored stored)) {
            return null;
        }
        Table table = TableVersion.tableOf(stored.data());
        if (table == null || !Splicing.canShare(table)) {
            return null;
        }
        Map<ColumnId, Integer> positions = new HashMap<>();
        for (int index = 0; index < get.schema().size(); index++) {
            positions.put(
                    get.schema().get(index).id(),
                    Math.max(COMPUTED, get.columns().get(index)));
        }
        int[] columns = new int[top.schema().size()];
        for (int index = 0; index < columns.length; index++) {
            ColumnId read = !(top instanceof PlanNode.Projection projection)
                    ? top.schema().get(index).id()
                    : arena.exprs().get(projection.expressions().get(index)) instanceof BoundExpr.ColumnRef column
                            ? column.column()
                            : null;
            columns[index] = positions.getOrDefault(read, COMPUTED);
        }
        return new Origin(table, columns);
    }

    private Table share(Origin origin) {
        context.checkCancelled();
        int[] missing = IntStream.range(0, origin.columns.length)
                .filter(index -> origin.columns[index] == COMPUTED)
                .toArray();
        Table source = origin.table.retain();
        Table computed = null;
        try {
            computed = missing.length == 0 ? source.retain() : compute(missing);
            List<Splicing.Part> parts = new ArrayList<>();
            int next = 0;
            for (int column : origin.columns) {
                parts.add(column == COMPUTED ? new Splicing.Part(computed, next++) : new Splicing.Part(source, column));
            }
            return Splicing.sideBySide(plan.schema(), parts, source, context.memory());
        } finally {
            source.release();
            if (computed != null) {
                computed.release();
            }
        }
    }

    private Table concat(List<Origin> branches) {
        Table all = share(branches.get(0));
        for (Origin branch : branches.subList(1, branches.size())) {
            Table before = all;
            Table rows = null;
            try {
                rows = share(branch);
                all = Splicing.append(before, rows, context.memory());
            } finally {
                before.release();
                if (rows != null) {
                    rows.release();
                }
            }
        }
        return all;
    }

    private Table compute(int[] columns) {
        try (TableSink sink = new TableSink(plan.schema(), columns, context.memory())) {
            return Executor.run(plan, context, sink);
        }
    }
}
