package io.firepanda.internal.io;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.memory.Heap;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.SplitReader;
import io.firepanda.internal.core.source.Splits;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.core.text.Utf8;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * {@code read_text} and {@code read_blob}, which give a row for each file, and {@code glob}, which gives only its
 * name.
 */
public final class WholeFiles implements TableSource {
    static final Set<String> FUNCTIONS = Set.of("read_text", "read_blob", "glob");

    private static final int CONTENT = 1;

    private final Schema schema;
    private final List<DataFile> files;

    private record OneFile(int index) implements Split {}

    WholeFiles(String function, List<DataFile> files) {
        this.files = files;
        this.schema = function.equals("glob")
                ? Schema.of(new Field("file", DataType.VARCHAR))
                : Schema.of(
                        new Field("filename", DataType.VARCHAR),
                        new Field("content", function.equals("read_text") ? DataType.VARCHAR : DataType.BLOB),
                        new Field("size", DataType.BIGINT),
                        new Field("last_modified", DataType.TIMESTAMPTZ));
    }

    /** The paths that the arguments of a call give. */
    public static FileReference reference(String function, List<Value> arguments, Map<String, Value> options) {
        Object first =
                arguments.size() == 1 && options.isEmpty() ? arguments.get(0).payload() : null;
        List<?> paths = first instanceof List<?> list ? list : Collections.singletonList(first);
        if (!paths.stream().allMatch(String.class::isInstance)) {
            throw new BindingException(function + " takes a path, or a list of paths");
        }
        return new FileReference(function, paths.stream().map(String::valueOf).toList(), Map.of());
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public Object version() {
        return files;
    }

    @Override
    public long rowCount() {
        return files.size();
    }

    @Override
    public boolean isRowCountExact() {
        return true;
    }

    @Override
    public Splits splits(List<ScanPredicate> predicates, QueryContext context) {
        return Splits.of(IntStream.range(0, files.size()).mapToObj(OneFile::new).toList());
    }

    @Override
    public Scan scan(int[] columns, QueryContext context) {
        return () -> new SplitReader() {
            private @Nullable DataFile unread;

            @Override
            public void open(Split split) {
                unread = files.get(((OneFile) split).index);
            }

            @Override
            public @Nullable Batch next() {
                DataFile file = unread;
                unread = null;
                return file == null
                        ? null
                        : new VectorBatch(IntStream.of(columns)
                                        .mapToObj(column -> read(file, column))
                                        .toArray(Vector[]::new))
                                .withSize(1);
            }
        };
    }

    private Vector read(DataFile file, int column) {
        return switch (column) {
            case 0 -> Value.varchar(file.name()).toVector();
            case CONTENT -> content(file);
            case 2 -> Value.bigint(file.size()).toVector();
            default ->
                new Value(
                                DataType.TIMESTAMPTZ,
                                ChronoUnit.MICROS.between(
                                        Instant.EPOCH, file.version().modified()))
                        .toVector();
        };
    }

    private Vector content(DataFile file) {
        if (file.size() > Integer.MAX_VALUE / 2) {
            throw new LimitExceededException(
                    "The file " + file.name() + " is over 1 GiB, which is the most that one value can be read from");
        }
        Heap.admit(2 * file.size());
        byte[] bytes;
        try (InputStream input = file.path().openStream()) {
            bytes = input.readNBytes((int) file.size() + 1);
        } catch (IOException e) {
            throw DataFile.failure("read", file.name(), e);
        }
        BytesVector vector = Vector.of(schema.field(CONTENT).type()).asBytes();
        if (bytes.length != file.size()) {
            throw file.changed();
        } else if (vector.type().equals(DataType.VARCHAR) && !Utf8.isValid(bytes, 0, bytes.length)) {
            throw file.corrupt("it is not UTF-8. read_blob reads any bytes");
        }
        vector.set(vector.addRow(), bytes, 0, bytes.length);
        return vector;
    }
}
