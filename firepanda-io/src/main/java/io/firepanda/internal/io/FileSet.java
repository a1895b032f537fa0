package io.firepanda.internal.io;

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
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.format.FileFormat;
import io.firepanda.internal.io.format.OpenFile;
import io.firepanda.internal.io.format.Options;
import io.firepanda.internal.io.format.TypeSyntax;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Files of one format as one table, their columns matched by name. */
final class FileSet implements FileSource {
    /** The options that every format has for reading. */
    static final Set<String> OPTIONS = Set.of("filename", "hive_partitioning", "union_by_name");

    private static final int MAX_WARNINGS = 100;

    private final FileFormat format;
    private final FileReference reference;
    private final TypeSyntax types;
    private final Widening widening;
    private final Schema schema;
    private final List<FilePart> parts = new ArrayList<>();
    private final Map<String, Integer> partsByStamp = new HashMap<>();

    FileSet(
            FileFormat format,
            FileReference given,
            List<DataFile> files,
            TypeSyntax types,
            Widening widening,
            QueryContext context) {
        this.widening = widening;
        this.format = format;
        this.types = types;
        this.reference = given.withPaths(files.stream().map(DataFile::name).toList());
        Map<String, String> chosen = new HashMap<>(given.options());
        if (context.settings().exactTypes()) {
            chosen.put(Options.EXACT_TYPES, "true");
        }
        Options options = new Options(chosen, types);
        List<OpenFile> opened = OpenFiles.openAll(format, files, options, context);
        List<OpenFile> contents = opened.size() == 1 ? opened : format.reconcile(opened);
        Schema stored = options.flag("union_by_name", false)
                ? StoredColumns.union(contents, widening)
                : StoredColumns.same(contents);
        List<Field> fields = new ArrayList<>(stored.fields());
        Map<Integer, List<Value>> fromPaths = new HashMap<>();
        PathColumns.of(files, contents, stored, options).forEach((name, values) -> {
            int column = new Schema(fields).indexOf(name);
            if (column < 0) {
                column = fields.size();
                fields.add(new Field(name, values.get(0).type()));
            } else {
                fields.set(
                        column,
                        new Field(fields.get(column).name(), values.get(0).type()));
            }
            fromPaths.put(column, values);
        });
        this.schema = new Schema(fields);
        for (int index = 0; index < files.size(); index++) {
            parts.add(part(index, files.get(index), contents.get(index), fromPaths));
        }
    }

    private FilePart part(int index, DataFile file, OpenFile content, Map<Integer, List<Value>> fromPaths) {
        List<Integer> positions = new ArrayList<>();
        Map<Integer, Value> constants = new HashMap<>();
        Map<Integer, FilePart.Conversion> widened = new HashMap<>();
        Schema own = content.schema();
        for (int column = 0; column < schema.size(); column++) {
            Field field = schema.field(column);
            boolean isInPlace = column < own.size() && own.field(column).equals(field);
            int position = isInPlace ? column : FilePart.position(own, field.name());
            positions.add(position);
            if (position < 0) {
                List<Value> values = fromPaths.get(column);
                constants.put(column, values != null ? values.get(index) : Value.nullOf(field.type()));
            } else if (!own.field(position).type().equals(field.type())) {
                widened.put(column, context -> widening.cast(own.field(position).type(), field.type(), context));
            }
        }
        return new FilePart(file, content, positions, constants, widened);
    }

    @Override
    public FileReference reference() {
        return reference;
    }

