package io.firepanda.internal.plan.unbound;

import io.firepanda.internal.core.name.Identifiers;
import java.util.List;
import java.util.Set;

/** There is one namespace. The names that DuckDB gives its default catalogs and schemas all stand for it. */
public final class Schemas {
    private static final Set<String> NAMES =
            Set.of("main", "memory", "temp", "system", "pg_catalog", "memory.main", "temp.main", "system.main");

    private Schemas() {}

    /** Whether the parts before a table's or function's name are one of those names. */
    public static boolean isBuiltIn(List<String> qualifier) {
        return NAMES.contains(Identifiers.fold(String.join(".", qualifier)));
    }
}
