package io.firepanda.internal.exec.rows;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.scan.Scan;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.MorselScan;
import io.firepanda.internal.exec.pipeline.Sink;
import io.firepanda.types.DataType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a flow's rows in their order, in blocks of at most a batch. It may be told that the first few are enough, and
 * may be given a sink to hand all rows over to if they turn out not to fit.
 */
public final class Collector implements Sink {
    private static final int BLOCKS_PER_MORSEL = Scan.MORSEL_ROWS / Batch.CAPACITY;

    private final List<DataType> types;
    private final Reservation memory;
    private final long wanted;
    private final List<Keeper> keepers = new ArrayList<>();
    private final AtomicLong rowsKept = new AtomicLong();
    private final AtomicLong rowsInEndedMorsels = new AtomicLong();
    private @Nullable Overflow overflow;
    private volatile boolean overflowed;

    /** The most memory that an operator needs to work on some rows, the rows included. */
    @FunctionalInterface
    public interface Cost {
        long of(long rows, long bytes);
    }

    private record Overflow(Sink sink, Cost cost) {}

    private record Morsel(int number, List<Rows> blocks) {}

    public Collector(List<DataType> types, Reservation memory) {
        this(types, memory, Long.MAX_VALUE);
    }

    /** A collector that has at least the flow's first {@code wanted} rows; what follows them may have gaps. */
    public Collector(List<DataType> types, Reservation memory, long wanted) {
        this.types = types;
        this.memory = memory;
        this.wanted = wanted;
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

    /** Runs a flow. True if its rows are here; false if their cost passed the budget, and all went to {@code spill}. */
    public boolean fill(Execution execution, Supplier<Flow> flow, Sink spill, Cost cost) {
        overflow = new Overflow(spill, cost);
        execution.drain(flow, this);
        if (overflowed) {
            execution.forEachTask(
                    keepers.size(), Long.MAX_VALUE, index -> keepers.get(index).handOver(false));
        }
        return !overflowed;
    }

    public List<Rows> blocks() {
        return keepers.stream()
                .flatMap(keeper -> keeper.morsels.stream())
                .sorted(Comparator.comparingInt(Morsel::number))
                .flatMap(morsel -> morsel.blocks.stream())
                .toList();
    }

    /** Gives up the rows, as one sealed set, which the reservation then accounts for. */
    public Rows takeAll(Execution execution) {
        List<Rows> blocks = blocks();
        keepers.clear();
        Rows all = Rows.concat(types, blocks, execution);
        memory.resize(all.retainedBytes());
        return all;
    }

    /** Every morsel that is not yet claimed comes after all that have ended. */
    @Override
    public boolean isSatisfied() {
        return rowsInEndedMorsels.get() >= wanted;
    }

    @Override
    public Worker newWorker() {
        Keeper keeper = new Keeper();
        keepers.add(keeper);
        return keeper;
    }

    private final class Keeper implements Worker {
        private final Deque<Morsel> morsels = new ArrayDeque<>();
        private @Nullable Worker successor;
        private long rows;

        @Override
        public void beginMorsel(int number) {
            rows = 0;
            if (successor != null) {
                successor.beginMorsel(number);
            } else {
                morsels.add(new Morsel(number, new ArrayList<>()));
            }
        }

        @Override
        public boolean accept(Batch batch) {
            if (overflowed) {
                handOver(true).accept(batch);
            } else {
                keep(batch, morsels.getLast().blocks);
            }
            rows += batch.size();
            return rows < wanted;
        }

        private void keep(Batch batch, List<Rows> blocks) {
            if (blocks.isEmpty() || !blocks.get(blocks.size() - 1).hasRoomFor(batch)) {
                blocks.add(new Rows(types));
            }
            Rows block = blocks.get(blocks.size() - 1);
            long before = block.retainedBytes();
            block.append(batch);
            memory.add(block.retainedBytes() - before);
            if (overflow != null
                    && overflow.cost.of(rowsKept.addAndGet(batch.size()), memory.bytes()) >= memory.budget()) {
                overflowed = true;
            }
        }

        @Override
        public void endMorsel() {
            if (successor != null) {
                successor.endMorsel();
            }
            rowsInEndedMorsels.addAndGet(rows);
        }

        /** Replays this worker's morsels, of which the last may not have ended, to its place in the other sink. */
        private Worker handOver(boolean inMorsel) {
            if (successor == null) {
                synchronized (Collector.this) {
                    successor = requireNonNull(overflow).sink.newWorker();
                }
            }
            for (Morsel morsel = morsels.poll(); morsel != null; morsel = morsels.poll()) {
                successor.beginMorsel(morsel.number);
                for (Rows block : morsel.blocks) {
                    memory.add(-block.retainedBytes());
                    successor.accept(block);
                }
                if (!inMorsel || !morsels.isEmpty()) {
                    successor.endMorsel();
                }
            }
            return successor;
        }
    }
}
