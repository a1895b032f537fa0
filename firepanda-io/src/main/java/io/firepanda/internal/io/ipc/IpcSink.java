package io.firepanda.internal.io.ipc;

import com.google.flatbuffers.FlatBufferBuilder;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.source.BatchSink;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;

/** Writes rows as uncompressed record batches. A file is a stream with a mark before it and a footer after it. */
final class IpcSink implements BatchSink {
    /** A batch of wide rows is cut early. */
    private static final long MAX_BATCH_BYTES =
            Math.min(128L << 20, Runtime.getRuntime().maxMemory() / 32);

    private static final int ALIGNMENT = 8;

    private final OutputStream out;
    private final Schema schema;
    private final boolean isStream;
    private final Reservation memory;
    private final BodyEncoder encoder = new BodyEncoder();
    private final List<Written> batches = new ArrayList<>();
    private Vector[] pending;
    private long position;

    private record Written(long position, int metadataBytes, int bodyBytes) {}

    IpcSink(OutputStream out, Schema schema, boolean isStream, QueryContext context) {
        this.out = out;
        this.schema = schema;
        this.isStream = isStream;
        pending = Vector.of(schema.types());
        FlatBufferBuilder builder = new FlatBufferBuilder();
        int header = SchemaEncoder.encode(schema, builder);
        if (!isStream) {
            writePadded(IpcFormat.MAGIC.getBytes(StandardCharsets.US_ASCII));
        }
        writeMessage(builder, MessageHeader.Schema, header, 0);
        memory = context.memory().reserve("an Arrow writer");
    }

    @Override
    public void write(Batch batch) {
        long bytes = 0;
        for (int column = 0; column < pending.length; column++) {
            pending[column].append(batch.column(column), 0, batch.size());
            bytes += pending[column].retainedBytes();
        }
        memory.resize(bytes + encoder.body().bytes().length);
        if (pending[0].size() >= Scan.MORSEL_ROWS || bytes > MAX_BATCH_BYTES) {
            writeBatch();
        }
    }

    @Override
    public void commit() {
        if (pending[0].size() > 0) {
            writeBatch();
        }
        writeInt(IpcFormat.CONTINUATION);
        writeInt(0);
        if (!isStream) {
            writeFooter();
        }
    }

    @Override
    public void close() {
        memory.close();
    }

    private void writeBatch() {
        encoder.clear();
        for (int column = 0; column < pending.length; column++) {
            encoder.add(pending[column], schema.field(column).name());
        }
        ByteBuilder body = encoder.body();
        FlatBufferBuilder builder = new FlatBufferBuilder();
        long start = position;
        writeMessage(builder, MessageHeader.RecordBatch, encoder.describe(builder, pending[0].size()), body.length());
        batches.add(new Written(start, (int) (position - start), body.length()));
        writeBytes(body.bytes(), body.length());
        pending = Vector.of(schema.types());
    }

    private void writeMessage(FlatBufferBuilder builder, byte kind, int header, int bodyBytes) {
        builder.finish(Message.createMessage(builder, MetadataVersion.V5, kind, header, bodyBytes, 0));
        byte[] metadata = builder.sizedByteArray();
        writeInt(IpcFormat.CONTINUATION);
        writeInt(padded(metadata.length));
        writePadded(metadata);
    }

    private void writeFooter() {
        FlatBufferBuilder builder = new FlatBufferBuilder();
        int fields = SchemaEncoder.encode(schema, builder);
        Footer.startRecordBatchesVector(builder, batches.size());
        for (int index = batches.size() - 1; index >= 0; index--) {
            Written batch = batches.get(index);
            Block.createBlock(builder, batch.position(), batch.metadataBytes(), batch.bodyBytes());
        }
        builder.finish(Footer.createFooter(builder, MetadataVersion.V5, fields, 0, builder.endVector(), 0));
        byte[] footer = builder.sizedByteArray();
        writeBytes(footer, footer.length);
        writeInt(footer.length);
        writeBytes(IpcFormat.MAGIC.getBytes(StandardCharsets.US_ASCII), IpcFormat.MAGIC.length());
    }

    private static int padded(int length) {
        return (length + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    }

    private void writePadded(byte[] bytes) {
        writeBytes(Arrays.copyOf(bytes, padded(bytes.length)), padded(bytes.length));
    }

    private void writeInt(int value) {
        writeBytes(
                ByteBuffer.allocate(Integer.BYTES)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putInt(value)
                        .array(),
                Integer.BYTES);
    }

    private void writeBytes(byte[] bytes, int length) {
        try {
            out.write(bytes, 0, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        position += length;
    }
}
