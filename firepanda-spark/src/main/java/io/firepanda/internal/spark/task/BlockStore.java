package io.firepanda.internal.spark.task;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.SpillFile;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.memory.Usage;
import io.firepanda.internal.exec.spill.Page;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Blocks that a task has received or is to send: on the heap while they are a small part of its memory, and then on disk. */
final class BlockStore implements AutoCloseable {
    private static final String HOLDER = "an exchange";

    /** A task has several stores, and its operators need the rest. */
    private static final int PART_OF_BUDGET = 4;

    private final QueryContext context;
    private final Reservation memory;
    private final List<Entry> entries = new ArrayList<>();
    private @Nullable SpillFile file;

    /** @param held the block, or null if it is at {@code offset} in the file */
    private record Entry(int partition, long place, int rows, int length, byte @Nullable [] held, long offset) {}

    BlockStore(QueryContext context) {
        this.context = context;
        this.memory = context.memory().reserve(HOLDER);
    }

    void add(int partition, byte[] block) {
        boolean fits = memory.bytes() + block.length <= memory.budget() / PART_OF_BUDGET;
        memory.add(Page.OVERHEAD_BYTES + (fits ? block.length : 0));
        long offset = fits ? 0 : file().append(block, block.length);
        entries.add(new Entry(
                partition, Blocks.place(block), Blocks.rows(block), block.length, fits ? block : null, offset));
    }

    private SpillFile file() {
        if (file == null) {
            file = new SpillFile(HOLDER, context, new Usage(null));
        }
        return file;
    }

    /** The rows, in their order. */
    List<Page> pages() {
        return entries.stream()
                .sorted(Comparator.comparingLong(Entry::place))
                .map(entry -> entry.held != null
                        ? Blocks.page(entry.held)
                        : new Page.Spilled(
                                file(),
                                entry.offset + Blocks.HEADER_BYTES,
                                entry.length - Blocks.HEADER_BYTES,
                                entry.rows))
                .toList();
    }

    /** Each block with its partition, as they were added. They are read as the iterator advances. */
    <T> Iterator<T> blocks(BiFunction<Integer, byte[], T> pair) {
        return entries.stream()
                .map(entry -> pair.apply(entry.partition, read(entry)))
                .iterator();
    }

    private byte[] read(Entry entry) {
        if (entry.held != null) {
            return entry.held;
        }
        byte[] block = new byte[entry.length];
        file().read(entry.offset, block, block.length);
        return block;
    }

    @Override
    public void close() {
        entries.clear();
        memory.close();
        if (file != null) {
            file.close();
            file = null;
        }
    }
}
