package io.firepanda.internal.io.parquet.write;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.parquet.schema.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.RowGroup;

/** Gathers a row group on one thread and encodes it on another. It is then used for a later group. */
final class GroupEncoder {
    /** A row group of wide rows is cut early. */
    private static final long MAX_GROUP_BYTES =
            Math.min(128L << 20, Runtime.getRuntime().maxMemory() / 16);

    private final Column.StructOf row;

    private final QueryContext context;
    private final Reservation.Part memory;
    private final ByteBuilder encoded = new ByteBuilder();

    private final ChunkEncoder encoder;

    /** Those of the column that was encoded last. Fresh arrays for each column and group took a fifth of the time. */
    private List<LeafBuffer> spent = List.of();

    private Vector[] columns;
    private int rows;
    private List<ColumnChunk> chunks = List.of();

    GroupEncoder(Column.StructOf row, CompressionCodec codec, QueryContext context, Reservation.Part memory) {
        this.row = row;
        this.encoder = new ChunkEncoder(new PageWriter(encoded, codec));
        this.context = context;
        this.memory = memory;
        columns = newColumns();
    }

    private Vector[] newColumns() {
        return Vector.of(row.fields().stream().map(Column::type).toList());
    }

    int rows() {
        return rows;
    }

    long gatheredBytes() {
        return Stream.of(columns).mapToLong(Vector::retainedBytes).sum();
    }

    boolean isOversized() {
        return gatheredBytes() > MAX_GROUP_BYTES;
    }

    void add(Batch batch, int offset, int count) {
        for (int column = 0; column < columns.length; column++) {
            columns[column].append(batch.column(column), offset, count);
        }
        rows += count;
        account();
    }

    /** One column after another, so that only one is ever held in both forms. */
    void encode() {

        chunks = new ArrayList<>();
        for (int column = 0; column < columns.length; column++) {
            Shredder shredder = new Shredder(row.fields().get(column), rows, spent);
            for (int offset = 0; offset < rows; offset += Batch.MODEST_ROWS) {
                context.checkCancelled();
                shredder.add(columns[column], offset, Math.min(rows - offset, Batch.MODEST_ROWS));
            }
            spent = shredder.leaves();
            account();
            spent.forEach(leaf -> chunks.add(new ColumnChunk(0).setMeta_data(encoder.write(leaf))));
        }
        spent = isOversized() ? List.of() : spent;
        account();
    }

    /** Writes the encoded group, which starts at a position in the file, and makes ready for the next. */
    RowGroup writeTo(OutputStream out, long position) throws IOException {
        long rawBytes = 0;
        for (ColumnChunk chunk : chunks) {
            ColumnMetaData column = chunk.getMeta_data();
            column.setData_page_offset(position + column.getData_page_offset());
            if (column.isSetDictionary_page_offset()) {
                column.setDictionary_page_offset(position + column.getDictionary_page_offset());
            }
            rawBytes += column.getTotal_uncompressed_size();
        }
        out.write(encoded.bytes(), 0, encoded.length());
        RowGroup group = new RowGroup(chunks, rawBytes, rows).setTotal_compressed_size(encoded.length());
        columns = isOversized() ? newColumns() : columns;
        Stream.of(columns).forEach(column -> column.reset(0));
        encoded.clear();
        rows = 0;
        return group;
    }

    /** Ends the encoder's use. */
    void release() {
        memory.resize(0);
    }

    private void account() {
        memory.resize(gatheredBytes()
                + encoded.bytes().length
                + spent.stream().mapToLong(LeafBuffer::retainedBytes).sum());
    }
}
