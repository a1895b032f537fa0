package io.firepanda.internal.plan.unbound;

import io.firepanda.internal.core.name.Identifiers;
import java.util.List;
import java.util.Set;

/** The names of DuckDB's own catalogs and schemas, which may stand before that of any built-in function. */
public final class Schemas {
    private static final Set<String> NAMES =
            Set.of("main", "memory", "temp", "system", "pg_catalog", "memory.main", "temp.main", "system.main");

    private Schemas() {}

    /** Whether the parts before a table's or function's name are one of those names. */
    public static boolean isBuiltIn(List<String> qualifier) {
        return NAMES.contains(Identifiers.fold(String.join(".", qualifier)));
    }

    /** Whether they are DuckDB's other catalogs and schemas, which here stand for wherever a bare name is found. */
    public static boolean isTransparent(List<String> qualifier) {
        return isBuiltIn(qualifier)
                && !qualifier.get(0).equalsIgnoreCase("main")
                && !qualifier.get(0).equalsIgnoreCase("memory");
    }
}
