package io.firepanda.internal.values;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.storage.Chunk;
import io.firepanda.internal.storage.ChunkWriter;
import io.firepanda.internal.storage.ColumnChunk;
import io.firepanda.internal.storage.Table;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Collects batches into a table, where a batch may have wider types than those before it. Chunks keep the types that they were
 * written with until the end, so each is converted at most once. Closing it frees what was not taken.
 */
final class WideningWriter implements AutoCloseable {
    private final List<String> names;
    private final QueryContext context;
    private final List<Chunk> chunks = new ArrayList<>();
    private List<DataType> types = List.of();
    private @Nullable ChunkWriter writer;

    WideningWriter(List<String> names, QueryContext context) {
        this.names = names;
        this.context = context;
    }

    void write(Vector[] columns) {
        List<DataType> given = Stream.of(columns).map(Vector::type).toList();
        if (writer == null || !given.equals(types)) {
            flush();
            types = given;
            writer = new ChunkWriter(types, context.memory());
        }
        writer.write(new VectorBatch(columns).withSize(columns[0].size()));
    }

    /** All rows, with the types of the last batch. The caller holds the table's one reference. */
    Table takeTable() {
        flush();
        for (int index = 0; index < chunks.size(); index++) {
            context.checkCancelled();
            for (int column = 0; column < types.size(); column++) {
                widen(index, column);
            }
        }
        List<Field> fields = IntStream.range(0, names.size())
                .mapToObj(column -> new Field(names.get(column), types.get(column)))
                .toList();
        Table table = new Table(new Schema(fields), chunks);
        chunks.clear();
        return table;
    }

    private void widen(int index, int column) {
        Chunk chunk = chunks.get(index);
        ColumnChunk narrow = chunk.columns().get(column);
        if (!narrow.type().equals(types.get(column))) {
            Vector values = Vector.of(narrow.type());
            narrow.read(0, chunk.size(), values);
            Vector wide = Columns.retyped(names.get(column), types.get(column), values);
            List<ColumnChunk> columns = new ArrayList<>(chunk.columns());
            columns.set(column, ColumnChunk.of(wide, context.memory()));
            chunks.set(index, new Chunk(columns, chunk.size()));
            narrow.release();
        }
    }

    private void flush() {
        if (writer != null) {
            chunks.addAll(writer.takeChunks());
            writer.close();
            writer = null;
        }
    }

    @Override
    public void close() {
        if (writer != null) {
            writer.close();
        }
        chunks.forEach(Chunk::release);
        chunks.clear();
    }
}
