package io.firepanda.internal.delta.log;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.BatchSink;
import io.firepanda.internal.core.source.ListedRows;
import io.firepanda.internal.core.source.SourceRows;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.io.FileFormats;
import io.firepanda.internal.io.FileSink;
import io.firepanda.internal.io.filesystem.FileOutput;
import io.firepanda.internal.io.filesystem.StoragePath;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.format.OpenFile;
import io.firepanda.internal.io.format.Options;
import io.firepanda.internal.io.parquet.ParquetFormat;
import io.firepanda.internal.io.parquet.read.ParquetFile;
import io.firepanda.internal.sql.SqlStatement;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads and writes checkpoints: Parquet files with an action in each row. */
final class Checkpoints {
    private static final String VECTOR =
            "deletionVector STRUCT(storageType VARCHAR, pathOrInlineDv VARCHAR, \"offset\" INTEGER, sizeInBytes INTEGER, cardinality BIGINT)";

    /** The columns that are read and written. A tombstone needs no partition values, and delta-rs neither reads nor rightly writes a NULL there. */
    private static final Schema SCHEMA = new Schema(
            requireNonNull(SqlStatement.parseType("""
        STRUCT(
            txn STRUCT(appId VARCHAR, version BIGINT, lastUpdated BIGINT),
            add STRUCT(path VARCHAR, partitionValues MAP(VARCHAR, VARCHAR), size BIGINT, modificationTime BIGINT,
                dataChange BOOLEAN, stats VARCHAR, tags MAP(VARCHAR, VARCHAR), %1$s),
            remove STRUCT(path VARCHAR, deletionTimestamp BIGINT, dataChange BOOLEAN, %1$s),
            metaData STRUCT(id VARCHAR, name VARCHAR, description VARCHAR,
                format STRUCT(provider VARCHAR, options MAP(VARCHAR, VARCHAR)), schemaString VARCHAR,
                partitionColumns VARCHAR[], configuration MAP(VARCHAR, VARCHAR), createdTime BIGINT),
            protocol STRUCT(minReaderVersion INTEGER, minWriterVersion INTEGER, readerFeatures VARCHAR[], writerFeatures VARCHAR[]))
        """.formatted(VECTOR))).fields());

    private static final String SIDECAR = "sidecar";

    private Checkpoints() {}

    /** Gives each action of a checkpoint's files, and of the sidecars that they name. */
    static void read(List<StoragePath> files, StoragePath log, Consumer<JsonNode> use, QueryContext context)
            throws IOException {
        List<StoragePath> sidecars = new ArrayList<>();
        for (StoragePath file : files) {
            read(
                    file,
                    action -> {
                        if (action.hasNonNull(SIDECAR)) {
                            sidecars.add(log.resolve("_sidecars")
                                    .resolve(AddFile.decode(Actions.text(action.path(SIDECAR), "path"))
                                            .replaceFirst(".*/", "")));
                        }
                        use.accept(action);
                    },
                    context);
        }
        for (StoragePath sidecar : sidecars) {
            read(sidecar, use, context);
        }
    }

    private static void read(StoragePath file, Consumer<JsonNode> use, QueryContext context) throws IOException {
        if (file.fileName().endsWith(".json")) {
            Actions.read(file).forEach(use);
            return;
        }
        OpenFile rows = ((ParquetFile) FileFormats.openParquet(List.of(DataFile.of(file.toString(), file)), context)
                        .get(0))
                .narrowedTo(new Schema(Lists.concat(
                        SCHEMA.fields(),
                        List.of(new Field(SIDECAR, DataType.struct(List.of(new Field("path", DataType.VARCHAR))))))));
        List<String> kinds = rows.schema().names();
        SourceRows.forEachBatch(rows, IntStream.range(0, kinds.size()).toArray(), context, batch -> {
            for (int row = 0; row < batch.size(); row++) {
                for (int kind = 0; kind < kinds.size(); kind++) {
                    Vector column = batch.column(kind);
                    if (!column.isNull(row)) {
                        use.accept(Actions.of(kinds.get(kind), json(column.type(), column.get(row))));
                    }
                }
            }
        });
    }

