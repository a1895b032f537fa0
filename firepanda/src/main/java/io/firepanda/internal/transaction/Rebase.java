package io.firepanda.internal.transaction;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.ConflictException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.sql.catalog.CatalogEntry;
import io.firepanda.internal.sql.catalog.Entries;
import io.firepanda.internal.sql.catalog.TableDefinition;
import io.firepanda.internal.storage.RowIds;
import io.firepanda.internal.storage.TableEdit;
import io.firepanda.internal.storage.TableVersion;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Carries a transaction's changes over to a later snapshot than the one that it began on. They conflict with others' if both have
 * changed the same row, given rows the same key, or changed the same entry in more than its rows.
 */
record Rebase(Entries base, ChangedRows own, ChangedRows others, QueryContext context) {
    /** The latest entries with the changes from {@code base} to {@code result}. The caller holds the one reference. */
    Snapshot apply(Entries result, Entries latest) {
        Set<Entries.Key> keys = new HashSet<>(base.asMap().keySet());
        keys.addAll(result.asMap().keySet());
        List<TableVersion> made = new ArrayList<>();
        try {
            Entries merged = latest.changed(entries -> keys.forEach(key -> entries.compute(
                    key,
                    (same, theirs) ->
                            merge(base.asMap().get(key), result.asMap().get(key), theirs, made))));
            for (CatalogEntry entry : merged.asMap().values()) {
                if (merged.schema(entry.name().home()) == null) {
                    throw conflict("created or dropped the schema of", entry);
                }
            }
            return new Snapshot(merged);
        } finally {
            made.forEach(TableVersion::release);
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private @Nullable CatalogEntry merge(
            @Nullable CatalogEntry before,
            @Nullable CatalogEntry ours,
            @Nullable CatalogEntry theirs,
            List<TableVersion> made) {
        if (ours == before || theirs == before) {
            return ours == before ? theirs : ours;
        }
        if (!(before instanceof CatalogEntry.Table old
                && ours instanceof CatalogEntry.Table mine
                && theirs instanceof CatalogEntry.Table table
                && mine.definition() == old.definition()
                && table.definition() == old.definition())) {
            throw conflict("created, changed or dropped", requireNonNull(before == null ? ours : before));
        }
        RowIds changed = own.of(old.definition());
        if (others.includesAny(old.definition(), changed)) {
            throw conflict("updated or deleted the same row of", table);
        }
        try (TableEdit edit = new TableEdit((TableVersion) table.rows(), context)) {
            edit.replay((TableVersion) mine.rows(), changed, ((TableVersion) old.rows()).nextId());
            TableVersion rows = edit.finish(
                    Lists.map(table.definition().allKeys(), TableDefinition.Key::columns),
                    (key, values) -> conflict("written the same key to", table));
            made.add(rows);
            return table.withRows(rows);
        }
    }

    private static ConflictException conflict(String deed, CatalogEntry entry) {
        return new ConflictException("The transaction was rolled back, because another has " + deed + " the "
                + entry.noun() + " " + Identifiers.quote(entry.name().name()) + " meanwhile");
    }
}
