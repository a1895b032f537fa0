package io.firepanda.internal.delta;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.firepanda.errors.BindingException;
import io.firepanda.errors.FileAccessException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.BatchSink;
import io.firepanda.internal.core.source.DurableTable;
import io.firepanda.internal.core.source.FileSource;
import io.firepanda.internal.core.source.ListedRows;
import io.firepanda.internal.core.source.SourceRows;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.delta.log.Actions;
import io.firepanda.internal.delta.log.AddFile;
import io.firepanda.internal.delta.log.DeltaLog;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.io.FileFormats;
import io.firepanda.internal.io.Widening;
import io.firepanda.internal.io.format.Options;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** A version of a Delta table. Rows change by copy on write: a file that loses any is written anew without them. */
final class DeltaTable implements DurableTable {
    private static final Schema HISTORY = Schema.of(
            new Field("version", DataType.BIGINT),
            new Field("timestamp", DataType.TIMESTAMPTZ),
            new Field("operation", DataType.VARCHAR),
            new Field("engine", DataType.VARCHAR));

    private final Origin origin;
    private final Changes changes;
    private final Features features;
    private final @Nullable TableColumns columns;

    /**
     * What all versions that come of one have in common.
     *
     * @param refusal why the table cannot be written; null if it can
     */
    record Origin(String name, TableFolder folder, @Nullable String refusal, Widening casts, NewFiles newFiles) {}

    DeltaTable(Origin origin, Changes changes) {
        this.origin = origin;
        this.changes = changes;
        this.features = new Features(changes.result(), origin.folder.name());
        features.requireReadable();
        this.columns = changes.result().exists()
                ? origin.folder.attempt(
                        "read", () -> new TableColumns(changes.result().metadata(), features.columnMapping()))
                : null;
    }

    @Override
    public String name() {
        return origin.name;
    }

    @Override
    public boolean exists() {
        return columns != null;
    }

    private TableColumns columns() {
        if (columns == null) {
            throw new FileAccessException("Cannot read " + origin.folder.name()
                    + ": it is no Delta table, since it has no commit in a folder " + DeltaLog.FOLDER);
        }
        return columns;
    }

    @Override
    public Layout layout() {
        return columns().layout();
    }

    private List<AddFile> files() {
        return List.copyOf(changes.result().files().values());
    }

    private DeltaSource sourceOf(List<AddFile> files, @Nullable Field extra) {
        return new DeltaSource(origin.folder, columns(), files, extra, origin.casts);
    }

    @Override
    public FileSource source() {
        boolean hasFilename = new Options(origin.folder.reference().options()).flag("filename", false);
        if (hasFilename && columns().schema.indexOf("filename") >= 0) {
            throw new BindingException("The option filename adds a column of that name, and the table has one");
        }
        return sourceOf(files(), hasFilename ? DeltaSource.FILENAME : null)
                .committedAs(changes.operation().isEmpty() ? changes.result().version() : -1);
    }

    @Override
    public TableSource withRowIds() {
        return sourceOf(files(), DeltaSource.ROW_ID);
    }

    @Override
    public long rowCount() {
        return source().rowCount();
    }

    private void requireWritable(QueryContext context) {
        FileFormats.requireAccess(context);
        if (origin.refusal != null) {
            throw new BindingException(origin.refusal);
        }
        features.requireWritable();
    }

    private DeltaTable with(List<? extends JsonNode> actions, String operation) {
        return new DeltaTable(origin, changes.and(actions, operation));
    }

    private static List<ObjectNode> removals(Collection<AddFile> files) {
        return files.stream().map(file -> file.removal(true, Instant.now())).toList();
    }

    @Override
    public DurableTable replace(Layout layout, QueryContext context) {
        requireWritable(context);
        features.requireDeletable();
        ObjectNode schema = DeltaTypes.write(layout.schema(), layout.notNull());
        if (exists()) {
            features.requireInsertable(columns().json);
        }
        DeltaTable next = with(
                Lists.concat(removals(files()), definition(schema, layout.partitionBy())),
                exists() ? "CREATE OR REPLACE TABLE" : "CREATE TABLE");
        next.requireStorable(layout, context);
        return next;
    }

    @Override
    public DurableTable extend(Layout layout, QueryContext context) {
        requireWritable(context);
        ObjectNode schema = DeltaTypes.write(layout.schema(), layout.notNull());
        ArrayNode fields = schema.withArray("fields");
        for (int column = 0; column < columns().schema.size(); column++) {
            fields.set(
                    column,
                    columns()
                            .json
                            .path("fields")
                            .path(column)
                            .<ObjectNode>deepCopy()
                            .put("nullable", !layout.notNull().contains(column)));
        }
        DeltaTable next = with(definition(schema, layout.partitionBy()), "ALTER TABLE");
        next.requireStorable(layout, context);
        return next;
    }

    /** A table that exists keeps its identity and its properties. */
    private List<ObjectNode> definition(JsonNode schema, List<String> partitionBy) {
        ObjectNode metadata;
        if (exists()) {
            metadata = changes.result().metadata().deepCopy();
        } else {
            metadata = Actions.object()
                    .put("id", UUID.randomUUID().toString())
                    .put("createdTime", Instant.now().toEpochMilli());
            metadata.putObject("format").put("provider", "parquet").putObject("options");
            metadata.putObject("configuration");
        }
        partitionBy.forEach(metadata.put("schemaString", schema.toString()).putArray("partitionColumns")::add);
        return List.of(Actions.of("protocol", features.protocolFor(schema)), Actions.of("metaData", metadata));
    }

