package io.firepanda.internal.sql.catalog;

import java.util.List;

/** A schema, by its own name and its database's. */
public record SchemaName(String database, String schema) {
    /** Every database has a schema of this name. */
    public static final String MAIN = "main";

    /** Where a connection starts, and where frames are registered. */
    public static final SchemaName DEFAULT = new SchemaName("memory", MAIN);

    /** Where listings show what is built in. */
    public static final SchemaName SYSTEM = new SchemaName("system", MAIN);

    public List<String> parts() {
        return List.of(database, schema);
    }

    public boolean is(SchemaName other) {
        return database.equalsIgnoreCase(other.database) && schema.equalsIgnoreCase(other.schema);
    }
}
