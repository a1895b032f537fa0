package io.firepanda.internal.io.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.core.source.Splits;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.format.OpenFile;
import io.firepanda.internal.io.text.Block;
import io.firepanda.internal.io.text.BlockIndex;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A JSON file that has been surveyed.
 *
 * @param record what a record becomes: a struct of the columns, or else the one column
 * @param doubts the warnings about types
 * @param remarks those about this file's text
 */
record JsonFile(
        BlockIndex index,
        Framing framing,
        Shape shape,
        List<Field> declared,
        boolean ignoresErrors,
        Target record,
        Schema schema,
        List<String> doubts,
        List<String> remarks)
        implements OpenFile {
    /** Keeps a batch of very many columns small. */
    private static final int MAX_BATCH_VALUES = 1 << 20;

    /** With the {@code declared} columns if there are any, and otherwise with those of the shape. */
    static JsonFile of(BlockIndex index, Framing framing, Shape shape, List<Field> declared, boolean ignoresErrors) {
        List<String> doubts = new ArrayList<>();
        Target record = declared.isEmpty()
                ? shape.target("", doubts)
                : Target.struct(
                        declared.stream().map(Field::name).toList(),
                        declared.stream().map(field -> Target.of(field.type())).toList());
        Schema schema = record.keys().isEmpty()
                ? Schema.of(new Field("json", record.type()))
                : new Schema(record.type().fields());
        return new JsonFile(
                index,
                framing,
                shape,
                declared,
                ignoresErrors,
                record,
                schema,
                Lists.map(
                        doubts, doubt -> index.text().file().name() + ": " + doubt + ". The option columns settles it"),
                List.of());
    }

    JsonFile withWarnings(List<String> aboutText) {
        return new JsonFile(index, framing, shape, declared, ignoresErrors, record, schema, doubts, aboutText);
    }

    @Override
    public List<String> warnings() {
        return Lists.concat(remarks, doubts);
    }

    @Override
    public long rowCount() {
        return index.rowCount();
    }

    @Override
    public boolean isRowCountExact() {
        return true;
    }

    @Override
    public DataFile file() {
        return index.text().file();
    }

    @Override
    public Splits splits(List<ScanPredicate> predicates, QueryContext context) {
        return index.splits();
    }

    @Override
    public Scan scan(int[] columns, QueryContext context) {
        return index.scan(() -> new Decoder(columns, context.settings().timeZone()));
    }

    private final class Decoder implements BlockIndex.Decoder {
        private final ValueReader reader;
        private final Vector records;
        private final Vector[] vectors;
        private final int capacity;
        private byte[] data = new byte[0];
        private Block block = new Block(0, 0, true);
        private @Nullable JsonParser parser;

        Decoder(int[] columns, ZoneId zone) {
            boolean hasKeys = !record.keys().isEmpty();
            List<Integer> wanted = IntStream.of(columns).boxed().distinct().toList();
            Target projected = hasKeys
                    ? Target.struct(
                            wanted.stream().map(record.keys()::get).toList(),
                            wanted.stream().map(record.children()::get).toList())
                    : record;
            reader = new ValueReader(projected, zone, ignoresErrors);
            records = Vector.of(projected.type());
            vectors = IntStream.of(columns)
                    .mapToObj(column -> hasKeys ? records.asStruct().field(wanted.indexOf(column)) : records)
                    .toArray(Vector[]::new);
            capacity = Math.min(Batch.MODEST_ROWS, MAX_BATCH_VALUES / (columns.length + 1) + 1);
        }

        @Override
        public void start(byte[] text, Block next) {
            data = text;
            block = next;
            try {
                parser = framing.open(text, next, offset -> {});
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public @Nullable Batch next() {
            JsonParser tokens = requireNonNull(parser);
            int rows = 0;
            records.reset(capacity);
            try {
                while (rows < capacity && Framing.nextRecord(tokens)) {
                    reader.read(tokens, data, records, rows++);
                }
            } catch (JsonProcessingException e) {
                throw Framing.error(index.text(), block, tokens, e);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            records.resize(rows);
            for (Vector vector : vectors) {
                if (vector instanceof LongVector longs) {
                    longs.tightenBounds();
                }
            }
            return rows == 0 ? null : new VectorBatch(vectors).withSize(rows);
        }
    }
}
