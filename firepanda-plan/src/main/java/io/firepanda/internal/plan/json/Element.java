package io.firepanda.internal.plan.json;

import com.fasterxml.jackson.databind.JsonNode;
import io.firepanda.errors.SyntaxException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A part of a JSON document that knows its path, so that whatever is wrong with it can be said precisely. */
record Element(JsonNode json, String path) {
    SyntaxException problem(String what) {
        return new SyntaxException("The JSON is not a valid plan. At " + path + ", " + what);
    }

    boolean has(String name) {
        return json.hasNonNull(name);
    }

    Element get(String name) {
        if (!json.has(name)) {
            throw problem("\"" + name + "\" is missing");
        }
        return new Element(json.get(name), path + "." + name);
    }

    <T> @Nullable T optional(String name, Function<Element, T> read) {
        return has(name) ? read.apply(get(name)) : null;
    }

    /** A member that is left out when it is false. */
    boolean flag(String name) {
        return has(name) && get(name).bool();
    }

    /** A member that is left out when it is empty. */
    <T> List<T> list(String name, Function<Element, T> read) {
        return has(name) ? get(name).list(read) : List.of();
    }

    <T> List<T> list(Function<Element, T> read) {
        expect(json.isArray(), "an array");
        List<T> items = new ArrayList<>();
        for (JsonNode item : json) {
            items.add(read.apply(new Element(item, path + "[" + items.size() + "]")));
        }
        return Collections.unmodifiableList(items);
    }

    String text() {
        expect(json.isTextual(), "a string");
        return json.textValue();
    }

    boolean bool() {
        expect(json.isBoolean(), "true or false");
        return json.booleanValue();
    }

    int integer() {
        expect(json.isIntegralNumber() && json.canConvertToInt(), "a 32-bit integer");
        return json.intValue();
    }

    long longInteger() {
        expect(json.isIntegralNumber() && json.canConvertToLong(), "a 64-bit integer");
        return json.longValue();
    }

    /** The item of a list that this element gives the index of. */
    <T> T indexInto(List<T> items, String what) {
        int index = integer();
        expect(index >= 0 && index < items.size(), "the index of " + what);
        return items.get(index);
    }

    <E extends Enum<E>> E constant(Class<E> type) {
        for (E constant : type.getEnumConstants()) {
            if (constant.name().equals(text())) {
                return constant;
            }
        }
        throw problem("one of " + Arrays.toString(type.getEnumConstants()) + " is expected");
    }

    void expect(boolean condition, String what) {
        if (!condition) {
            throw problem(what + " is expected");
        }
    }
}
