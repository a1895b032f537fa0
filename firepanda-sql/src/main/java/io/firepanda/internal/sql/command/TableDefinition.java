package io.firepanda.internal.sql.command;

import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.types.Schema;
import java.util.List;
import java.util.Map;

/**
 * A table's columns and constraints. Columns are known by position.
 *
 * @param notNull the columns that may not hold NULL, those of the primary key among them
 * @param keys PRIMARY KEY and UNIQUE. A row with a NULL in a key's columns conflicts with no other
 * @param defaults what an INSERT gives a column that it leaves out, where that is not NULL
 */
public record TableDefinition(Schema schema, List<Integer> notNull, List<Key> keys, Map<Integer, Unbound> defaults) {
    /** Columns whose values no two rows share. */
    public record Key(List<Integer> columns, boolean primary) {}

    /** A table without constraints or defaults. */
    public static TableDefinition of(Schema schema) {
        return new TableDefinition(schema, List.of(), List.of(), Map.of());
    }
}
