package io.firepanda.internal.delta.log;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.firepanda.errors.DataException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A data file of a table, with the rows that have been deleted from it. */
public final class AddFile {
    private final JsonNode action;
    private volatile @Nullable JsonNode statistics;

    /** From the content of an {@code add} action. */
    public AddFile(JsonNode action) {
        this.action = action;
    }

    /** What an {@code add} and the {@code remove} that ends it have in common. */
    public static String key(JsonNode action) {
        JsonNode vector = action.path("deletionVector");
        String path = decode(Actions.text(action, "path"));
        return vector.isObject()
                ? path + "\n" + vector.path("storageType").asText()
                        + vector.path("pathOrInlineDv").asText() + "@"
                        + vector.path("offset").asInt()
                : path;
    }

    /** The path that a URI in the log stands for. A plus sign in it is no space. */
    public static String decode(String uri) {
        try {
            return URLDecoder.decode(uri.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw new DataException("the path " + uri + " in its log is not a valid URI", e);
        }
    }

    public JsonNode action() {
        return action;
    }

    public String uri() {
        return Actions.text(action, "path");
    }

    public long size() {
        return action.path("size").asLong();
    }

    /** By the physical names of their columns. */
    public JsonNode partitionValues() {
        return action.path("partitionValues");
    }

    /** No object, if no row has been deleted. */
    public JsonNode deletionVector() {
        return action.path("deletionVector");
    }

    /** What the writer noted of the rows. It is optional, so what cannot be read counts as missing. */
    public JsonNode statistics() {
        JsonNode known = statistics;
        if (known == null) {
            try {
                known = Actions.parse(action.path("stats").asText(""));
            } catch (JsonProcessingException e) {
                known = MissingNode.getInstance();
            }
            statistics = known;
        }
        return known;
    }

    /** The rows that have not been deleted; negative if the log does not say. */
    public long rowCount() {
        return statistics().path("numRecords").asLong(-1)
                - deletionVector().path("cardinality").asLong();
    }

    /** The action that takes it out of the table. */
    public ObjectNode removal(boolean changesData, Instant now) {
        ObjectNode remove = Actions.object()
                .put("path", uri())
                .put("deletionTimestamp", now.toEpochMilli())
                .put("dataChange", changesData)
                .put("extendedFileMetadata", true)
                .put("size", size());
        remove.set("partitionValues", partitionValues().isObject() ? partitionValues() : Actions.object());
        if (deletionVector().isObject()) {
            remove.set("deletionVector", deletionVector());
        }
        return Actions.of("remove", remove);
    }
}
