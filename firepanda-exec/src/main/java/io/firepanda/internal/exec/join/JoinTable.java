package io.firepanda.internal.exec.join;

import io.firepanda.internal.core.RowRanges;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.expression.Slots;
import io.firepanda.internal.exec.operator.Stages;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.Sink;
import io.firepanda.internal.exec.pipeline.Stage;
import io.firepanda.internal.exec.pipeline.Workspace;
import io.firepanda.internal.exec.rows.Collector;
import io.firepanda.internal.exec.rows.RowBuffer;
import io.firepanda.internal.exec.spill.PartitionedRows;
import java.util.HashMap;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A join's right input once it has run: indexed in memory if it fits, and otherwise in partitions on disk. */
public sealed interface JoinTable {
    /** The sink that builds it. */
    static Sink<JoinTable> sink(JoinDescription join, Workspace workspace) {
        int[] keyColumns = join.condition().buildKeys().stream()
                .mapToInt(join.buildPositions()::get)
                .toArray();
        Sink<JoinTable> onDisk = new PartitionedRows(join.buildTypes(), keyColumns, 0, workspace, null)
                .andThen(rows -> new Spilled(join, rows, workspace));
        Reservation memory = workspace.reserve();
        return Collector.<JoinTable>spilling(
                        join.buildTypes(),
                        memory,
                        Long.MAX_VALUE,
                        blocks -> InMemory.of(join, blocks, memory, workspace.execution()),
                        new Collector.Overflow<>(onDisk, PartitionedJoin::cost))
                .andThen(table -> checked(table, join));
    }

    /** An uncorrelated subquery is evaluated once, whether or not any row asks for its value. */
    private static JoinTable checked(JoinTable table, JoinDescription join) {
        if (join.needsAtMostOneRow() && table.rowCount() > 1) {
            throw HashJoin.tooManyRows();
        }
        return table;
    }

    long rowCount();

    /** The filter of one of {@link JoinDescription#filteredKeys}; null if the rows were spilled. */
    @Nullable
    KeyFilter keyFilter(int key);

    /**
     * The join of a probe flow.
     *
     * @param onConsumed is called if the probe flow is consumed whole before the first row comes out
     */
    Flow probe(Flow input, Runnable onConsumed);

    /** Rows that fit. The probe flow streams past their index. */
    record InMemory(BuildSide build, UnaryOperator<Flow> index) implements JoinTable {
        static InMemory of(JoinDescription join, List<RowBuffer> blocks, Reservation memory, Execution execution) {
            RowBuffer rows = RowBuffer.takeAll(join.buildTypes(), blocks, memory, execution);
            BuildSide build = new BuildSide(rows, join.buildLayout(), join.buildPositions(), new HashMap<>(), memory);
            Vector[] keys = build.vectors(join.condition().buildKeys());
            for (int key : join.filteredKeys()) {
                KeyFilter filter = new KeyFilter(keys[key].asLongs(), RowRanges.parallel(execution.context()));
                memory.add(filter.retainedBytes());
                build.keyFilters().put(key, filter);
            }
            return new InMemory(build, join.method().index(join.kind(), join.probeLayout(), build, execution));
        }

        @Override
        public long rowCount() {
            return build.rows().size();
        }

        @Override
        public @Nullable KeyFilter keyFilter(int key) {
            return build.keyFilters().get(key);
        }

        @Override
        public Flow probe(Flow input, Runnable onConsumed) {
            return index.apply(input);
        }
    }

    /** Rows on disk. The probe flow is cut into the same partitions, and then they are joined in rounds. */
    record Spilled(JoinDescription join, PartitionedRows rows, Workspace workspace) implements JoinTable {
        @Override
        public long rowCount() {
            return rows.rowCount();
        }

        @Override
        public @Nullable KeyFilter keyFilter(int key) {
            return null;
        }

        @Override
        public Flow probe(Flow input, Runnable onConsumed) {
            Execution execution = workspace.execution();
            Slots slots = new Slots(execution.exprs());
            slots.carry(join.probeLayout().columns());
            int[] keyColumns =
                    join.condition().probeKeys().stream().mapToInt(slots::share).toArray();
            Stage addKeys =
                    Stages.project(slots.sources(join.probeLayout()), slots.computed(), join.probeLayout(), execution);
            return Flow.deferred(() -> {
                PartitionedRows probe = execution.drain(
                        input.then(addKeys),
                        new PartitionedRows(join.probeLayout().types(), keyColumns, 0, workspace, null));
                onConsumed.run();
                return new PartitionedJoin(join, probe, rows, workspace).flow();
            });
        }
    }
}
