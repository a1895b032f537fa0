package io.firepanda.internal.exec.rows;

import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.scan.Scan;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.MorselScan;
import io.firepanda.internal.exec.pipeline.Sink;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Keeps a flow's rows in their order, in blocks of at most a batch. It may be told that the first few are enough. */
public final class Collector implements Sink {
    private static final int BLOCKS_PER_MORSEL = Scan.MORSEL_ROWS / Batch.CAPACITY;

    private final List<DataType> types;
    private final Reservation memory;
    private final long wanted;
    private final TreeMap<Integer, List<Rows>> morsels = new TreeMap<>();
    private final AtomicLong rowsInEndedMorsels = new AtomicLong();

    public Collector(List<DataType> types, Reservation memory) {
        this(types, memory, Long.MAX_VALUE);
    }

    /** A collector that has at least the flow's first {@code wanted} rows; what follows them may have gaps. */
    public Collector(List<DataType> types, Reservation memory, long wanted) {
        this.types = types;
        this.memory = memory;
        this.wanted = wanted;
    }

    /** Runs a flow, and gives all its rows as one sealed set, which {@code memory} accounts for. */
    public static Rows collect(Execution execution, Supplier<Flow> flow, List<DataType> types, Reservation memory) {
        Collector collector = new Collector(types, memory);
        execution.drain(flow, collector);
        return Rows.concat(types, collector.blocks(), execution);
    }

    /** A flow of blocks, none empty or larger than a batch. */
    public static Flow flow(List<Rows> blocks) {
        blocks.forEach(Rows::seal);
        int morsels = (blocks.size() + BLOCKS_PER_MORSEL - 1) / BLOCKS_PER_MORSEL;
        long rows = blocks.stream().mapToLong(Rows::size).sum();
        return Flow.of(() -> MorselScan.of(morsels, rows, morsel -> {
            int first = morsel * BLOCKS_PER_MORSEL;
            Iterator<Rows> next = blocks.subList(first, Math.min(blocks.size(), first + BLOCKS_PER_MORSEL))
                    .iterator();
            return () -> next.hasNext() ? next.next() : null;
        }));
    }

    public List<Rows> blocks() {
        return morsels.values().stream().flatMap(List::stream).toList();
    }

    /** Every morsel that is not yet claimed comes after all that have ended. */
    @Override
    public boolean isSatisfied() {
        return rowsInEndedMorsels.get() >= wanted;
    }

    @Override
    public Worker newWorker() {
        return new Worker() {
            private List<Rows> blocks = new ArrayList<>();
            private int morsel;
            private long rows;

            @Override
            public void beginMorsel(int number) {
                morsel = number;
                blocks = new ArrayList<>();
                rows = 0;
            }

            @Override
            public boolean accept(Batch batch) {
                if (blocks.isEmpty() || blocks.get(blocks.size() - 1).size() + batch.size() > Batch.CAPACITY) {
                    blocks.add(new Rows(types));
                }
                Rows block = blocks.get(blocks.size() - 1);
                long before = block.retainedBytes();
                block.append(batch);
                memory.add(block.retainedBytes() - before);
                rows += batch.size();
                return rows < wanted;
            }

            @Override
            public void endMorsel() {
                synchronized (morsels) {
                    morsels.put(morsel, blocks);
                }
                rowsInEndedMorsels.addAndGet(rows);
            }
        };
    }
}
