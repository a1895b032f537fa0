package io.firepanda.internal.io.ipc;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.DataException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.io.binary.FileBytes;
import io.firepanda.internal.io.filesystem.FileInput;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.ipc.ArrayType.Layout;
import io.firepanda.internal.io.ipc.StoredArray.Codec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.jspecify.annotations.Nullable;

/** Reads the schema and the metadata of every batch: a file's by its footer, and a stream's by stepping over the bodies. */
final class IndexReader {
    private static final int MAX_METADATA_BYTES = 256 << 20;
    private static final int MAX_BUFFER_BYTES = Integer.MAX_VALUE - 64;

    private final FileInput input;
    private final long size;
    private final QueryContext context;
    private final SchemaDecoder schema;
    private final Map<Long, List<StoredArray>> dictionaries = new HashMap<>();
    private final List<List<StoredArray>> batches = new ArrayList<>();

    private record Framed(Message message, long body) {
        long end() {
            return body + message.bodyLength();
        }
    }

    private IndexReader(FileInput input, long size, QueryContext context) {
        this.input = input;
        this.size = size;
        this.context = context;
        this.schema = new SchemaDecoder(context.settings().exactTypes());
    }

    static IpcFile read(DataFile file, QueryContext context) throws IOException {
        try (FileInput input = file.path().open()) {
            IndexReader index = new IndexReader(input, file.size(), context);
            ArrayType row = index.hasMagicAt(0) ? index.readFile() : index.readStream();
            return new IpcFile(file, row, List.copyOf(index.batches));
        } catch (IndexOutOfBoundsException | IllegalArgumentException | NullPointerException e) {
            // FlatBuffers has no verifier for Java: this is how its accessors meet a bad offset or a missing table.
            throw new DataException("its metadata is damaged", e);
        }
    }

    private boolean hasMagicAt(long position) throws IOException {
        int length = IpcFormat.MAGIC.length();
        return new String(FileBytes.load(input, position, length).data(), 0, length, StandardCharsets.ISO_8859_1)
                .equals(IpcFormat.MAGIC);
    }

    private ArrayType readFile() throws IOException {
        long tail = size - IpcFormat.MAGIC.length() - Integer.BYTES;
        if (!hasMagicAt(tail + Integer.BYTES)) {
            throw new DataException("it is cut short");
        }
        int length = intAt(tail);
        Footer footer = Footer.getRootAsFooter(metadata(tail - length, length));
        ArrayType row = schema.decode(footer.schema());
        for (int index = 0; index < footer.dictionariesLength(); index++) {
            add(requireNonNull(messageAt(footer.dictionaries(index).offset())), row);
        }
        for (int index = 0; index < footer.recordBatchesLength(); index++) {
            add(requireNonNull(messageAt(footer.recordBatches(index).offset())), row);
        }
        return row;
    }

    private ArrayType readStream() throws IOException {
        Framed first = intAt(0) == IpcFormat.CONTINUATION ? messageAt(0) : null;
        if (first == null || first.message().headerType() != MessageHeader.Schema) {
            throw new DataException("it is neither an Arrow file nor an Arrow stream");
        }
        ArrayType row = schema.decode((Schema) first.message().header(new Schema()));
        for (Framed next = messageAt(first.end()); next != null; next = messageAt(next.end())) {
            add(next, row);
        }
        return row;
    }

    /** Null at the end of a stream, which need not be marked. */
    private @Nullable Framed messageAt(long position) throws IOException {
        context.checkCancelled();
        if (position == size) {
            return null;
        } else if (intAt(position) != IpcFormat.CONTINUATION) {
            throw new DataException("a message is damaged, or older than Arrow 0.15");
        }
        int length = intAt(position + Integer.BYTES);
        if (length == 0) {
            return null;
        }
        long start = position + 2 * Integer.BYTES;
        Framed framed = new Framed(Message.getRootAsMessage(metadata(start, length)), start + length);
        if (framed.message().bodyLength() < 0 || framed.message().bodyLength() > size - framed.body()) {
            throw new DataException("it is cut short");
        }
        return framed;
    }

