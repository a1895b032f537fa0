package io.firepanda.internal.delta.log;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.firepanda.errors.DataException;
import io.firepanda.internal.io.filesystem.StoragePath;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;

/** The lines of a log, as JSON trees. They stay trees, so that a checkpoint keeps what other writers have noted in them. */
public final class Actions {
    /** Decimal bounds keep their digits. */
    static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    private Actions() {}

    public static ObjectNode object() {
        return JSON.createObjectNode();
    }

    /** An action of a kind, such as {@code add}. */
    public static ObjectNode of(String kind, JsonNode content) {
        return object().set(kind, content);
    }

    public static JsonNode parse(String text) throws JsonProcessingException {
        return JSON.readTree(text);
    }

    /** The text of a member that the protocol requires. */
    public static String text(JsonNode object, String member) {
        if (!object.path(member).isTextual()) {
            throw new DataException("its log lacks a " + member + " where it needs one");
        }
        return object.path(member).asText();
    }

    static List<JsonNode> read(StoragePath file) throws IOException {
        try (InputStream lines = file.openStream()) {
            List<JsonNode> actions =
                    JSON.readerFor(JsonNode.class).<JsonNode>readValues(lines).readAll();
            if (actions.isEmpty()) {
                throw new DataException(file.fileName() + " in its log is empty");
            }
            return actions;
        } catch (JsonProcessingException e) {
            throw new DataException(file.fileName() + " in its log is not valid JSON", e);
        }
    }

    static void write(List<? extends JsonNode> actions, OutputStream out) throws IOException {
        for (JsonNode action : actions) {
            out.write(JSON.writeValueAsBytes(action));
            out.write('\n');
        }
    }
}
