package io.firepanda.internal.sql.catalog;

import io.firepanda.internal.core.name.Identifiers;
import java.util.List;

/** The whole name of an entry, in the letter case in which it was given. */
public record QualifiedName(SchemaName home, String name) {
    /**
     * What plans and listings call it: in the default schema the name alone, and elsewhere the whole name as SQL
     * writes it.
     */
    public String label() {
        return home.equals(SchemaName.DEFAULT) ? name : Identifiers.dotted(parts());
    }

    public List<String> parts() {
        return List.of(home.database(), home.schema(), name);
    }
}
