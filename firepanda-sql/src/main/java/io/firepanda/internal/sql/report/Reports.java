package io.firepanda.internal.sql.report;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.unbound.Environment;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.SqlText;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.catalog.Catalog;
import io.firepanda.internal.sql.catalog.CatalogEntry;
import io.firepanda.internal.sql.catalog.TableDefinition;
import io.firepanda.types.DataType;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** DESCRIBE, as a query of constant rows. */
public final class Reports {
    private static final List<String> COLUMNS =
            List.of("column_name", "column_type", "null", "key", "default", "extra");

    private Reports() {}

    /** A column of a table. */
    private record Origin(TableDefinition table, int column) {}

    public static Relation describe(Relation subject) {
        return new Relation.Report(subject, Reports::describe);
    }

    private static Relation describe(Environment environment, LogicalPlan plan) {
        Schema schema = plan.schema();
        Map<ColumnId, Origin> origins = environment instanceof Catalog catalog ? origins(plan, catalog) : Map.of();
        List<List<Unbound>> rows = new ArrayList<>();
        for (int index = 0; index < schema.size(); index++) {
            Origin origin = origins.getOrDefault(
                    plan.arena().schema(plan.root()).get(index).id(), new Origin(TableDefinition.of(schema), index));
            Unbound fallback = origin.table.defaults().get(origin.column);
            rows.add(List.of(
                    text(schema.field(index).name()),
                    text(schema.field(index).type().toString()),
                    text(origin.table.notNull().contains(origin.column) ? "NO" : "YES"),
                    text(key(origin)),
                    text(fallback == null ? null : SqlText.of(fallback)),
                    text(null)));
        }
        return new Relation.Alias(new Relation.Values(rows), "report", COLUMNS);
    }

    /** The columns of a plan that are a table's own, passed on. */
    private static Map<ColumnId, Origin> origins(LogicalPlan plan, Catalog catalog) {
        Map<String, TableDefinition> tables = new HashMap<>();
        catalog.entries()
                .all(CatalogEntry.Table.class)
                .forEach(table -> tables.put(table.name().label(), table.definition()));
        Map<ColumnId, Origin> origins = new HashMap<>();
        plan.arena().transformUp(plan.root(), id -> {
            PlanNode node = plan.arena().node(id);
            for (int index = 0; index < node.schema().size(); index++) {
                TableDefinition table = node instanceof PlanNode.Get get && get.source() instanceof Source.Stored stored
                        ? tables.get(stored.name())
                        : null;
                Origin origin = table != null
                        ? new Origin(table, index)
                        : node instanceof PlanNode.Projection projection
                                ? origins.get(plan.arena()
                                        .exprs()
                                        .columnId(projection.expressions().get(index)))
                                : null;
                if (origin != null) {
                    origins.put(node.schema().get(index).id(), origin);
                }
            }
            return id;
        });
        return origins;
    }

    private static @Nullable String key(Origin origin) {
        List<TableDefinition.Key> keys = origin.table.keys().stream()
                .filter(key -> key.columns().contains(origin.column))
                .toList();
        return keys.isEmpty() ? null : keys.stream().anyMatch(TableDefinition.Key::primary) ? "PRI" : "UNI";
    }

    private static Unbound text(@Nullable String value) {
        return new Unbound.Literal(new Value(DataType.VARCHAR, value));
    }
}
