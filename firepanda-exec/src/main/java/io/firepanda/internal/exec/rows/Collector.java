package io.firepanda.internal.exec.rows;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.exec.pipeline.Sink;
import io.firepanda.types.DataType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a flow's rows in their order, in blocks of at most a batch. It may be told that the first few are enough, and
 * may be given a sink to hand all rows over to if they turn out not to fit.
 */
public final class Collector<R> implements Sink<R> {

    private final List<DataType> types;
    private final Reservation memory;
    private final long wanted;
    private final List<Keeper> keepers = new ArrayList<>();
    private final AtomicLong rowsKept = new AtomicLong();
    private final AtomicLong rowsInEndedMorsels = new AtomicLong();
    private final Function<List<RowBuffer>, R> inMemory;
    private final @Nullable Overflow<R> overflow;
    private volatile boolean overflowed;

    /** The most memory that an operator needs to work on some rows, the rows included. */
    @FunctionalInterface
    public interface Cost {
        long of(long rows, long bytes);
    }

    /** Where all rows go once their cost has passed the budget. */
    public record Overflow<R>(Sink<R> sink, Cost cost) {}

    private record Morsel(int number, List<RowBuffer> blocks) {}

    private Collector(
            List<DataType> types,
            Reservation memory,
            long wanted,
            Function<List<RowBuffer>, R> inMemory,
            @Nullable Overflow<R> overflow) {
        this.types = types;
        this.memory = memory;
        this.wanted = wanted;
        this.inMemory = inMemory;
        this.overflow = overflow;
    }

    /** A collector of rows that must fit in memory. */
    public static Collector<List<RowBuffer>> of(List<DataType> types, Reservation memory) {
        return new Collector<>(types, memory, Long.MAX_VALUE, blocks -> blocks, null);
    }

    /**
     * A collector that may spill.
     *
     * @param wanted it has at least this many of the flow's first rows; what follows them may have gaps
     * @param inMemory makes the result if the rows fit. It may empty the list, to let go of the blocks
     */
    public static <R> Collector<R> spilling(
            List<DataType> types,
            Reservation memory,
            long wanted,
            Function<List<RowBuffer>, R> inMemory,
            Overflow<R> overflow) {
        return new Collector<>(types, memory, wanted, inMemory, overflow);
    }

    @Override
    public R finish() {
        if (overflowed) {
            return requireNonNull(overflow).sink.finish();
        }
        List<RowBuffer> blocks = keepers.stream()
                .flatMap(keeper -> keeper.morsels.stream())
                .sorted(Comparator.comparingInt(Morsel::number))
                .flatMap(morsel -> morsel.blocks.stream())
                .collect(Collectors.toCollection(ArrayList::new));
        for (Keeper keeper : keepers) {
            keeper.morsels.clear();
            keeper.last = null;
        }
        return inMemory.apply(blocks);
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
        private @Nullable RowBuffer last;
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

        private void keep(Batch batch, List<RowBuffer> blocks) {
            for (int offset = 0; offset < batch.size(); ) {
                long before = 0;
                if (blocks.isEmpty() || !blocks.get(blocks.size() - 1).hasRoom()) {
                    // The next block is likely to be filled as far as the last, and then need not grow.
                    int expected = last == null ? 0 : Math.min(Batch.CAPACITY, last.size() + last.size() / 8);
                    blocks.add(OutOfLine.get(() -> new RowBuffer(types).expecting(expected)));
                } else {
                    before = blocks.get(blocks.size() - 1).retainedBytes();
                }
                RowBuffer block = blocks.get(blocks.size() - 1);
                last = block;
                int count = Math.min(batch.size() - offset, Batch.CAPACITY - block.size());
                block.append(batch, offset, count);
                memory.add(block.retainedBytes() - before);
                offset += count;
            }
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

        @Override
        public void combine() {
            if (overflowed) {
                handOver(false).combine();
            }
        }

        /** Replays this worker's morsels, of which the last may not have ended, to its place in the other sink. */
        private Worker handOver(boolean inMorsel) {
            last = null;
            if (successor == null) {
                synchronized (Collector.this) {
                    successor = requireNonNull(overflow).sink.newWorker();
                }
            }
            for (Morsel morsel = morsels.poll(); morsel != null; morsel = morsels.poll()) {
                successor.beginMorsel(morsel.number);
                for (RowBuffer block : morsel.blocks) {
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
