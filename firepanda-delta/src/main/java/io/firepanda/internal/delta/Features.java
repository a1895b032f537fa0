package io.firepanda.internal.delta;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.delta.log.Actions;
import io.firepanda.internal.delta.log.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Which of the protocol's table features can be read and written. A table that needs another is refused by its name. */
record Features(Snapshot snapshot, String table) {
    private static final int FIRST_READER_WITH_FEATURES = 3;
    private static final int FIRST_WRITER_WITH_FEATURES = 7;
    private static final String TIMESTAMP_NTZ = "timestampNtz";

    /** A column of the type variant is refused where it is met. */
    private static final Set<String> READABLE = Set.of(
            "columnMapping",
            "deletionVectors",
            TIMESTAMP_NTZ,
            "typeWidening",
            "typeWidening-preview",
            "v2Checkpoint",
            "vacuumProtocolCheck",
            "variantType",
            "variantType-preview");

    /** Those that each writer version from 2 on adds. They ask something of a writer only where the table makes use of them. */
    private static final List<List<String>> OF_WRITER_VERSIONS = List.of(
            List.of("appendOnly", "invariants"),
            List.of("checkConstraints"),
            List.of("changeDataFeed", "generatedColumns"),
            List.of("columnMapping"),
            List.of("identityColumns"));

    private static final Set<String> WRITABLE =
            Set.of("deletionVectors", TIMESTAMP_NTZ, "typeWidening", "vacuumProtocolCheck", "variantType");

    /** By the key of a column's metadata that shows them to be in use. */
    private static final Map<String, String> OF_COLUMNS = Map.of(
            "delta.invariants",
            "invariants",
            "delta.generationExpression",
            "generatedColumns",
            "delta.identity.start",
            "identityColumns");

    private int version(String side) {
        return snapshot.protocol().path("min" + side + "Version").asInt();
    }

    private List<String> named(String list) {
        return snapshot.protocol()
                .path(list)
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }

    /** {@code none}, {@code name} or {@code id}. The property counts only if the protocol has the feature. */
    String columnMapping() {
        String mode = Identifiers.fold(snapshot.property("delta.columnMapping.mode"));
        return !mode.isEmpty()
                        && (version("Reader") == 2 || named("readerFeatures").contains("columnMapping"))
                ? mode
                : "none";
    }

    void requireReadable() {
        if (version("Reader") > FIRST_READER_WITH_FEATURES) {
            throw unsupported("Reading", "reader version " + version("Reader"));
        }
        named("readerFeatures").stream()
                .filter(feature -> !READABLE.contains(feature))
                .forEach(feature -> refuse("Reading", feature));
        if (!List.of("none", "name", "id").contains(columnMapping())) {
            throw unsupported("Reading", "column mapping mode " + columnMapping());
        }
    }

    /** For any change of the table or its folder. */
    void requireWritable() {
        if (version("Writer") > FIRST_WRITER_WITH_FEATURES) {
            throw unsupported("Writing", "writer version " + version("Writer"));
        } else if (!columnMapping().equals("none")) {
            refuse("Writing", "columnMapping");
        }
        named("writerFeatures").stream()
                .filter(feature -> !WRITABLE.contains(feature)
                        && OF_WRITER_VERSIONS.stream().noneMatch(some -> some.contains(feature)))
                .forEach(feature -> refuse("Writing", feature));
    }

    /** For new rows, which Spark's expressions in the metadata would have to check or compute. */
    void requireInsertable(JsonNode schema) {
        if (snapshot.metadata()
                .path("configuration")
                .propertyStream()
                .anyMatch(property -> property.getKey().startsWith("delta.constraints."))) {
            refuse("Writing", "checkConstraints");
        }
        OF_COLUMNS.forEach((key, feature) -> {
            if (schema.findValue(key) != null) {
                refuse("Writing", feature);
            }
        });
        if (schema.path("fields")
                .valueStream()
                .flatMap(field -> Stream.of("nullable", "containsNull", "valueContainsNull")
                        .flatMap(key -> field.path("type").findValues(key).stream()))
                .anyMatch(flag -> !flag.asBoolean())) {
            throw unsupported("Writing", "constraint NOT NULL within a nested column");
        }
    }

    void requireDeletable() {
        if (Boolean.parseBoolean(snapshot.property("delta.appendOnly"))) {
            throw new BindingException(
                    "The Delta table " + table + " is append-only, by its property delta.appendOnly");
        } else if (Boolean.parseBoolean(snapshot.property("delta.enableChangeDataFeed"))) {
            refuse("Changing the rows of", "changeDataFeed");
        }
    }

    /** The protocol that the table needs for this schema: the one that it has, if that will do. */
    JsonNode protocolFor(JsonNode schema) {
        boolean needsNtz = hasNtz(schema);
        if (!needsNtz || named("readerFeatures").contains(TIMESTAMP_NTZ)) {
            return snapshot.exists()
                    ? snapshot.protocol()
                    : Actions.object().put("minReaderVersion", 1).put("minWriterVersion", 2);
        }
        ObjectNode protocol = Actions.object()
                .put("minReaderVersion", FIRST_READER_WITH_FEATURES)
                .put("minWriterVersion", FIRST_WRITER_WITH_FEATURES);
        ArrayNode readers = protocol.putArray("readerFeatures").add(TIMESTAMP_NTZ);
        ArrayNode writers = protocol.putArray("writerFeatures").add(TIMESTAMP_NTZ);
        (version("Reader") == 2 ? List.of("columnMapping") : named("readerFeatures")).forEach(readers::add);
        (version("Writer") == FIRST_WRITER_WITH_FEATURES
                        ? named("writerFeatures").stream()
                        : OF_WRITER_VERSIONS.stream()
                                .limit(Math.max(0, version("Writer") - 1))
                                .flatMap(List::stream))
                .forEach(writers::add);
        return protocol;
    }

    private static boolean hasNtz(JsonNode type) {
        return type.asText().equals("timestamp_ntz")
                || type.path("fields").valueStream().anyMatch(field -> hasNtz(field.path("type")))
                || Stream.of("elementType", "keyType", "valueType")
                        .anyMatch(part -> type.has(part) && hasNtz(type.path(part)));
    }

    private void refuse(String action, String feature) {
        throw unsupported(action, "table feature " + feature);
    }

    private UnsupportedFeatureException unsupported(String action, String cause) {
        return new UnsupportedFeatureException(
                action + " the Delta table " + table + " is not supported, since it has the " + cause);
    }
}
