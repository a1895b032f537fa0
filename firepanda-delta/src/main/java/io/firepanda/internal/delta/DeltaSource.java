package io.firepanda.internal.delta;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.DataException;
import io.firepanda.errors.FileAccessException;
import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.ColumnStatistics;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.source.FileSource;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.ScanHints;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.Splits;
import io.firepanda.internal.delta.log.AddFile;
import io.firepanda.internal.io.FileFormats;
import io.firepanda.internal.io.FilePart;
import io.firepanda.internal.io.FileSetScan;
import io.firepanda.internal.io.FileSplit;
import io.firepanda.internal.io.Widening;
import io.firepanda.internal.io.filesystem.StoragePath;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.format.OpenFile;
import io.firepanda.internal.io.parquet.read.ParquetFile;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** The rows of some of a table's files. A file is opened only if neither its partition nor the log's statistics rule it out. */
final class DeltaSource implements FileSource {
    /** A file's place in the list, and below these bits a row's in the file. */
    static final int ROW_BITS = Integer.SIZE;

    static final Field ROW_ID = new Field("rowid", DataType.BIGINT);
    static final Field FILENAME = new Field("filename", DataType.VARCHAR);

    /** To guess the rows of a file that has no statistics. */
    private static final int BYTES_PER_ROW = 40;

    /** Fewer files are looked up in the time that a thread takes to wake. */
    private static final int MIN_FILES_TO_SHARE = 8;

    private final TableFolder folder;
    private final TableColumns columns;
    private final List<AddFile> files;
    private final Widening casts;
    private final @Nullable Field extra;
    private final Schema schema;
    private long committedVersion = -1;
    private final RoaringBitmap leftOut = new RoaringBitmap();
    private final Map<Integer, FilePart> parts = new ConcurrentHashMap<>();
    private final Map<String, Integer> partsByStamp = new HashMap<>();
    private final Map<Integer, ColumnStatistics> bounds = new ConcurrentHashMap<>();

    /** @param extra a last column: {@link #ROW_ID}, {@link #FILENAME} or none */
    DeltaSource(TableFolder folder, TableColumns columns, List<AddFile> files, @Nullable Field extra, Widening casts) {
        this.folder = folder;
        this.columns = columns;
        this.files = files;
        this.extra = extra;
        this.casts = casts;
        this.schema =
                extra == null ? columns.schema : new Schema(Lists.concat(columns.schema.fields(), List.of(extra)));
    }

    /** For a source of one file that has not been read yet: leaves out more of its rows. */
    DeltaSource without(RoaringBitmap rows) {
        leftOut.or(rows);
        return this;
    }

    /** For a source that has not been read yet: says that it is all of a version in the log. */
    DeltaSource committedAs(long version) {
        committedVersion = version;
        return this;
    }

    @Override
    public FileReference reference() {
        return folder.reference();
    }

    @Override
    public @Nullable FileSource portable(QueryContext context) {
        if (committedVersion < 0 || !reference().isOnDefaultFileSystem()) {
            return null;
        }
        FileReference absolute = reference().absolute();
        if (extra != null && !absolute.equals(reference())) {
            return null;
        }
        Map<String, String> options = new HashMap<>(absolute.options());
        options.remove("timestamp");
        options.put("version", String.valueOf(committedVersion));
        return new DeltaSource(
                TableFolder.of(new FileReference(absolute.format(), absolute.paths(), options), context),
                columns,
                files,
                extra,
                casts);
    }

    @Override
    public String stamp(Split split) {
        return stamp(files.get(((FileSplit) split).part()));
    }

    private static String stamp(AddFile file) {
        return file.size() + " " + AddFile.key(file.action());
    }

    /** Files are found by their stamps, since a checkpoint may list them in another order than the commits did. */
    @Override
    public synchronized Split adopt(Split split, String stamp, QueryContext context) {
        if (partsByStamp.isEmpty()) {
            IntStream.range(0, files.size()).forEach(index -> partsByStamp.put(stamp(files.get(index)), index));
        }
        FileSplit own = ((FileSplit) split).in(partsByStamp.get(stamp), stamp);
        open(own.part(), context);
        return own;
    }

