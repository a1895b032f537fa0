package io.firepanda.internal.io.binary;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.source.BatchSink;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.ScanFailure;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.SplitReader;
import io.firepanda.internal.core.source.Splits;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.io.filesystem.StoragePath;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.format.FileFormat;
import io.firepanda.internal.io.format.OpenFile;
import io.firepanda.internal.io.format.Options;
import io.firepanda.types.Schema;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A table as boxed payloads, which goes to and from a file without the engine. */
public record BoxedTable(Schema schema, List<List<Object>> columns, String report) {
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

    public static BoxedTable read(FileFormat format, byte[] bytes, ScanPredicate... predicates) throws IOException {
        Path path = Files.createTempFile("rows", ".bin");
        try (MemoryPool memory = new MemoryPool(64 << 20)) {
            Files.write(path, bytes);
            QueryContext context = new QueryContext(Settings.defaults(), memory);
            OpenFile file = format.open(DataFile.of("rows.bin", StoragePath.of(path)), new Options(Map.of()), context);
            try {
                return drain(file, List.of(predicates), context);
            } catch (ScanFailure e) {
                throw e.fault();
            }
        } finally {
            Files.delete(path);
        }
    }

    /** Reads every split, each after a trip through Java serialization. */
    public static BoxedTable drain(TableSource source, List<ScanPredicate> predicates, QueryContext context) {
        List<List<Object>> columns = new ArrayList<>();
        source.schema().fields().forEach(field -> columns.add(new ArrayList<>()));
        Splits splits = source.splits(predicates, context);
        try (Scan scan = source.scan(IntStream.range(0, columns.size()).toArray(), context);
                SplitReader reader = scan.newReader()) {
            for (Split split : splits.list()) {
                reader.open(copy(split));
                for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                    for (int column = 0; column < columns.size(); column++) {
                        collect(batch.column(column), columns.get(column));
                    }
                }
            }
        }
        return new BoxedTable(source.schema(), columns, splits.remark());
    }

    private static Split copy(Split split) {
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            new ObjectOutputStream(bytes).writeObject(split);
            return (Split) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new AssertionError(e);
        }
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
