package io.firepanda.internal.session;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.hash.GroupTable;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.sql.command.TableDefinition;
import io.firepanda.internal.storage.Splicing;
import io.firepanda.internal.storage.Table;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;

/** INSERT: rebinds a name to a table of its old chunks and the new ones, if the constraints hold. */
record Insertion(Operation operation) {
    /** Appends {@code rows}, whose reference it takes over, and gives their number. */
    long insert(String name, Table rows) {
        try {
            while (!tryInsert(name, rows)) {
                operation.context().checkCancelled();
            }
            return rows.rowCount();
        } finally {
            rows.release();
        }
    }

    /** False if another thread rebound the name meanwhile. */
    private boolean tryInsert(String name, Table rows) {
        Names names = operation.session().names();
        if (!(names.retain(name) instanceof Names.Frame target)) {
            throw names.missing(name);
        }
        Table grown = null;
        boolean replaced = false;
        try {
            if (!target.schema().types().equals(rows.schema().types())) {
                throw new BindingException("The table " + Identifiers.quote(name) + " was replaced during the INSERT");
            }
            grown = Splicing.append(target.table(), rows, operation.context().memory());
            if (target.definition() != null) {
                check(target.definition(), name, grown);
            }
            replaced = names.replace(target, grown);
            return replaced;
        } finally {
            target.release();
            if (grown != null && !replaced) {
                grown.release();
            }
        }
    }

    private void check(TableDefinition definition, String name, Table table) {
        for (int column : definition.notNull()) {
            if (table.statistics(column).nullCount() > 0) {
                throw new DataException("NOT NULL is violated: " + name + "."
                        + table.schema().field(column).name() + " cannot be NULL");
            }
        }
        definition.keys().forEach(key -> checkUnique(key, name, table));
    }

    private void checkUnique(TableDefinition.Key key, String name, Table table) {
        GroupTable seen = new GroupTable(key.columns().stream()
                .map(column -> table.schema().field(column).type())
                .toList());
        BitSet taken = new BitSet();
        table.forEachBatch(0, batch -> {
            operation.context().checkCancelled();
            List<Vector> values = key.columns().stream().map(batch::column).toList();
            int[] groups = seen.findOrAdd(values.toArray(Vector[]::new), batch.size());
            for (int row = 0; row < batch.size(); row++) {
                if (taken.get(groups[row])) {
                    refuseUnlessNull(key, name, values, row);
                }
                taken.set(groups[row]);
            }
        });
    }

    private void refuseUnlessNull(TableDefinition.Key key, String name, List<Vector> values, int row) {
        if (values.stream().noneMatch(vector -> vector.isNull(row))) {
            String text = values.stream()
                    .map(vector -> TextFormatter.format(
                            Value.at(vector, row),
                            operation.context().settings().timeZone()))
                    .collect(Collectors.joining(", "));
            throw new DataException((key.primary() ? "PRIMARY KEY" : "UNIQUE") + " is violated: " + name
                    + " would have the key (" + text + ") twice");
        }
    }
}
