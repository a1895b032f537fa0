package io.firepanda.internal.session;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.plan.unbound.SqlText;
import io.firepanda.internal.sql.catalog.TableDefinition;
import io.firepanda.internal.sql.command.Command;
import io.firepanda.internal.storage.Table;
import io.firepanda.internal.storage.TableEdit;
import io.firepanda.internal.storage.TableVersion;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Enforces a table's constraints on the rows that a statement writes. */
record ConstraintChecks(Operation operation, String table, TableDefinition definition) {
    /** NOT NULL and CHECK, of rows that start with these columns of the table. */
    void checkRows(Table rows, List<Integer> columns, Command.@Nullable QueryOfRows violations) {
        for (int index = 0; index < columns.size(); index++) {
            int position = index;
            if (definition.notNull().contains(columns.get(index))
                    && rows.chunks().stream()
                            .anyMatch(chunk -> chunk.columns().get(position).nullCount() > 0)) {
                throw new DataException("NOT NULL is violated: " + table + "."
                        + definition.schema().field(columns.get(index)).name() + " cannot be NULL");
            }
        }
        List<List<Value>> failed =
                violations == null || rows.rowCount() == 0 ? List.of() : operation.values(violations.over(rows));
        if (!failed.isEmpty()) {
            throw new DataException("CHECK is violated: a row of " + table + " would not have "
                    + SqlText.of(
                            definition.checks().get((int) failed.get(0).get(0).asLong())));
        }
    }

    /** The edit's result, if no key is in it twice. The caller holds the one reference. */
    TableVersion finish(TableEdit edit) {
        List<TableDefinition.Key> keys = definition.allKeys();
        return edit.finish(
                Lists.map(keys, TableDefinition.Key::columns),
                (key, values) -> new DataException((keys.get(key).primary() ? "PRIMARY KEY" : "UNIQUE")
                        + " is violated: " + table + " would have the key ("
                        + String.join(
                                ", ",
                                Lists.map(
                                        values,
                                        value -> TextFormatter.format(
                                                value,
                                                operation.context().settings().timeZone())))
                        + ") twice"));
    }
}