    private void add(Framed framed, ArrayType row) {
        Message message = framed.message();
        if (message.headerType() == MessageHeader.RecordBatch) {
            batches.add(
                    new BatchCursor((RecordBatch) message.header(new RecordBatch()), framed).columns(row.children()));
        } else if (message.headerType() == MessageHeader.DictionaryBatch) {
            DictionaryBatch batch = (DictionaryBatch) message.header(new DictionaryBatch());
            List<StoredArray> parts =
                    new ArrayList<>(batch.isDelta() ? dictionaries.getOrDefault(batch.id(), List.of()) : List.of());
            parts.addAll(new BatchCursor(batch.data(), framed).columns(List.of(schema.entriesOf(batch.id()))));
            dictionaries.put(batch.id(), parts);
        } else {
            throw new DataException("a message is not a batch");
        }
    }

    private int intAt(long position) throws IOException {
        return FileBytes.load(input, position, Integer.BYTES).readInt();
    }

    private ByteBuffer metadata(long position, int length) throws IOException {
        if (length > MAX_METADATA_BYTES) {
            throw new DataException("a message is damaged, or has more than 256 MiB of metadata");
        }
        return ByteBuffer.wrap(FileBytes.load(input, position, length).data(), 0, length);
    }

    /** Deals out a batch's flat lists of nodes and buffers to its arrays, parents first. */
    private final class BatchCursor {
        private final RecordBatch batch;
        private final Framed framed;
        private int nodes;
        private int buffers;
        private int views;

        BatchCursor(RecordBatch batch, Framed framed) {
            this.batch = batch;
            this.framed = framed;
        }

        List<StoredArray> columns(List<ArrayType> types) {
            List<StoredArray> columns = types.stream().map(this::array).toList();
            require(nodes == batch.nodesLength() && buffers == batch.buffersLength());
            require(columns.stream().allMatch(column -> column.length() == batch.length()));
            return columns;
        }

        private StoredArray array(ArrayType type) {
            FieldNode node = batch.nodes(nodes++);
            require(node.length() >= 0);
            if (node.length() >= Integer.MAX_VALUE) {
                throw new DataException("a batch is damaged, or has an array of 2^31 values or more");
            }
            long count = type.layout().buffers;
            if (type.layout() == Layout.STRING_VIEW) {
                require(views < batch.variadicBufferCountsLength() && batch.variadicBufferCounts(views) >= 0);
                count += Math.min(batch.variadicBufferCounts(views++), Integer.MAX_VALUE);
            }
            List<StoredArray.Range> ranges = new ArrayList<>();
            while (ranges.size() < count) {
                ranges.add(range());
            }
            List<StoredArray> children = type.layout() == Layout.DICTIONARY
                    ? dictionaries.getOrDefault(type.dictionary(), List.of())
                    : type.children().stream().map(this::array).toList();
            return new StoredArray(type, (int) node.length(), node.nullCount() != 0, codec(), ranges, children);
        }

        private StoredArray.Range range() {
            require(buffers < batch.buffersLength());
            Buffer buffer = batch.buffers(buffers++);
            require(buffer.offset() >= 0
                    && buffer.length() >= 0
                    && buffer.length() <= framed.message().bodyLength() - buffer.offset());
            if (buffer.length() > MAX_BUFFER_BYTES) {
                throw new LimitExceededException(
                        "An Arrow buffer cannot be over 2 GiB: write the file in smaller batches");
            }
            return new StoredArray.Range(framed.body() + buffer.offset(), (int) buffer.length());
        }

        private Codec codec() {
            if (batch.compression() == null) {
                return Codec.NONE;
            }
            return batch.compression().codec() == CompressionType.ZSTD ? Codec.ZSTD : Codec.LZ4_FRAME;
        }

        private static void require(boolean holds) {
            if (!holds) {
                throw new DataException("a batch does not fit its schema or its body");
            }
        }
    }
}