    @Override
    public List<String> warnings() {
        return parts.stream()
                .flatMap(part -> part.content().warnings().stream())
                .distinct()
                .limit(MAX_WARNINGS)
                .toList();
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public long rowCount() {
        return parts.stream().mapToLong(part -> part.content().rowCount()).sum();
    }

    @Override
    public boolean isRowCountExact() {
        return parts.stream().allMatch(part -> part.content().isRowCountExact()) && isCurrent();
    }

    @Override
    public ColumnStatistics statistics(int column) {
        return merged(part -> part.statistics(column));
    }

    @Override
    public ColumnStatistics likelyStatistics(int column) {
        return merged(part -> part.likelyStatistics(column));
    }

    private ColumnStatistics merged(Function<FilePart, ColumnStatistics> ofPart) {
        ColumnStatistics all =
                parts.stream().map(ofPart).reduce(ColumnStatistics::merge).orElseThrow();
        return all.equals(ColumnStatistics.UNKNOWN) || isCurrent() ? all : ColumnStatistics.UNKNOWN;
    }

    @Override
    public OptionalLong distinctCount(int column) {
        return Collections.max(
                        parts, Comparator.comparingLong(part -> part.content().rowCount()))
                .distinctCount(column, rowCount());
    }

    @Override
    public Object version() {
        return parts.stream().map(part -> part.file().version()).toList();
    }

    /** Files that have changed since they were opened are read as they are now, if their columns are still the same. */
    @Override
    public TableSource latest(QueryContext context) {
        DataFile changed = parts.stream()
                .map(FilePart::file)
                .filter(file -> !file.isCurrent())
                .findFirst()
                .orElse(null);
        if (changed == null) {
            return this;
        }
        List<DataFile> files = parts.stream()
                .map(part -> DataFile.of(part.file().name(), part.file().path()))
                .toList();
        FileSet current = new FileSet(format, reference, files, types, widening, context);
        if (!current.schema.equals(schema)) {
            throw changed.corrupt("it has changed since the query was made. The columns were " + schema
                    + " and are now " + current.schema);
        }
        current.warnings().forEach(context::warn);
        return current;
    }

    @Override
    public Splits splits(List<ScanPredicate> predicates, QueryContext context) {
        return FileSplit.of(
                IntStream.range(0, parts.size()).boxed().toList(), parts.size(), parts::get, predicates, context);
    }

    @Override
    public ColumnStatistics statistics(Split split, int column) {
        FileSplit own = (FileSplit) split;
        return parts.get(own.part()).statistics(own.range(), column);
    }

    @Override
    public Scan scan(int[] columns, QueryContext context) {
        return scan(columns, ScanHints.NONE, context);
    }

    @Override
    public Scan scan(int[] columns, ScanHints hints, QueryContext context) {
        return new FileSetScan(parts::get, columns, hints, context);
    }

    /** A longer path would change the column {@code filename}, and may add those of partitions. */
    @Override
    public @Nullable FileSource portable(QueryContext context) {
        FileReference absolute = reference.isOnDefaultFileSystem() ? reference.absolute() : null;
        if (reference.equals(absolute)) {
            return (FileSource) latest(context);
        } else if (absolute == null || new Options(reference.options()).flag("filename", false)) {
            return null;
        }
        FileSource reopened = FileFormats.open(absolute, types, widening, context);
        return reopened.schema().equals(schema) ? reopened : null;
    }

    @Override
    public String stamp(Split split) {
        return stamp(parts.get(((FileSplit) split).part()).file());
    }

    /** A server's tag of the content is the same for all. A file system's key depends on the mount, and is left out. */
    private static String stamp(DataFile file) {
        int tag = file.version().identity() instanceof String text ? text.hashCode() : 0;
        return file.size() + "@" + file.version().modified() + "#" + tag + " " + file.name();
    }

    @Override
    public synchronized Split adopt(Split split, String stamp, QueryContext context) {
        if (partsByStamp.isEmpty()) {
            IntStream.range(0, parts.size())
                    .forEach(index -> partsByStamp.put(stamp(parts.get(index).file()), index));
        }
        return ((FileSplit) split).in(partsByStamp.get(stamp), stamp);
    }

    private boolean isCurrent() {
        return parts.stream().allMatch(part -> part.file().isCurrent());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FileSet files && reference.equals(files.reference) && schema.equals(files.schema);
    }

    @Override
    public int hashCode() {
        return reference.hashCode();
    }
}
