package io.firepanda.internal.io.binary;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.scan.BatchSink;
import io.firepanda.internal.core.scan.Scan;
import io.firepanda.internal.core.scan.ScanFailure;
import io.firepanda.internal.core.scan.ScanPredicate;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.format.FileFormat;
import io.firepanda.internal.io.format.OpenFile;
import io.firepanda.internal.io.format.Options;
import io.firepanda.types.Schema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A table as boxed payloads, which goes to and from a file without the engine. */
public record Rows(Schema schema, List<List<Object>> columns, String report) {
    public Vector[] vectors() {
        Vector[] vectors = Vector.of(schema.types());
        for (int column = 0; column < vectors.length; column++) {
            for (Object payload : columns.get(column)) {
                vectors[column].set(vectors[column].addRow(), payload);
            }
        }
        return vectors;
    }

    public byte[] write(FileFormat format, Map<String, String> options) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Vector[] vectors = vectors();
        try (MemoryPool memory = new MemoryPool(64 << 20);
                BatchSink sink = format.create(
                        out, schema, new Options(options), new QueryContext(Settings.defaults(), memory))) {
            sink.write(new VectorBatch(vectors).withSize(vectors[0].size()));
            sink.commit();
        }
        return out.toByteArray();
    }

    public static Rows read(FileFormat format, byte[] bytes, ScanPredicate... predicates) throws IOException {
        Path path = Files.createTempFile("rows", ".bin");
        try (MemoryPool memory = new MemoryPool(64 << 20)) {
            Files.write(path, bytes);
            QueryContext context = new QueryContext(Settings.defaults(), memory);
            OpenFile file = format.open(DataFile.of("rows.bin", path), new Options(Map.of()), context);
            try (Scan scan =
                    file.open(IntStream.range(0, file.schema().size()).toArray(), List.of(predicates), context)) {
                return drain(file.schema(), scan);
            } catch (ScanFailure e) {
                throw e.fault();
            }
        } finally {
            Files.delete(path);
        }
    }

    public static Rows drain(Schema schema, Scan scan) {
        List<List<Object>> columns = new ArrayList<>();
        schema.fields().forEach(field -> columns.add(new ArrayList<>()));
        Scan.Reader reader = scan.newReader();
        while (reader.nextMorsel() >= 0) {
            for (Batch batch = reader.nextBatch(); batch != null; batch = reader.nextBatch()) {
                for (int column = 0; column < columns.size(); column++) {
                    collect(batch.column(column), columns.get(column));
                }
            }
        }
        return new Rows(schema, columns, scan.report());
    }

    private static void collect(Vector vector, List<Object> out) {
        for (int row = 0; row < vector.size(); row++) {
            out.add(vector.get(row));
            if (vector instanceof LongVector longs && !vector.isNull(row)) {
                long value = longs.values()[row];
                assertThat(longs.min() <= value && value <= longs.max())
                        .as("the bounds hold")
                        .isTrue();
            }
        }
    }
}