    @Override
    public List<String> warnings() {
        return List.of();
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public Object version() {
        return Lists.map(files, file -> AddFile.key(file.action()));
    }

    @Override
    public long rowCount() {
        return files.stream()
                .mapToLong(file -> file.rowCount() >= 0 ? file.rowCount() : 1 + file.size() / BYTES_PER_ROW)
                .sum();
    }

    @Override
    public boolean isRowCountExact() {
        return files.stream().allMatch(file -> file.rowCount() >= 0);
    }

    @Override
    public ColumnStatistics likelyStatistics(int column) {
        return bounds.computeIfAbsent(
                column,
                absent -> files.stream()
                        .map(file -> statistics(file, column))
                        .reduce(ColumnStatistics::merge)
                        .orElse(ColumnStatistics.UNKNOWN));
    }

    private ColumnStatistics statistics(AddFile file, int column) {
        if (column == columns.schema.size()) {
            return ColumnStatistics.UNKNOWN;
        } else if (!columns.keys.contains(column)) {
            return LogValues.statistics(file, columns.physical.field(column));
        }
        Value key = key(file, column);
        return key.isNull() ? new ColumnStatistics(null, null, file.rowCount()) : new ColumnStatistics(key, key, 0);
    }

    Value key(AddFile file, int column) {
        return folder.attempt(
                "read",
                () -> LogValues.partition(
                        file.partitionValues()
                                .path(columns.physical.field(column).name()),
                        columns.schema.field(column)));
    }

    @Override
    public ColumnStatistics statistics(Split split, int column) {
        FileSplit own = (FileSplit) split;
        return part(own.part()).statistics(own.range(), column);
    }

    /** Goes by the largest file. */
    @Override
    public OptionalLong distinctCount(int column) {
        QueryContext statement = Checkpoint.statement();
        if (columns.keys.contains(column)) {
            return OptionalLong.of(
                    files.stream().map(file -> key(file, column)).distinct().count());
        } else if (files.isEmpty() || statement == null) {
            return OptionalLong.empty();
        }
        int largest = files.indexOf(Collections.max(files, Comparator.comparingLong(AddFile::size)));
        try {
            open(largest, statement);
        } catch (DataException | FileAccessException forTheScanToReport) {
            return OptionalLong.empty();
        }
        return part(largest).distinctCount(column, rowCount());
    }

    @Override
    public Splits splits(List<ScanPredicate> predicates, QueryContext context) {
        FileFormats.requireAccess(context);
        List<Integer> candidates = IntStream.range(0, files.size())
                .filter(index -> predicates.stream().noneMatch(predicate -> excludes(predicate, files.get(index))))
                .boxed()
                .toList();
        context.scheduler()
                .forEachTask(
                        candidates.size(),
                        candidates.size() < MIN_FILES_TO_SHARE ? 0 : Long.MAX_VALUE,
                        index -> open(candidates.get(index), context));
        return FileSplit.of(candidates, files.size(), this::part, predicates, context);
    }

    private boolean excludes(ScanPredicate predicate, AddFile file) {
        ColumnStatistics known = statistics(file, predicate.column());
        boolean isAllNull = columns.keys.contains(predicate.column())
                ? known.min() == null
                : known.nullCount() >= 0
                        && known.nullCount()
                                == file.statistics().path("numRecords").asLong(-1);
        return isAllNull || predicate.excludes(known);
    }

    @Override
    public Scan scan(int[] wanted, QueryContext context) {
        return scan(wanted, ScanHints.NONE, context);
    }

    @Override
    public Scan scan(int[] wanted, ScanHints hints, QueryContext context) {
        return new FileSetScan(this::part, wanted, hints, context);
    }

    private FilePart part(int index) {
        return requireNonNull(parts.get(index));
    }

    private void open(int index, QueryContext context) {
        if (parts.containsKey(index)) {
            return;
        }
        AddFile added = files.get(index);
        parts.put(index, folder.attempt("read", () -> {
            StoragePath path = folder.file(added.uri());
            ParquetFile file =
                    (ParquetFile) FileFormats.openParquet(List.of(DataFile.of(path.toString(), path)), context)
                            .get(0);
            RoaringBitmap deleted = added.deletionVector().isObject()
                    ? RoaringBitmap.or(leftOut, DeletionVectors.read(added.deletionVector(), folder))
                    : leftOut;
            return part(
                    added,
                    file,
                    deleted.isEmpty() && !ROW_ID.equals(extra)
                            ? file
                            : new LiveRows(file, deleted, (long) index << ROW_BITS));
        }));
    }

    private FilePart part(AddFile added, ParquetFile file, OpenFile content) {
        Schema named = columns.namedAsIn(file);
        List<Integer> positions = new ArrayList<>();
        Map<Integer, Value> constants = new HashMap<>();
        Map<Integer, FilePart.Conversion> conversions = new HashMap<>();
        for (int column = 0; column < named.size(); column++) {
            DataType type = schema.field(column).type();
            int position = columns.keys.contains(column)
                    ? -1
                    : file.schema().indexOf(named.field(column).name());
            positions.add(position);
            if (position < 0) {
                constants.put(column, columns.keys.contains(column) ? key(added, column) : Value.nullOf(type));
            } else if (!file.schema().field(position).type().equals(type)
                    || !named.field(column).type().equals(type)) {
                conversions.put(
                        column,
                        new Conversions(file.file(), casts)
                                .of(
                                        file.schema().field(position).type(),
                                        named.field(column).type(),
                                        type));
            }
        }
        positions.add(ROW_ID.equals(extra) ? file.schema().size() : -1);
        if (FILENAME.equals(extra)) {
            constants.put(named.size(), Value.varchar(file.file().name()));
        }
        return new FilePart(file.file(), content, positions, constants, conversions);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DeltaSource source
                && reference().equals(source.reference())
                && schema.equals(source.schema)
                && version().equals(source.version());
    }

    @Override
    public int hashCode() {
        return reference().hashCode();
    }
}
