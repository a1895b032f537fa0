package io.firepanda.internal.io.text;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.SplitReader;
import io.firepanda.internal.core.text.Utf8;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.io.filesystem.FileInput;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.format.SharedInput;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads runs of blocks: those of a plain file at their places, and those of any other from one stream that all readers share. */
final class BlockScan implements Scan {
    private final BlockIndex index;
    private final Supplier<BlockIndex.Decoder> decoders;
    private final SharedInput file;

    /** Blocks that the stream has passed, and that their readers have yet to ask for. */
    private final Map<Integer, byte[]> setAside = new HashMap<>();

    private @Nullable InputStream stream;
    private int streamed;

    BlockScan(BlockIndex index, Supplier<BlockIndex.Decoder> decoders) {
        this.index = index;
        this.decoders = decoders;
        this.file = new SharedInput(index.text().file());
    }

    @Override
    public SplitReader newReader() {
        return new BlockReader();
    }

    @Override
    public synchronized void close() {
        try {
            if (stream != null) {
                stream.close();
            }
        } catch (IOException e) {
            throw DataFile.failure("read", index.text().file().name(), e);
        }
    }

    private byte[] readInPlace(FileInput input, Block block, byte[] reused) throws IOException {
        byte[] data = Block.fitting(reused, block.length());
        if (!input.read(block.offset(), ByteBuffer.wrap(data, 0, block.length()))) {
            throw index.changed();
        }
        return data;
    }

    private synchronized byte[] readFromStream(int number) throws IOException {
        if (stream == null) {
            if (!index.text().file().isCurrent()) {
                throw index.changed();
            }
            stream = index.text().open();
            stream.skipNBytes(index.blocks().get(0).offset());
        }
        for (; streamed <= number; streamed++) {
            int length = index.blocks().get(streamed).length();
            byte[] data = new byte[length + Block.PADDING];
            if (stream.readNBytes(data, 0, length) < length
                    || index.text().file().isRewritten()) {
                throw index.changed();
            }
            setAside.put(streamed, data);
        }
        if (streamed == index.blocks().size()) {
            // A scan of many files would otherwise keep them all open until it ends.
            stream.close();
            stream = InputStream.nullInputStream();
        }
        return requireNonNull(setAside.remove(number));
    }

    private final class BlockReader implements SplitReader {
        private final BlockIndex.Decoder decoder = decoders.get();
        private final @Nullable FileInput input = index.text().isSeekable() ? file.acquire() : null;
        private byte[] data = new byte[0];
        private int nextBlock;
        private int endBlock;
        private boolean isInBlock;
        private int rowsLeft;

        @Override
        public void open(Split split) {
            BlockIndex.BlockSplit blocks = (BlockIndex.BlockSplit) split;
            nextBlock = blocks.first();
            endBlock = blocks.end();
            isInBlock = false;
        }

        @Override
        public @Nullable Batch next() {
            while (isInBlock || nextBlock < endBlock) {
                if (!isInBlock) {
                    start(nextBlock++);
                }
                Batch batch = decoder.next();
                if (batch != null) {
                    rowsLeft -= batch.size();
                    return batch;
                } else if (rowsLeft != 0) {
                    throw index.changed();
                }
                isInBlock = false;
            }
            return null;
        }

        private void start(int number) {
            Block block = index.blocks().get(number);
            try {
                data = input != null ? readInPlace(input, block, data) : readFromStream(number);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            if (!Utf8.isValid(data, 0, block.length())) {
                throw index.changed();
            }
            decoder.start(data, block);
            rowsLeft = index.rows().get(number);
            isInBlock = true;
        }

        @Override
        public void close() {
            if (input != null) {
                file.release();
            }
        }
    }
}
