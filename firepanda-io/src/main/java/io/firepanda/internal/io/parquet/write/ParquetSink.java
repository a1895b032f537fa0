package io.firepanda.internal.io.parquet.write;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.TaskScheduler;
import io.firepanda.internal.core.Version;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.source.BatchSink;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.io.parquet.encoding.Thrift;
import io.firepanda.internal.io.parquet.schema.Column;
import io.firepanda.internal.io.parquet.schema.SchemaReader;
import io.firepanda.internal.io.parquet.schema.SchemaWriter;
import io.firepanda.types.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;

/** Writes rows as one Parquet file. Full row groups are encoded on other threads while the next is gathered, and written in order. */
public final class ParquetSink implements BatchSink {
    private static final String MAGIC = "PAR1";

    /** Groups are encoded at once only while they take less than one part in this many of the memory. */
    private static final int MEMORY_SHARE = 16;

    private final OutputStream out;
    private final List<SchemaElement> elements;
    private final List<KeyValue> hints = new ArrayList<>();
    private final Column.StructOf row;
    private final CompressionCodec codec;
    private final int groupRows;
    private final QueryContext context;
    private final Reservation memory;
    private final List<RowGroup> groups = new ArrayList<>();
    private final Deque<Encoding> running = new ArrayDeque<>();
    private GroupEncoder gathering;
    private long position = MAGIC.length();

    private record Encoding(GroupEncoder encoder, TaskScheduler.Task done) {}

    public ParquetSink(OutputStream out, Schema schema, CompressionCodec codec, int groupRows, QueryContext context)
            throws IOException {
        this.out = out;
        this.codec = codec;
        this.groupRows = groupRows;
        this.context = context;
        elements = SchemaWriter.write(schema, hints);
        row = SchemaReader.read(new FileMetaData().setSchema(elements).setKey_value_metadata(hints), false, true);
        out.write(MAGIC.getBytes(StandardCharsets.US_ASCII));
        memory = context.memory().reserve("a Parquet writer");
        gathering = new GroupEncoder(row, codec, context, memory.newPart());
    }

    @Override
    public void write(Batch batch) {
        for (int offset = 0; offset < batch.size(); ) {
            int count = Math.min(Math.min(batch.size() - offset, Batch.MODEST_ROWS), groupRows - gathering.rows());
            gathering.add(batch, offset, count);
            offset += count;
            if (gathering.rows() == groupRows || gathering.isOversized()) {
                endGroup();
            }
        }
    }

    private void endGroup() {
        GroupEncoder full = gathering;
        long budget = Math.min(context.memory().limit(), Runtime.getRuntime().maxMemory()) / MEMORY_SHARE;
        long slots = Math.min(context.settings().threads(), budget / Math.max(1, full.gatheredBytes()));
        if (slots <= 1 || full.rows() < Batch.MODEST_ROWS) {
            encodeHere();
            return;
        }
        running.add(new Encoding(full, context.scheduler().fork(full::encode)));
        gathering = running.size() > slots ? writeOldest() : new GroupEncoder(row, codec, context, memory.newPart());
    }

    private void encodeHere() {
        gathering.encode();
        writeRunning();
        store(gathering);
    }

    private void writeRunning() {
        while (!running.isEmpty()) {
            writeOldest().release();
        }
    }

    /** Gives the encoder, which is free again. */
    private GroupEncoder writeOldest() {
        Encoding oldest = running.remove();
        oldest.done().join();
        store(oldest.encoder());
        return oldest.encoder();
    }

    private void store(GroupEncoder encoder) {
        try {
            RowGroup group = encoder.writeTo(out, position);
            groups.add(group);
            position += group.getTotal_compressed_size();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void commit() {
        if (gathering.rows() > 0) {
            encodeHere();
        }
        writeRunning();
        FileMetaData metadata = new FileMetaData(
                        1,
                        elements,
                        groups.stream().mapToLong(RowGroup::getNum_rows).sum(),
                        groups)
                .setKey_value_metadata(hints.isEmpty() ? null : hints)
                .setCreated_by("firepanda version " + Version.text())
                .setColumn_orders(
                        Collections.nCopies(row.leaves().size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
        try {
            byte[] footer = Thrift.write(metadata);
            out.write(footer);
            ByteBuilder tail = new ByteBuilder();
            PlainEncoder.appendInt(footer.length, tail);
            tail.append(MAGIC);
            out.write(tail.bytes(), 0, tail.length());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        // Their failures no longer matter, but they must stop before their memory is given back.
        running.forEach(task -> task.done().abandon());
        memory.close();
    }
}
