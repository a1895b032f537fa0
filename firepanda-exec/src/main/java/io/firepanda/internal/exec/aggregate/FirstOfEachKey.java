package io.firepanda.internal.exec.aggregate;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.hash.GroupTable;
import io.firepanda.internal.core.hash.Keys;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.exec.operator.Stages;
import io.firepanda.internal.exec.order.SortKeys;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.Sink;
import io.firepanda.internal.exec.pipeline.Workspace;
import io.firepanda.internal.exec.rows.RowBuffer;
import io.firepanda.internal.exec.sort.Sorter;
import io.firepanda.internal.exec.spill.Spool;
import io.firepanda.types.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * DISTINCT ON: passes the first row with each key, in order, on one worker. Once its table of keys is out of memory,
 * rows with other keys are put aside. At the end one sort finds the first of each among them, and another restores
 * their order.
 */
public final class FirstOfEachKey {
    private final List<DataType> types;
    private final List<Integer> keyColumns;
    private final Workspace workspace;
    private final Reservation memory;
    private final Spool aside;
    private GroupTable seen;
    private Sink.@Nullable Worker asideWriter;

    public FirstOfEachKey(List<DataType> types, List<Integer> keyColumns, Workspace workspace) {
        this.types = types;
        this.keyColumns = keyColumns;
        this.workspace = workspace;
        this.memory = workspace.reserve();
        this.aside = new Spool(types, workspace);
        this.seen = newTable();
    }

    public Flow apply(Flow input) {
        SelectedBatch view = new SelectedBatch(types);
        Flow firsts = input.serial().then(Stages.filter(types, () -> (batch, rows, count, out) -> {
            if (asideWriter == null && 2 * memory.bytes() + seen.deferredBytes() < memory.budget()) {
                int selected = seen.selectNew(keysOf(batch), count, out);
                memory.resize(seen.retainedBytes());
                return selected;
            }
            putAside(batch, view, out);
            return 0;
        }));
        return firsts.followedBy(this::firstsOfThosePutAside);
    }

    private void putAside(Batch batch, SelectedBatch view, int[] rows) {
        if (asideWriter == null) {
            asideWriter = aside.newWorker();
            asideWriter.beginMorsel(0);
        }
        int[] groups = seen.find(keysOf(batch), batch.size());
        memory.resize(seen.retainedBytes());
        int count = Selections.whereNegative(groups, true, batch.size(), rows);
        if (count > 0) {
            asideWriter.accept(view.select(batch, rows, count));
        }
    }

    private Flow firstsOfThosePutAside() {
        if (asideWriter == null) {
            return Flow.EMPTY;
        }
        asideWriter.endMorsel();
        asideWriter.combine();
        seen = newTable();
        memory.close();
        List<DataType> numbered = Lists.concat(types, List.of(DataType.BIGINT));
        Flow byKey = sorted(aside.finish().flow(), numbered, keyColumns);
        RowBuffer previous = new RowBuffer(keyColumns.stream().map(types::get).toList());
        Flow firsts = byKey.serial()
                .then(Stages.filter(
                        numbered,
                        () -> (batch, rows, count, out) -> selectChanges(keysOf(batch), count, previous, out)));
        return sorted(firsts, numbered, List.of(types.size()));
    }

    private Flow sorted(Flow rows, List<DataType> rowTypes, List<Integer> keys) {
        return workspace.execution().drain(rows, new Sorter(rowTypes, SortKeys.ascending(keys), workspace).streaming());
    }

    /** Selects the rows whose key is not that of the row before, which for the first is in {@code previous}. */
    private static int selectChanges(Vector[] keys, int count, RowBuffer previous, int[] out) {
        out[0] = 0;
        int selected = previous.size() > 0 && Keys.equal(previous.columns(0, keys.length), 0, keys, 0) ? 0 : 1;
        for (int row = 1; row < count; row++) {
            out[selected] = row;
            selected += Keys.equal(keys, row - 1, keys, row) ? 0 : 1;
        }
        previous.clear();
        previous.append(new VectorBatch(keys), count - 1, 1);
        return selected;
    }

    private GroupTable newTable() {
        return new GroupTable(keyColumns.stream().map(types::get).toList());
    }

    private Vector[] keysOf(Batch batch) {
        return keyColumns.stream().map(batch::column).toArray(Vector[]::new);
    }
}
