package io.firepanda.internal.delta;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.source.DurableTable;
import io.firepanda.internal.delta.log.Actions;
import io.firepanda.internal.io.parquet.read.ParquetFile;
import io.firepanda.types.Schema;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A table's columns as queries see them, and as its files and its log name them. */
final class TableColumns {
    final JsonNode json;
    final Schema schema;

    /** The same columns and fields, under the names that they keep when they are renamed. */
    final Schema physical;

    final List<Integer> keys;

    /** Those that are no partition keys. */
    final List<Integer> stored;

    private final boolean isMappedById;

    /** @param mapping the mode of column mapping */
    TableColumns(JsonNode metadata, String mapping) {
        try {
            json = Actions.parse(Actions.text(metadata, "schemaString"));
        } catch (JsonProcessingException e) {
            throw new DataException("its schema is not valid JSON", e);
        }
        schema = new Schema(DeltaTypes.fields(json, field -> Actions.text(field, "name")));
        physical = mapping.equals("none")
                ? schema
                : new Schema(DeltaTypes.fields(
                        json, field -> Actions.text(field.path("metadata"), "delta.columnMapping.physicalName")));
        keys = metadata.path("partitionColumns")
                .valueStream()
                .map(name -> schema.indexOf(name.asText()))
                .toList();
        if (keys.contains(-1)) {
            throw new DataException("its schema lacks a partition column");
        }
        stored = IntStream.range(0, schema.size())
                .filter(column -> !keys.contains(column))
                .boxed()
                .toList();
        isMappedById = mapping.equals("id");
    }

    DurableTable.Layout layout() {
        return new DurableTable.Layout(
                schema,
                IntStream.range(0, schema.size())
                        .filter(column -> !json.path("fields")
                                .path(column)
                                .path("nullable")
                                .asBoolean(true))
                        .boxed()
                        .collect(Collectors.toSet()),
                Lists.map(keys, key -> schema.field(key).name()));
    }

    /** The columns under the names that a file has for them. What it lacks gets a name that it does not have. */
    Schema namedAsIn(ParquetFile file) {
        if (!isMappedById) {
            return physical;
        }
        Map<Integer, String> names = file.namesById();
        if (names.isEmpty()) {
            throw file.file().corrupt("its table maps columns by their ids, and it has none");
        }
        return new Schema(DeltaTypes.fields(
                json,
                field -> names.getOrDefault(
                        field.path("metadata").path("delta.columnMapping.id").asInt(),
                        UUID.randomUUID().toString())));
    }
}
