package io.firepanda.internal.exec.spill;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.exec.operator.Stages;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.Sink;
import io.firepanda.internal.exec.pipeline.Stage;
import io.firepanda.internal.exec.pipeline.Workspace;
import io.firepanda.internal.exec.rows.Collector;
import io.firepanda.internal.exec.rows.RowBuffer;
import io.firepanda.internal.exec.rows.RowSequence;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;

/** Keeps a flow's rows on disk, in their order. */
public final class Spool implements Sink<Spool> {
    private final List<DataType> types;
    private final Workspace workspace;
    private final Map<Integer, List<Page>> morsels = new ConcurrentSkipListMap<>();

    public Spool(List<DataType> types, Workspace workspace) {
        this.types = types;
        this.workspace = workspace;
    }

    /**
     * A sink that keeps the rows from {@code from} up to {@code to}: in memory if they fit, and otherwise on disk. Its result
     * may be run any number of times.
     */
    public static Sink<Flow> keeping(List<DataType> types, long from, long to, Workspace workspace) {
        Stage range = Stages.filter(
                types,
                () -> (batch, rows, count, out) -> batch.selectRange(types.size(), from, to - 1, rows, count, out));
        Sink<Flow> onDisk =
                new Spool(types, workspace).andThen(spool -> spool.flow().then(range));
        return Collector.spilling(
                types,
                workspace.reserve(),
                to,
                blocks -> RowBuffer.flow(RowBuffer.slice(blocks, from, to)),
                new Collector.Overflow<>(onDisk, (rows, bytes) -> bytes));
    }

    /** A sink that keeps its rows, to be read by position: in memory if they fit, and otherwise on disk. */
    public static Sink<RowSequence> sequencing(List<DataType> types, Workspace workspace) {
        return Collector.<RowSequence>spilling(
                types,
                workspace.reserve(),
                Long.MAX_VALUE,
                blocks -> new PageSequence(types, Lists.map(blocks, block -> new Page.Held(block, 0, block.size()))),
                new Collector.Overflow<>(new Spool(types, workspace).andThen(Spool::sequence), (rows, bytes) -> bytes));
    }

    @Override
    public Spool finish() {
        return this;
    }

    /** The rows of the morsels that have ended, with the row numbers of a {@link PageCursor}. */
    public Flow flow() {
        return PageCursor.flow(types, pages());
    }

    public RowSequence sequence() {
        return new PageSequence(types, pages());
    }

    private List<Page> pages() {
        return morsels.values().stream().flatMap(List::stream).toList();
    }

    @Override
    public Worker newWorker() {
        PageWriter writer = new PageWriter(types.size(), workspace);
        RowBuffer loose = new RowBuffer(types);
        return new Worker() {
            private List<Page> pages = List.of();

            @Override
            public void beginMorsel(int number) {
                pages = new ArrayList<>();
                morsels.put(number, pages);
            }

            @Override
            public boolean accept(Batch batch) {
                if (!loose.hasRoomFor(batch)) {
                    writeLoose();
                }
                loose.append(batch);
                return true;
            }

            @Override
            public void endMorsel() {
                writeLoose();
                writer.flush();
            }

            private void writeLoose() {
                if (loose.size() > 0) {
                    writer.write(loose, pages);
                    loose.clear();
                }
            }
        };
    }
}
