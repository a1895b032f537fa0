package io.firepanda.internal.sql.report;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Sequence;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.SqlText;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.catalog.CatalogEntry;
import io.firepanda.internal.sql.catalog.QualifiedName;
import io.firepanda.internal.sql.catalog.SchemaName;
import io.firepanda.internal.sql.catalog.TableDefinition;
import io.firepanda.types.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes the statements that would create entries again. */
final class DefinitionText {
    private DefinitionText() {}

    private static String name(QualifiedName name) {
        return Identifiers.dotted(
                name.home().schema().equals(SchemaName.MAIN)
                        ? List.of(name.name())
                        : List.of(name.home().schema(), name.name()));
    }

    static String of(CatalogEntry.Table table) {
        TableDefinition definition = table.definition();
        List<String> parts = new ArrayList<>();
        for (int column = 0; column < definition.schema().size(); column++) {
            Field field = definition.schema().field(column);
            Unbound fallback = definition.defaults().get(column);
            boolean isPrimary = definition.keys().contains(new TableDefinition.Key(List.of(column), true));
            parts.add(Identifiers.quoteIfNeeded(field.name()) + " " + field.type()
                    + (fallback == null ? "" : " DEFAULT(" + SqlText.of(fallback) + ")")
                    + (definition.notNull().contains(column)
                                    && !definition.primaryKey().contains(column)
                            ? " NOT NULL"
                            : "")
                    + (isPrimary ? " PRIMARY KEY" : "")
                    + (definition.keys().contains(new TableDefinition.Key(List.of(column), false)) ? " UNIQUE" : ""));
        }
        definition.checks().forEach(check -> parts.add(of(check)));
        definition.keys().stream()
                .filter(key -> key.columns().size() > 1)
                .forEach(key -> parts.add(of(key, definition)));
        return "CREATE TABLE " + name(table.name()) + "(" + String.join(", ", parts) + ");";
    }

    static String of(Unbound check) {
        return "CHECK(" + SqlText.of(check) + ")";
    }

    static String of(TableDefinition.Key key, TableDefinition table) {
        return key.columns().stream()
                .map(column ->
                        Identifiers.quoteIfNeeded(table.schema().field(column).name()))
                .collect(Collectors.joining(", ", key.primary() ? "PRIMARY KEY(" : "UNIQUE(", ")"));
    }

    /** Null for a registered frame. */
    static @Nullable String of(CatalogEntry.View view) {
        List<String> columns = view.query() instanceof Relation.Alias alias
                ? Lists.map(alias.columns(), Identifiers::quoteIfNeeded)
                : List.of();
        return view.text() == null
                ? null
                : "CREATE VIEW " + name(view.name())
                        + (columns.isEmpty() ? "" : " (" + String.join(", ", columns) + ")") + " AS " + view.text()
                        + ";";
    }

    static String of(TableDefinition.Index index, CatalogEntry.Table table) {
        return (index.unique() ? "CREATE UNIQUE INDEX " : "CREATE INDEX ") + Identifiers.quoteIfNeeded(index.name())
                + " ON " + name(table.name()) + "(" + expressions(index) + ");";
    }

    static String expressions(TableDefinition.Index index) {
        return String.join(", ", Lists.map(index.expressions(), SqlText::of));
    }

    static String of(CatalogEntry.Counter counter) {
        Sequence.Options options = counter.sequence().options();
        return "CREATE SEQUENCE " + name(counter.name()) + " INCREMENT BY " + options.increment() + " MINVALUE "
                + options.min() + " MAXVALUE " + options.max() + " START " + options.start()
                + (options.cycles() ? " CYCLE;" : " NO CYCLE;");
    }
}
