package io.firepanda.internal.io.text;

import io.firepanda.internal.core.QueryContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Supplier;

/**
 * The pass over a whole file that opening it makes. Threads take turns to read a block and cut it at a record's end,
 * and inspect their blocks at the same time. Findings and errors take effect in the file's order, so the outcome does
 * not depend on the threads.
 */
public final class Survey {
    /** Less than this much of a file is not worth a thread. */
    private static final int BYTES_PER_THREAD = 2 << 20;

    /** Finds where records end. */
    public interface Cutter {
        /** The length of the whole records at the start of some text, which begins with a record; 0 if there is none. */
        int wholeRecords(byte[] data, int length);
    }

    /** Looks at blocks, on one thread. */
    public interface Inspector {
        /** Reads a block, whose bytes it may change. */
        Findings inspect(byte[] data, Block block);
    }

    /**
     * What a block holds.
     *
     * @param merge adds it to what is known of the blocks before it; no two run at once
     */
    public record Findings(int rows, Runnable merge) {}

    private final TextFile text;
    private final Cutter cutter;
    private final int blockBytes;
    private final QueryContext context;

    // Guarded by the lock on this survey.
    private final List<Block> blocks = new ArrayList<>();
    private byte[] rest = new byte[0];
    private long offset;
    private boolean isAtEnd;

    // Guarded by the lock on waiting.
    private final Map<Integer, Findings> waiting = new HashMap<>();
    private final List<Integer> rows = new ArrayList<>();

    private final ConcurrentSkipListMap<Integer, RuntimeException> failures = new ConcurrentSkipListMap<>();

    public Survey(TextFile text, Cutter cutter, int blockBytes, QueryContext context) {
        this.text = text;
        this.cutter = cutter;
        this.blockBytes = blockBytes;
        this.context = context;
    }

    /** Inspects the text from {@code start} on. */
    public BlockIndex run(long start, Supplier<Inspector> inspectors) throws IOException {
        offset = start;
        try (InputStream input = text.open()) {
            input.skipNBytes(start);
            long threads = Math.min(context.settings().threads(), text.file().size() / BYTES_PER_THREAD);
            context.scheduler().runParallel((int) threads, worker -> work(input, inspectors.get()));
        }
        if (!failures.isEmpty()) {
            throw failures.firstEntry().getValue();
        }
        return new BlockIndex(text, List.copyOf(blocks), List.copyOf(rows));
    }

    private void work(InputStream input, Inspector inspector) {
        byte[] data = new byte[0];
        int number = 0;
        try {
            while (failures.isEmpty()) {
                Block block;
                synchronized (this) {
                    if (isAtEnd) {
                        return;
                    }
                    number = blocks.size();
                    // Stays so if reading fails, so that no other thread reads on from the middle of a record.
                    isAtEnd = true;
                    context.checkCancelled();
                    data = readBlock(input, data);
                    block = blocks.get(number);
                    isAtEnd = block.isLast();
                }
                text.requireUtf8(data, block.length(), block.offset());
                deliver(number, inspector.inspect(data, block));
            }
        } catch (IOException e) {
            failures.put(number, new UncheckedIOException(e));
        } catch (RuntimeException e) {
            failures.put(number, e);
        }
    }

    /** Adds the next block, and gives the array that holds it. */
    private byte[] readBlock(InputStream input, byte[] reused) throws IOException {
        byte[] data = Block.fitting(reused, rest.length);
        System.arraycopy(rest, 0, data, 0, rest.length);
        int filled = rest.length;
        int length = 0;
        boolean isLast = false;
        int wanted = (int)
                Math.min(blockBytes, text.compression().isNone() ? text.file().size() + 1 : blockBytes);
        for (; length == 0 && !isLast; wanted = Math.min(filled, Block.MAX_BYTES - filled + 1)) {
            if (filled > Block.MAX_BYTES) {
                throw text.errorAt(
                        offset,
                        "a record is longer than the limit of " + (Block.MAX_BYTES >> 20)
                                + " MB. It may lack a closing quote");
            }
            data = Block.fitting(data, filled + wanted);
            int count = input.readNBytes(data, filled, wanted);
            filled += count;
            isLast = count < wanted;
            length = isLast ? filled : cutter.wholeRecords(data, filled);
        }
        rest = Arrays.copyOfRange(data, length, filled);
        blocks.add(new Block(offset, length, isLast));
        offset += length;
        return data;
    }

    private void deliver(int number, Findings findings) {
        synchronized (waiting) {
            waiting.put(number, findings);
            for (Findings next = waiting.remove(rows.size()); next != null; next = waiting.remove(rows.size())) {
                next.merge().run();
                rows.add(next.rows());
            }
        }
    }
}
