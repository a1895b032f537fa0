package io.firepanda.internal.io.parquet.read;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.io.binary.ByteCursor;
import io.firepanda.internal.io.binary.FileBytes;
import io.firepanda.internal.io.filesystem.FileInput;
import io.firepanda.internal.io.parquet.encoding.PageDecompressor;
import io.firepanda.internal.io.parquet.encoding.PageLimit;
import io.firepanda.internal.io.parquet.encoding.Thrift;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageHeader;

/** Steps through the pages of a column chunk. A page's bytes last until the next is asked for. */
final class PageReader {
    private static final int READ_AHEAD_BYTES = 1 << 16;
    private static final int USUAL_HEADER_BYTES = 1 << 8;
    private static final int MAX_HEADER_BYTES = 1 << 24;

    private final Supplier<FileInput> file;
    private final long fileSize;
    private final PageDecompressor decompressor;
    private final Reservation.Part memory;

    private CompressionCodec codec = CompressionCodec.UNCOMPRESSED;
    private long position;

    /** Where reading ahead stops. It is no limit, since some writers understate a chunk's size. */
    private long chunkEnd;

    private byte[] window = new byte[ByteCursor.PADDING];
    private long windowStart;
    private int windowLength;
    private byte[] inflated = new byte[ByteCursor.PADDING];

    /** A page whose body is as it was stored. */
    record Page(PageHeader header, ByteCursor body) {}

    PageReader(Supplier<FileInput> file, long fileSize, PageDecompressor decompressor, Reservation.Part memory) {
        this.file = file;
        this.fileSize = fileSize;
        this.decompressor = decompressor;
        this.memory = memory;
    }

    static long startOf(ColumnMetaData chunk) {
        long data = chunk.getData_page_offset();
        long dictionary = chunk.getDictionary_page_offset();
        return dictionary > 0 && dictionary < data ? dictionary : data;
    }

    void start(ColumnMetaData chunk) {
        position = startOf(chunk);
        if (position <= 0 || position >= fileSize) {
            throw new DataException("a chunk lies outside the file");
        }
        codec = chunk.getCodec();
        chunkEnd = position + Math.min(Math.max(chunk.getTotal_compressed_size(), 0), fileSize - position);
        windowStart = position;
        windowLength = 0;
    }

    Page next() {
        PageHeader header = nextHeader();
        int size = header.getCompressed_page_size();
        if (size < 0 || size > fileSize - position) {
            throw new DataException("a page lies outside the file");
        }
        ByteCursor body = peek(PageLimit.check(size));
        position += size;
        if (header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(body.data(), body.position(), size);
            if ((int) checksum.getValue() != header.getCrc()) {
                throw new DataException("a page does not match its checksum");
            }
        }
        return new Page(header, body);
    }

    /** What is left of a page's body, decompressed to the size that its header states. */
    ByteCursor inflate(ByteCursor body, int size) {
        if (codec == CompressionCodec.UNCOMPRESSED) {
            return body;
        } else if (size < 0 || size > (long) body.remaining() * PageDecompressor.maxExpansion(codec)) {
            throw new DataException("a page states an impossible size");
        } else if (size == 0) {
            return body.slice(0);
        }
        inflated = withRoom(inflated, PageLimit.check(size));
        decompressor.decompress(codec, body, inflated, size);
        return new ByteCursor(inflated, 0, size);
    }

    /** A header does not state its length, so one that fails to parse is tried again with more bytes. */
    private PageHeader nextHeader() {
        for (int size = USUAL_HEADER_BYTES; ; size *= 16) {
            ByteCursor in = peek((int) Math.min(size, fileSize - position));
            int available = in.remaining();
            try {
                PageHeader header = Thrift.read(new PageHeader(), in, "a page header");
                position += available - in.remaining();
                return header;
            } catch (DataException e) {
                if (available < size || size >= MAX_HEADER_BYTES) {
                    throw e;
                }
            }
        }
    }

    private ByteCursor peek(int count) {
        int offset = (int) (position - windowStart);
        int kept = windowLength - offset;
        if (count > kept) {
            long ahead = Math.min(Math.max(count + USUAL_HEADER_BYTES, READ_AHEAD_BYTES), chunkEnd - position);
            int length = (int) Math.max(count, ahead);
            byte[] old = window;
            window = withRoom(old, length);
            System.arraycopy(old, offset, window, 0, kept);
            try {
                FileBytes.readFully(file.get(), position + kept, ByteBuffer.wrap(window, kept, length - kept));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            windowStart = position;
            windowLength = length;
            offset = 0;
        }
        return new ByteCursor(window, offset, offset + count);
    }

    /** A new buffer has an eighth to spare, since the pages of a column are of about one size. */
    private byte[] withRoom(byte[] buffer, int size) {
        if (size + ByteCursor.PADDING <= buffer.length) {
            return buffer;
        }
        int capacity = size + size / 8 + ByteCursor.PADDING;
        memory.resize((long) window.length + inflated.length - buffer.length + capacity);
        return new byte[capacity];
    }
}
