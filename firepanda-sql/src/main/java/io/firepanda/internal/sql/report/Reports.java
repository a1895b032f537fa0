package io.firepanda.internal.sql.report;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.unbound.Environment;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.SqlText;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.command.Catalog;
import io.firepanda.internal.sql.command.TableDefinition;
import io.firepanda.types.DataType;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** DESCRIBE and SHOW TABLES, as queries of constant rows. */
public final class Reports {
    private Reports() {}

    public static Relation tables(Catalog catalog) {
        return table(
                List.of("name"),
                catalog.names().stream()
                        .sorted()
                        .map(name -> List.of(text(name)))
                        .toList());
    }

    public static Relation describe(Relation subject) {
        return new Relation.Report(subject, (environment, schema) -> describe(subject, environment, schema));
    }

    private static Relation describe(Relation subject, Environment environment, Schema schema) {
        TableDefinition declared = subject instanceof Relation.Named named && environment instanceof Catalog catalog
                ? catalog.definition(named.name())
                : null;
        TableDefinition table = declared == null ? TableDefinition.of(schema) : declared;
        List<List<Unbound>> rows = new ArrayList<>();
        for (int column = 0; column < schema.size(); column++) {
            Unbound fallback = table.defaults().get(column);
            rows.add(List.of(
                    text(schema.field(column).name()),
                    text(schema.field(column).type().toString()),
                    text(table.notNull().contains(column) ? "NO" : "YES"),
                    text(key(table, column)),
                    text(fallback == null ? null : SqlText.of(fallback)),
                    text(null)));
        }
        return table(List.of("column_name", "column_type", "null", "key", "default", "extra"), rows);
    }

    private static @Nullable String key(TableDefinition table, int column) {
        List<TableDefinition.Key> keys = table.keys().stream()
                .filter(key -> key.columns().contains(column))
                .toList();
        return keys.isEmpty() ? null : keys.stream().anyMatch(TableDefinition.Key::primary) ? "PRI" : "UNI";
    }

    private static Unbound text(@Nullable String value) {
        return new Unbound.Literal(new Value(DataType.VARCHAR, value));
    }

    private static Relation table(List<String> names, List<List<Unbound>> rows) {
        Relation values = rows.isEmpty()
                ? new Relation.Limit(
                        new Relation.Values(List.of(Collections.nCopies(names.size(), text(null)))),
                        new Unbound.Literal(Value.integer(0)),
                        false,
                        null)
                : new Relation.Values(rows);
        return new Relation.Alias(values, "report", names);
    }
}
