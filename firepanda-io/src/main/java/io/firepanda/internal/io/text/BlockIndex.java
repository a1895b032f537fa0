package io.firepanda.internal.io.text;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.scan.Scan;
import io.firepanda.internal.core.vector.Batch;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A file's blocks in order, and the number of rows in each. */
public record BlockIndex(TextFile text, List<Block> blocks, List<Integer> rows) {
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

    public Scan scan(Supplier<Decoder> decoders) {
        return new BlockScan(this, decoders);
    }

    /** The error for text that is not what the survey saw. */
    public DataException changed() {
        return text.file().corrupt("it changed while it was being read");
    }
}
