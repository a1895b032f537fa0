package io.firepanda.internal.io.format;

import io.firepanda.internal.core.name.Identifiers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;

/** Makes a file's names fit for columns or struct fields, which SQL tells apart in any letter case. */
public final class FieldNames {
    private FieldNames() {}

    /** An empty name becomes {@code C} and its position, and a repeated one gets a suffix, as in DuckDB. */
    public static List<String> distinct(List<String> stored) {
        return distinct(stored, position -> "C" + position);
    }

    /** As {@link #distinct(List)}, with another name for the position of an empty one. */
    public static List<String> distinct(List<String> stored, IntFunction<String> unnamed) {
        Set<String> taken = new HashSet<>();
        List<String> names = new ArrayList<>();
        for (String given : stored) {
            String base = given.isEmpty() ? unnamed.apply(names.size()) : given;
            String name = base;
            for (int copy = 1; !taken.add(Identifiers.fold(name)); copy++) {
                name = base + "_" + copy;
            }
            names.add(name);
        }
        return names;
    }
}
