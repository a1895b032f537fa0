package io.firepanda;

/**
 * The functions of a MAP expression, or of a list of {@code STRUCT(key, value)}, from {@link Expr#map}. Wherever
 * an {@code Object} is taken, it is an {@link Expr} or a Java value.
 */
public final class MapOps {
    private final Expr map;

    MapOps(Expr map) {
        this.map = map;
    }

    /** The value under a key, or NULL if there is none. */
    public Expr get(Object key) {
        return map.call("map_extract_value", key);
    }

    /** Whether the map has a key. */
    public Expr containsKey(Object key) {
        return map.call("map_contains", key);
    }

    /** Whether the map has a value, under any key. */
    public Expr containsValue(Object value) {
        return map.call("map_contains_value", value);
    }

    /** The keys, as a list. */
    public Expr keys() {
        return map.call("map_keys");
    }

    /** The values, as a list. */
    public Expr values() {
        return map.call("map_values");
    }

    /** The entries, as a list of {@code STRUCT(key, value)}. */
    public Expr entries() {
        return map.call("map_entries");
    }

    /** The number of entries. */
    public Expr size() {
        return map.call("cardinality");
    }

    /** The entries of both maps. Under a key that both have is the other's value. */
    public Expr concat(Object other) {
        return map.call("map_concat", other);
    }
}
