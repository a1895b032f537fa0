package io.firepanda.internal.io.parquet.write;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Version;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.scan.BatchSink;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.io.parquet.schema.Column;
import io.firepanda.internal.io.parquet.schema.SchemaReader;
import io.firepanda.internal.io.parquet.schema.SchemaWriter;
import io.firepanda.types.Schema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/** Writes rows as one Parquet file, of which it holds one row group in memory. */
public final class ParquetSink implements BatchSink {
    private static final String MAGIC = "PAR1";

    /** A row group of wide rows is cut early. */
    private static final long MAX_GROUP_BYTES = 128L << 20;

    private final OutputStream out;
    private final List<SchemaElement> elements;
    private final List<Column> columns;
    private final List<LeafBuffer> leaves;
    private final Shredder shredder;
    private final ChunkEncoder encoder;
    private final int groupRows;
    private final QueryContext context;
    private final Reservation memory;
    private final List<RowGroup> groups = new ArrayList<>();
    private int buffered;

    public ParquetSink(OutputStream out, Schema schema, CompressionCodec codec, int groupRows, QueryContext context)
            throws IOException {
        this.out = out;
        this.groupRows = groupRows;
        this.context = context;
        elements = SchemaWriter.write(schema);
        Column.StructOf row = SchemaReader.read(elements, false);
        columns = row.fields();
        leaves = row.leaves().stream().map(LeafBuffer::new).toList();
        shredder = new Shredder(leaves);
        out.write(MAGIC.getBytes(StandardCharsets.US_ASCII));
        encoder = new ChunkEncoder(new PageWriter(out, MAGIC.length(), codec));
        memory = context.memory().reserve("a Parquet writer");
    }

    @Override
    public void write(Batch batch) {
        for (int offset = 0; offset < batch.size(); ) {
            int count = Math.min(Math.min(batch.size() - offset, Batch.CAPACITY), groupRows - buffered);
            for (int column = 0; column < columns.size(); column++) {
                shredder.add(columns.get(column), batch.column(column), offset, count);
            }
            leaves.forEach(LeafBuffer::endRows);
            offset += count;
            buffered += count;
            memory.resize(leaves.stream().mapToLong(LeafBuffer::retainedBytes).sum());
            if (buffered == groupRows
                    || leaves.stream().mapToLong(LeafBuffer::bufferedBytes).sum() > MAX_GROUP_BYTES) {
                writeGroup();
            }
        }
    }

    private void writeGroup() {
        List<ColumnChunk> chunks = new ArrayList<>();
        for (LeafBuffer leaf : leaves) {
            context.checkCancelled();
            try {
                chunks.add(new ColumnChunk(0).setMeta_data(encoder.write(leaf)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            leaf.clear();
        }
        long bytes = chunks.stream()
                .mapToLong(chunk -> chunk.getMeta_data().getTotal_uncompressed_size())
                .sum();
        groups.add(new RowGroup(chunks, bytes, buffered));
        buffered = 0;
    }

    @Override
    public void commit() {
        if (buffered > 0) {
            writeGroup();
        }
        FileMetaData metadata = new FileMetaData(
                        1,
                        elements,
                        groups.stream().mapToLong(RowGroup::getNum_rows).sum(),
                        groups)
                .setCreated_by("firepanda version " + Version.text())
                .setColumn_orders(Collections.nCopies(leaves.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
        try {
            ByteArrayOutputStream footer = new ByteArrayOutputStream();
            Util.writeFileMetaData(metadata, footer);
            footer.writeTo(out);
            ByteBuilder tail = new ByteBuilder();
            PlainEncoder.appendInt(footer.size(), tail);
            tail.append(MAGIC);
            out.write(tail.bytes(), 0, tail.length());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        memory.close();
    }
}
