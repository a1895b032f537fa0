package io.firepanda.internal.transaction;

import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.source.DurableDatabase;
import io.firepanda.internal.core.source.DurableTable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A transaction's durable tables: each at the version that it had when it was first used, and the change to at most one of them.
 * No commit could be atomic over two.
 */
public final class DurableTransaction implements AutoCloseable {
    private final Map<Name, DurableTable> opened = new HashMap<>();
    private final Set<Name> read = new HashSet<>();
    private @Nullable Change change;

    /** A table of a database, in any letter case. */
    public record Name(DurableDatabase store, String table) {
        public Name {
            table = Identifiers.fold(table);
        }
    }

    /** A version that is not committed. */
    public record Change(Name name, DurableTable version) {
        /** This change, which must be to the same table as any earlier one. */
        public Change after(@Nullable Change earlier) {
            if (earlier != null && !earlier.name.equals(name)) {
                throw new UnsupportedFeatureException(
                        "A transaction that writes to several Delta tables is not supported: this one has written to "
                                + Identifiers.quote(earlier.version.name()));
            }
            return this;
        }
    }

    /** The table as this transaction sees it. It need not exist. */
    public synchronized DurableTable table(DurableDatabase store, String table, QueryContext context) {
        Name name = new Name(store, table);
        return change != null && change.name.equals(name)
                ? change.version
                : opened.computeIfAbsent(name, absent -> store.open(table, context));
    }

    /** Says that what the transaction writes may depend on a table's rows. */
    public synchronized void reads(Name name) {
        read.add(name);
    }

    public synchronized @Nullable Change change() {
        return change;
    }

    public synchronized void stage(Change next) {
        change = next.after(change);
    }

    /** Commits the change, if there still is one. */
    public synchronized void commit(QueryContext context) {
        Change last = change;
        change = null;
        if (last != null) {
            last.version.commit(read.contains(last.name), context);
        }
    }

    @Override
    public synchronized void close() {
        change = null;
        opened.values().forEach(DurableTable::close);
        opened.clear();
    }
}
