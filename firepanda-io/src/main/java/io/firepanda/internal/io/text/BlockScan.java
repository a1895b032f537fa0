package io.firepanda.internal.io.text;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.scan.Scan;
import io.firepanda.internal.core.text.Utf8;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.io.format.DataFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hands out runs of blocks as morsels. A plain file is read at each block's place, and any other through one stream. */
final class BlockScan implements Scan {
    /** Bounds what is set aside for one reader of a stream. */
    private static final int MAX_MORSEL_BYTES = 24 << 20;

    private final BlockIndex index;
    private final Supplier<BlockIndex.Decoder> decoders;

    /** The first block of each morsel, and then the number of blocks. */
    private final List<Integer> firstBlocks = new ArrayList<>();

    private final AtomicInteger nextMorsel = new AtomicInteger();

    /** Blocks that the stream has passed, and that their readers have yet to ask for. */
    private final Map<Integer, byte[]> setAside = new HashMap<>();

    private @Nullable FileChannel channel;
    private @Nullable InputStream stream;
    private int streamed;

    BlockScan(BlockIndex index, Supplier<BlockIndex.Decoder> decoders) {
        this.index = index;
        this.decoders = decoders;
        long rows = 0;
        long bytes = 0;
        for (int block = 0; block < index.blocks().size(); block++) {
            int length = index.blocks().get(block).length();
            if (block == 0 || rows + index.rows().get(block) > MORSEL_ROWS || bytes + length > MAX_MORSEL_BYTES) {
                firstBlocks.add(block);
                rows = 0;
                bytes = 0;
            }
            rows += index.rows().get(block);
            bytes += length;
        }
        firstBlocks.add(index.blocks().size());
    }

    @Override
    public int maxWorkers() {
        return firstBlocks.size() - 1;
    }

    @Override
    public Reader newReader() {
        return new BlockReader();
    }

    @Override
    public synchronized void close() {
        try {
            if (channel != null) {
                channel.close();
            } else if (stream != null) {
                stream.close();
            }
        } catch (IOException e) {
            throw DataFile.failure("read", index.text().file().name(), e);
        }
    }

    private synchronized FileChannel channel() throws IOException {
        if (channel == null) {
            channel = FileChannel.open(index.text().file().path());
            if (!index.text().file().isCurrent()) {
                throw index.changed();
            }
        }
        return channel;
    }

    private byte[] readInPlace(Block block, byte[] reused) throws IOException {
        byte[] data = Block.fitting(reused, block.length());
        ByteBuffer target = ByteBuffer.wrap(data, 0, block.length());
        while (target.hasRemaining()) {
            if (channel().read(target, block.offset() + target.position()) < 0) {
                throw index.changed();
            }
        }
        return data;
    }

    private synchronized byte[] readFromStream(int number) throws IOException {
        if (stream == null) {
            stream = index.text().open();
            stream.skipNBytes(index.blocks().get(0).offset());
        }
        for (; streamed <= number; streamed++) {
            int length = index.blocks().get(streamed).length();
            byte[] data = new byte[length + Block.PADDING];
            if (stream.readNBytes(data, 0, length) < length) {
                throw index.changed();
            }
            setAside.put(streamed, data);
        }
        return requireNonNull(setAside.remove(number));
    }

    private final class BlockReader implements Reader {
        private BlockIndex.@Nullable Decoder decoder;
        private byte[] data = new byte[0];
        private int nextBlock;
        private int endBlock;
        private boolean isInBlock;
        private int rowsLeft;

        @Override
        public int nextMorsel() {
            int morsel = nextMorsel.getAndIncrement();
            if (morsel >= maxWorkers()) {
                return -1;
            }
            nextBlock = firstBlocks.get(morsel);
            endBlock = firstBlocks.get(morsel + 1);
            isInBlock = false;
            return morsel;
        }

        @Override
        public @Nullable Batch nextBatch() {
            if (decoder == null) {
                decoder = decoders.get();
            }
            while (isInBlock || nextBlock < endBlock) {
                if (!isInBlock) {
                    start(decoder, nextBlock++);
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

        private void start(BlockIndex.Decoder target, int number) {
            Block block = index.blocks().get(number);
            try {
                data = index.text().isSeekable() ? readInPlace(block, data) : readFromStream(number);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            if (!Utf8.isValid(data, 0, block.length())) {
                throw index.changed();
            }
            target.start(data, block);
            rowsLeft = index.rows().get(number);
            isInBlock = true;
        }
    }
}