    private static JsonNode json(DataType type, @Nullable Object payload) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (payload instanceof Long number) {
            return type.equals(DataType.BOOLEAN) ? nodes.booleanNode(number != 0) : nodes.numberNode(number);
        } else if (!(payload instanceof List<?> members)) {
            return payload instanceof String text ? nodes.textNode(text) : nodes.nullNode();
        } else if (type.kind() == DataType.Kind.LIST) {
            return nodes.arrayNode().addAll(Lists.map(members, member -> json(type.elementType(), member)));
        } else {
            ObjectNode object = nodes.objectNode();
            for (int index = 0; index < members.size(); index++) {
                Object member = members.get(index);
                if (type.kind() == DataType.Kind.MAP && member instanceof List<?> entry) {
                    object.set(String.valueOf(entry.get(0)), json(type.valueType(), entry.get(1)));
                } else if (member != null) {
                    object.set(
                            type.fields().get(index).name(),
                            json(type.fields().get(index).type(), member));
                }
            }
            return object;
        }
    }

    static void write(Snapshot snapshot, StoragePath log, QueryContext context) throws IOException {
        long expired = Instant.now().minus(snapshot.retention()).toEpochMilli();
        List<JsonNode> actions = new ArrayList<>(
                List.of(Actions.of("protocol", snapshot.protocol()), Actions.of("metaData", snapshot.metadata())));
        snapshot.applications().values().forEach(action -> actions.add(Actions.of("txn", action)));
        snapshot.files().values().forEach(file -> actions.add(Actions.of("add", file.action())));
        snapshot.tombstones().values().stream()
                .filter(action -> action.path("deletionTimestamp").asLong() > expired)
                .forEach(action -> actions.add(Actions.of("remove", action)));
        StoragePath file = log.resolve(DeltaLog.number(snapshot.version()) + ".checkpoint.parquet");
        try (BatchSink sink = FileSink.create(
                file.toString(),
                file.create(),
                out -> new ParquetFormat().create(out, SCHEMA, new Options(Map.of()), context))) {
            int[] columns = IntStream.range(0, SCHEMA.size()).toArray();
            for (int from = 0; from < actions.size(); from += Batch.MODEST_ROWS) {
                List<JsonNode> some = actions.subList(from, Math.min(actions.size(), from + Batch.MODEST_ROWS));
                sink.write(new VectorBatch(ListedRows.vectors(
                                SCHEMA, Lists.map(some, action -> members(SCHEMA.fields(), action)), columns))
                        .withSize(some.size()));
            }
            sink.commit();
        }
        try (FileOutput pointer = log.resolve("_last_checkpoint").create()) {
            Actions.write(
                    List.of(Actions.object().put("version", snapshot.version()).put("size", actions.size())),
                    pointer.stream());
            pointer.commit();
        }
    }

    private static List<@Nullable Object> members(List<Field> fields, JsonNode object) {
        List<@Nullable Object> members = new ArrayList<>();
        fields.forEach(field -> members.add(payload(field.type(), object.path(field.name()))));
        return members;
    }

    private static @Nullable Object payload(DataType type, JsonNode value) {
        if (value.isMissingNode() || value.isNull()) {
            return null;
        } else if (type.kind() == DataType.Kind.STRUCT) {
            return members(type.fields(), value);
        } else if (type.kind() == DataType.Kind.MAP) {
            return value.properties().stream()
                    .map(entry -> Arrays.asList(entry.getKey(), payload(type.valueType(), entry.getValue())))
                    .toList();
        } else if (type.kind() == DataType.Kind.LIST) {
            return value.valueStream().map(JsonNode::asText).toList();
        }
        return type.equals(DataType.VARCHAR) ? value.asText() : (Object) value.asLong();
    }
}
