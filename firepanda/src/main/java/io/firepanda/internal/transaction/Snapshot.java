package io.firepanda.internal.transaction;

import io.firepanda.internal.core.memory.ReferenceCount;
import io.firepanda.internal.core.source.VersionedTable;
import io.firepanda.internal.sql.catalog.CatalogEntry;
import io.firepanda.internal.sql.catalog.Entries;
import java.util.function.Consumer;

/** The catalog at one moment, which keeps the rows of all its tables for as long as anyone holds it. */
final class Snapshot {
    private final Entries entries;
    private final ReferenceCount references = new ReferenceCount();

    /** Takes a reference on each table. */
    Snapshot(Entries entries) {
        this.entries = entries;
        forEachTable(VersionedTable::retain);
    }

    Entries entries() {
        return entries;
    }

    Snapshot retain() {
        references.tryRetain();
        return this;
    }

    void release() {
        if (references.release()) {
            forEachTable(VersionedTable::release);
        }
    }

    private void forEachTable(Consumer<VersionedTable> action) {
        for (CatalogEntry entry : entries.asMap().values()) {
            if (entry instanceof CatalogEntry.Table table) {
                action.accept(table.rows());
            }
        }
    }
}
