package io.firepanda.internal.plan.explain;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.source.FetchableSource;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.source.FileSource;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes what follows an operator's name on its line. */
final class NodeText implements PlanNode.Visitor<String> {
    private static final int MAX_ROWS_SHOWN = 3;

    private final ExprText text;
    private final ColumnNames names;
    private final Map<NodeId, Integer> definitions = new HashMap<>();
    private final Map<Integer, Integer> recursions = new HashMap<>();

    NodeText(LogicalPlan plan) {
        PlanArena arena = plan.arena();
        this.names = new ColumnNames(plan);
        this.text = new ExprText(arena.exprs(), names);
        for (NodeId tree : plan.trees()) {
            definitions.put(tree, definitions.size() + 1);
            arena.forEachNode(tree, id -> {
                if (arena.node(id) instanceof PlanNode.RecursiveCte recursion) {
                    recursions.putIfAbsent(recursion.binding(), recursions.size() + 1);
                }
            });
        }
    }

    ExprText expressions() {
        return text;
    }

    ColumnNames names() {
        return names;
    }

    @Override
    public String get(PlanNode.Get node) {
        return sourceAndColumns(node) + clause("WHERE", text.conjunction(node.filters()));
    }

    String sourceAndColumns(PlanNode.Get node) {
        List<String> columns = new ArrayList<>();
        for (int index = 0; index < node.columns().size(); index++) {
            int position = node.columns().get(index);
            Column column = node.schema().get(index);
            if (position == PlanNode.Get.ROW_ID) {
                columns.add("ROW ID AS " + names.of(column.id()));
            } else if (FetchableSource.isCodes(position) && node.source() instanceof Source.Stored stored) {
                columns.add("CODE OF "
                        + Literals.identifier(stored.data()
                                .schema()
                                .field(FetchableSource.codesOf(position))
                                .name()) + " AS " + names.of(column.id()));
            } else if (node.source() instanceof Source.Stored stored
                    && !stored.data().schema().field(position).name().equals(column.label())) {
                columns.add(named(
                        Literals.identifier(
                                stored.data().schema().field(position).name()),
                        column));
            } else {
                columns.add(names.of(column.id()));
            }
        }
        return source(node.source()) + " [" + String.join(", ", columns) + "]";
    }

    private String source(Source source) {
        if (source instanceof Source.Shared shared) {
            return "SHARED " + definitions.get(shared.definition());
        }
        if (source instanceof Source.Working working) {
            return (working.recurring() ? "RECURRING " : "WORKING ") + recursions.get(working.binding());
        }
        Source.Stored stored = (Source.Stored) source;
        if (stored.name() != null) {
            return Literals.identifier(stored.name());
        }
        return stored.data() instanceof FileSource files
                ? files.reference().format().toUpperCase(Locale.ROOT) + " "
                        + abridged(
                                files.reference().paths(), path -> Literals.string(FileReference.withoutSecrets(path)))
                : stored.data() instanceof FetchableSource ? "FRAME" : "SOURCE";
    }

    @Override
    public String tableFunction(PlanNode.TableFunction node) {
        return node.function() + "(" + text.list(node.arguments()) + ") " + columns(node.schema());
    }

    @Override
    public String values(PlanNode.Values node) {
        return (node.rows().isEmpty() ? "EMPTY" : abridged(node.rows(), row -> "(" + text.list(row) + ")")) + " "
                + columns(node.schema());
    }

    @Override
    public String projection(PlanNode.Projection node) {
        return definitions(Lists.map(node.expressions(), text::of), node.schema(), 0);
    }

    @Override
    public String filter(PlanNode.Filter node) {
        return text.conjunction(node.conjuncts());
    }

