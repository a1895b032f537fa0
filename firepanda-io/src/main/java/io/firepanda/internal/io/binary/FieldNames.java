package io.firepanda.internal.io.binary;

import io.firepanda.internal.core.Identifiers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Makes a file's names fit for columns or struct fields, which SQL tells apart in any letter case. */
public final class FieldNames {
    private FieldNames() {}

    /** An empty name becomes {@code C} and its position, and a repeated one gets a suffix, as in DuckDB. */
    public static List<String> distinct(List<String> stored) {
        Set<String> taken = new HashSet<>();
        List<String> names = new ArrayList<>();
        for (String given : stored) {
            String base = given.isEmpty() ? "C" + names.size() : given;
            String name = base;
            for (int copy = 1; !taken.add(Identifiers.fold(name)); copy++) {
                name = base + "_" + copy;
            }
            names.add(name);
        }
        return names;
    }
}
