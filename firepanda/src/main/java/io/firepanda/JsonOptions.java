package io.firepanda;

import static java.util.Objects.requireNonNull;

import io.firepanda.types.Schema;
import java.util.Map;

/** How to read or write JSON. A reader guesses whatever is not set. */
public final class JsonOptions extends FileOptions<JsonOptions> {
    private static final JsonOptions DEFAULTS = new JsonOptions(Map.of());

    private JsonOptions(Map<String, String> values) {
        super(values);
    }

    /** Nothing set. */
    public static JsonOptions defaults() {
        return DEFAULTS;
    }

    /** For reading: the keys to read, and their types, which are scalar types or lists of them. */
    public JsonOptions schema(Schema schema) {
        return option(
                "columns",
                requireNonNull(CsvOptions.defaults().schema(schema).values().get("columns")));
    }

    /** Such as {@code gzip} or {@code none}. By default a reader goes by the first bytes, and a writer by the name. */
    public JsonOptions compression(String codec) {
        return option("compression", codec);
    }

    @Override
    JsonOptions with(Map<String, String> all) {
        return new JsonOptions(all);
    }
}
