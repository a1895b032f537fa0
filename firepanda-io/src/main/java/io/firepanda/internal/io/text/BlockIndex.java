package io.firepanda.internal.io.text;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.Splits;
import io.firepanda.internal.core.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A file's blocks in order, and the number of rows in each. */
public record BlockIndex(TextFile text, List<Block> blocks, List<Integer> rows) {
    /** Bounds what is set aside for one reader of a stream. */
    private static final int MAX_SPLIT_BYTES = 24 << 20;

    /** Parsing this much text takes about as long as a query takes over one row in memory. */
    private static final int BYTES_PER_ROW_OF_WORK = 4;

    /** The blocks from {@code first} up to {@code end}. */
    record BlockSplit(int first, int end, long weight, boolean isContinuation) implements Split {}

    /** Turns blocks into batches, on one thread. */
    public interface Decoder {
        /** Moves to a block, whose bytes it may change. They stay in place until the next call. */
        void start(byte[] data, Block block);

        /** The block's next rows, or null at its end. */
        @Nullable
        Batch next();
    }

    public long rowCount() {
        return rows.stream().mapToLong(Integer::longValue).sum();
    }

    /** Runs of blocks of up to a morsel's rows. */
    public Splits splits() {
        List<BlockSplit> splits = new ArrayList<>();
        for (int first = 0, end = 0; first < blocks.size(); first = end) {
            long rowsInRun = 0;
            long bytes = 0;
            do {
                rowsInRun += rows.get(end);
                bytes += blocks.get(end++).length();
            } while (end < blocks.size()
                    && rowsInRun + rows.get(end) <= Scan.MORSEL_ROWS
                    && bytes + blocks.get(end).length() <= MAX_SPLIT_BYTES);
            splits.add(new BlockSplit(
                    first, end, Math.max(rowsInRun, bytes / BYTES_PER_ROW_OF_WORK), first > 0 && !text.isSeekable()));
        }
        return Splits.of(splits);
    }

    public Scan scan(Supplier<Decoder> decoders) {
        return new BlockScan(this, decoders);
    }

    /** The error for text that is not what the survey saw. */
    public DataException changed() {
        return text.file().changed();
    }
}