    private void requireStorable(Layout wanted, QueryContext context) {
        TableColumns own = columns();
        if (own.stored.isEmpty() || Set.copyOf(own.keys).size() < own.keys.size()) {
            throw new BindingException(
                    "The partition columns of a Delta table must differ, and leave a column for its files");
        }
        for (int index = 0; index < own.schema.size(); index++) {
            Field column = own.schema.field(index);
            if (own.keys.contains(index) && !LogValues.canPartition(column.type())) {
                throw new UnsupportedFeatureException(
                        "The partition column " + column + " is not supported in a Delta table");
            } else if (!column.type().equals(wanted.schema().field(index).type())) {
                context.warn("The column " + wanted.schema().field(index) + " is stored as " + column.type()
                        + ", since Delta has no such type");
            }
        }
    }

    private List<ObjectNode> write(Consumer<BatchSink> rows, QueryContext context) {
        DataWriter writer = new DataWriter(origin.folder, columns(), origin.newFiles, context);
        try (BatchSink sink = writer.sink()) {
            rows.accept(sink);
        }
        return writer.actions();
    }

    @Override
    public DurableTable append(Schema given, Consumer<BatchSink> rows, QueryContext context) {
        requireWritable(context);
        features.requireInsertable(columns().json);
        if (columns().keys.stream()
                .anyMatch(key ->
                        !LogValues.canPartition(columns().schema.field(key).type()))) {
            throw new UnsupportedFeatureException(
                    "Writing a Delta table that is partitioned by a BLOB is not supported");
        }
        return with(
                write(
                        sink -> rows.accept(new InsertedRows(name(), given, layout(), origin.casts, sink, context)),
                        context),
                "WRITE");
    }

    @Override
    public DurableTable delete(LongStream ids, QueryContext context) {
        requireWritable(context);
        List<AddFile> all = files();
        RoaringBitmap[] gone =
                Stream.generate(RoaringBitmap::new).limit(all.size()).toArray(RoaringBitmap[]::new);
        ids.forEach(id -> gone[(int) (id >>> DeltaSource.ROW_BITS)].add((int) id));
        List<ObjectNode> actions = new ArrayList<>();
        for (int index = 0; index < gone.length; index++) {
            AddFile file = all.get(index);
            RoaringBitmap rows = gone[index];
            if (!rows.isEmpty()) {
                features.requireDeletable();
                actions.addAll(removals(List.of(file)));
                actions.addAll(
                        rows.getLongCardinality() == file.rowCount()
                                ? List.of()
                                : copy(sourceOf(List.of(file), null).without(rows), context));
            }
        }
        return with(actions, "DELETE");
    }

    private List<ObjectNode> copy(DeltaSource rows, QueryContext context) {
        return write(
                sink -> {
                    SourceRows.forEachBatch(
                            rows, IntStream.range(0, rows.schema().size()).toArray(), context, sink::write);
                    sink.commit();
                },
                context);
    }

    /** Joins the files of each partition that are under half the size of a full one, or have deleted rows. */
    @Override
    public DurableTable compact(QueryContext context) {
        requireWritable(context);
        DeltaSource all = sourceOf(files(), null);
        Map<List<Value>, List<AddFile>> partitions = files().stream()
                .filter(file -> file.size() < DataWriter.FILE_BYTES / 2
                        || file.deletionVector().isObject())
                .collect(Collectors.groupingBy(
                        file -> Lists.map(columns().keys, key -> all.key(file, key)),
                        LinkedHashMap::new,
                        Collectors.toList()));
        List<ObjectNode> actions = new ArrayList<>();
        for (List<AddFile> files : partitions.values()) {
            if (files.size() > 1 || files.get(0).deletionVector().isObject()) {
                actions.addAll(removals(files));
                actions.addAll(copy(sourceOf(files, null), context));
            }
        }
        return with(actions, Changes.COMPACTION);
    }

    @Override
    public void commit(boolean wasRead, QueryContext context) {
        origin.folder.attempt("write", () -> {
            changes.commit(origin.folder, origin.newFiles, wasRead, context);
            return this;
        });
    }

    @Override
    public long vacuum(@Nullable Duration retention, QueryContext context) {
        requireWritable(context);
        return origin.folder.attempt("write", () -> {
            // The moment comes first, so that a commit which the snapshot misses has only later files, or ran for
            // longer than the retention.
            Instant since = Instant.now()
                    .minus(retention != null ? retention : changes.result().retention());
            return new Cleaner(origin.folder, context)
                    .vacuum(origin.folder.log().latest(context), since);
        });
    }

    @Override
    public void drop(QueryContext context) {
        requireWritable(context);
        origin.folder.attempt("write", () -> {
            new Cleaner(origin.folder, context).drop();
            return this;
        });
    }

    @Override
    public TableSource history(QueryContext context) {
        columns();
        return new ListedRows(
                HISTORY,
                Lists.map(
                        origin.folder.attempt("read", () -> origin.folder.log().history(commit -> false, context)),
                        commit -> Arrays.<@Nullable Object>asList(
                                commit.version(),
                                ChronoUnit.MICROS.between(Instant.EPOCH, commit.time()),
                                commit.information().path("operation").textValue(),
                                commit.information().path("engineInfo").textValue())));
    }

    @Override
    public void close() {
        origin.newFiles.close();
    }
}
