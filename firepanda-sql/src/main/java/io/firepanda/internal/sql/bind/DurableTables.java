package io.firepanda.internal.sql.bind;

import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.source.DurableTable;
import io.firepanda.internal.sql.catalog.Catalog;
import io.firepanda.internal.sql.catalog.CatalogEntry;
import io.firepanda.internal.sql.catalog.TableDefinition;
import io.firepanda.internal.sql.command.Command;
import io.firepanda.internal.sql.parse.Statement;
import java.util.List;

/** What a table of a durable database may have, and the commands that only it takes. */
final class DurableTables {
    private DurableTables() {}

    /** The layout of a definition, or an error that names what such a table cannot have. */
    static DurableTable.Layout layout(TableDefinition definition, List<String> partitionBy) {
        if (!definition.keys().isEmpty()) {
            throw unsupported("A PRIMARY KEY or UNIQUE constraint");
        } else if (!definition.checks().isEmpty()) {
            throw unsupported("A CHECK constraint");
        } else if (!definition.defaults().isEmpty()) {
            throw unsupported("A DEFAULT");
        }
        return new DurableTable.Layout(
                definition.schema(),
                definition.notNull(),
                definition.namesOf(Lists.map(partitionBy, definition::column)));
    }

    static UnsupportedFeatureException unsupported(String feature) {
        return new UnsupportedFeatureException(feature + " is not supported for a Delta table");
    }

    /** As in DuckDB, VACUUM of a table that does not exist is no error. */
    static Command bind(Statement.Maintain statement, Catalog catalog) {
        CatalogEntry entry = statement.compacts() || statement.retention() != null
                ? catalog.requireTable(statement.table(), "maintenance")
                : catalog.find(CatalogEntry.Kind.RELATION, statement.table());
        if (!(entry instanceof CatalogEntry.Table table && table.isDurable())) {
            return new Command.Nothing();
        }
        return statement.compacts() ? new Command.Compact(table) : new Command.Vacuum(table, statement.retention());
    }
}
