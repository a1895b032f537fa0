package io.firepanda.internal.transaction;

import io.firepanda.internal.sql.catalog.CatalogEntry;
import io.firepanda.internal.sql.catalog.Entries;
import io.firepanda.internal.sql.catalog.TableDefinition;
import io.firepanda.internal.storage.RowIds;
import io.firepanda.internal.storage.TableVersion;
import java.util.IdentityHashMap;
import java.util.List;

/** The rows that have been deleted or updated, for each table. A table is known by its very definition. */
final class ChangedRows {
    private final IdentityHashMap<TableDefinition, RowIds> tables = new IdentityHashMap<>();

    /** Adds those ids that are below a limit. */
    synchronized void add(TableDefinition table, RowIds ids, long limit) {
        tables.computeIfAbsent(table, absent -> new RowIds()).addBelow(ids, limit);
    }

    /** Adds those of an object that no longer changes. */
    void addAll(ChangedRows other) {
        other.tables.forEach((table, ids) -> add(table, ids, Long.MAX_VALUE));
    }

    /** The ids of one table, of an object that no longer changes. */
    synchronized RowIds of(TableDefinition table) {
        return tables.getOrDefault(table, new RowIds());
    }

    synchronized boolean includesAny(TableDefinition table, RowIds ids) {
        return of(table).intersects(ids);
    }

    /** Only the rows that a snapshot had. The ids of newer ones may be given to others' rows too. */
    synchronized ChangedRows within(Entries entries) {
        ChangedRows known = new ChangedRows();
        for (CatalogEntry entry :
                tables.isEmpty() ? List.<CatalogEntry>of() : entries.asMap().values()) {
            if (entry instanceof CatalogEntry.Table table && tables.containsKey(table.definition())) {
                known.add(table.definition(), of(table.definition()), ((TableVersion) table.rows()).nextId());
            }
        }
        return known;
    }
}
