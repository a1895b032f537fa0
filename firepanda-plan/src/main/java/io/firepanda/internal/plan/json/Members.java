package io.firepanda.internal.plan.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.firepanda.internal.core.Lists;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds a JSON object. Members that are null, false or empty are left out, as {@link Element} expects. */
record Members(ObjectNode json) {
    static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    Members() {
        this(NODES.objectNode());
    }

    static <T> ArrayNode array(List<T> items, Function<T, JsonNode> write) {
        return NODES.arrayNode().addAll(Lists.map(items, write));
    }

    Members put(String name, JsonNode value) {
        json.set(name, value);
        return this;
    }

    Members put(String name, String value) {
        return put(name, NODES.textNode(value));
    }

    Members put(String name, long value) {
        return put(name, NODES.numberNode(value));
    }

    Members put(String name, Enum<?> value) {
        return put(name, value.name());
    }

    <T> Members optional(String name, @Nullable T value, Function<T, JsonNode> write) {
        return value == null ? this : put(name, write.apply(value));
    }

    Members flag(String name, boolean value) {
        return value ? put(name, NODES.booleanNode(true)) : this;
    }

    <T> Members list(String name, List<T> items, Function<T, JsonNode> write) {
        return items.isEmpty() ? this : put(name, array(items, write));
    }
}
