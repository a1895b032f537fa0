package io.firepanda;

import io.firepanda.internal.core.json.JsonText;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.types.DataType;
import java.nio.charset.StandardCharsets;

/**
 * The functions of a JSON expression, from {@link Expr#json}. A path is a JSONPath such as {@code $.user.tags[0]},
 * a JSON Pointer, or one key. With a wildcard in it, the result is a list.
 */
public final class JsonOps {
    private final Expr json;

    JsonOps(Expr json) {
        this.json = json;
    }

    /** The JSON at a path, or NULL if there is none. */
    public Expr get(String path) {
        return json.call("json_extract", path);
    }

    /** An element of an array, counted from 0, or from the end if the position is negative. */
    public Expr get(int position) {
        return json.call("json_extract", position);
    }

    /** The value at a path as text: a string without its quotes, and NULL for JSON's null. */
    public Expr getString(String path) {
        return json.call("json_extract_string", path);
    }

    /** Whether there is a value at a path. */
    public Expr exists(String path) {
        return json.call("json_exists", path);
    }

    /** Whether some value, at any depth, holds all that another JSON text does. */
    public Expr contains(String part) {
        return json.call("json_contains", part);
    }

    /** The keys of an object, as a list. */
    public Expr keys() {
        return json.call("json_keys");
    }

    /** The number of an array's elements; 0 for any other value. */
    public Expr arrayLength() {
        return json.call("json_array_length");
    }

    /** What the value is: OBJECT, ARRAY, VARCHAR, BOOLEAN, NULL or the type of a number. */
    public Expr type() {
        return json.call("json_type");
    }

    /** Whether the text is JSON. */
    public Expr isValid() {
        return json.call("json_valid");
    }

    /** The value as a type, such as a struct. A part that is missing or does not fit is NULL. */
    public Expr decode(DataType type) {
        return json.call("from_json", structureOf(type));
    }

    /** A value of any type as JSON. */
    public Expr encode() {
        return json.call("to_json");
    }

    private static String structureOf(DataType type) {
        byte[] name = type.toString().getBytes(StandardCharsets.UTF_8);
        ByteBuilder structure = new ByteBuilder();
        JsonText.string(name, 0, name.length, structure);
        return structure.toString();
    }
}