    @Override
    public String aggregate(PlanNode.Aggregate node) {
        List<Column> schema = node.schema();
        int keys = node.keys().size();
        String line = definitions(Lists.map(node.calls(), text::aggregate), schema, keys)
                + clause("BY", definitions(Lists.map(node.keys(), text::of), schema, 0));
        if (node.groupingSets().isEmpty()) {
            return line;
        }
        List<String> sets = Lists.map(
                node.groupingSets(),
                mask -> IntStream.range(0, keys)
                        .filter(key -> (mask >>> key & 1) != 0)
                        .mapToObj(key -> names.of(schema.get(key).id()))
                        .collect(Collectors.joining(", ", "(", ")")));
        return line + " SETS " + String.join(", ", sets) + " AS "
                + names.of(schema.get(schema.size() - 1).id());
    }

    @Override
    public String window(PlanNode.Window node) {
        return trailing(Lists.map(node.calls(), text::window), node) + limit(node.limit());
    }

    @Override
    public String join(PlanNode.Join node) {
        JoinKind kind = node.kind();
        boolean isCross = kind == JoinKind.INNER && node.conditions().isEmpty();
        boolean isAsOf = kind == JoinKind.ASOF || kind == JoinKind.ASOF_LEFT;
        ExprId comparison = node.comparison();
        Column mark = node.mark();
        return (isCross ? "CROSS" : ExprText.words(kind))
                + clause("ON", text.conjunction(node.conditions()))
                + clause(isAsOf ? "NEAREST" : "ANY", comparison == null ? "" : text.of(comparison))
                + clause("AS", mark == null ? "" : names.of(mark.id()))
                + clause("FOR EACH", String.join(", ", Lists.map(node.outerColumns(), names::of)));
    }

    @Override
    public String order(PlanNode.Order node) {
        return text.sortKeys(node.keys()) + limit(node.limit());
    }

    @Override
    public String limit(PlanNode.Limit node) {
        return (node.limit() == PlanNode.NO_LIMIT ? "ALL" : Long.toString(node.limit()))
                + (node.offset() == 0 ? "" : " OFFSET " + node.offset());
    }

    @Override
    public String distinct(PlanNode.Distinct node) {
        return clause("ON", text.list(node.keys())) + clause("ORDER BY", text.sortKeys(node.order()));
    }

    @Override
    public String setOp(PlanNode.SetOp node) {
        return node.kind() + (node.all() ? " ALL " : " ") + columns(node.schema());
    }

    @Override
    public String unnest(PlanNode.Unnest node) {
        return trailing(Lists.map(node.lists(), text::of), node);
    }

    @Override
    public String recursiveCte(PlanNode.RecursiveCte node) {
        List<String> keys =
                Lists.map(node.keys(), key -> names.of(node.schema().get(key).id()));
        return recursions.get(node.binding())
                + (node.distinct() ? " UNION " : " UNION ALL ")
                + columns(node.schema())
                + clause("USING KEY", String.join(", ", keys));
    }

    private String trailing(List<String> values, PlanNode node) {
        return definitions(values, node.schema(), node.schema().size() - values.size());
    }

    private String definitions(List<String> values, List<Column> schema, int firstColumn) {
        return IntStream.range(0, values.size())
                .mapToObj(index -> named(values.get(index), schema.get(firstColumn + index)))
                .collect(Collectors.joining(", "));
    }

    /** {@code value AS name}, unless the name only repeats the value. */
    private String named(String value, Column column) {
        String name = names.of(column.id());
        return name.equals(value) || name.equals(Identifiers.quote(value)) ? value : value + " AS " + name;
    }

    private String columns(List<Column> schema) {
        return "[" + String.join(", ", Lists.map(schema, column -> names.of(column.id()))) + "]";
    }

    private static String limit(long rows) {
        return rows == PlanNode.NO_LIMIT ? "" : " LIMIT " + rows;
    }

    private static String clause(String keyword, String body) {
        return body.isEmpty() ? "" : " " + keyword + " " + body;
    }

    private static <T> String abridged(List<T> items, Function<T, String> write) {
        int shown = Math.min(items.size(), MAX_ROWS_SHOWN);
        return String.join(", ", Lists.map(items.subList(0, shown), write))
                + (shown < items.size() ? ", and " + (items.size() - shown) + " more" : "");
    }
}
