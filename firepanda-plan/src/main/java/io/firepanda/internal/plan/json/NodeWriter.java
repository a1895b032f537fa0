package io.firepanda.internal.plan.json;

import com.fasterxml.jackson.databind.JsonNode;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.source.FileSource;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.explain.Explain;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a renumbered plan, whose node ids are the positions in the document's list. A case gives a node's own members. */
final class NodeWriter implements PlanNode.Visitor<Members> {
    private final LogicalPlan plan;
    private final ExprWriter exprs;
    private final List<Source.Stored> sources = new ArrayList<>();

    NodeWriter(LogicalPlan renumbered) {
        this.plan = renumbered;
        this.exprs = new ExprWriter(renumbered.arena().exprs(), this::indexOf);
    }

    JsonNode document(boolean optimized) {
        List<JsonNode> nodes = IntStream.rangeClosed(0, plan.root().index())
                .mapToObj(index -> node(plan.arena().node(new NodeId(index))))
                .toList();
        return new Members()
                .put("format", PlanJson.FORMAT)
                .put("version", PlanJson.VERSION)
                .put("optimized", Members.NODES.booleanNode(optimized))
                .list("names", plan.names(), Members.NODES::textNode)
                .list("sources", sources, this::source)
                .list("nodes", nodes, node -> node)
                .json();
    }

    /** The unnamed frames that the document has met. */
    List<TableSource> slots() {
        return sources.stream()
                .filter(source -> source.name() == null && storableFiles(source) == null)
                .map(Source.Stored::data)
                .toList();
    }

    private int indexOf(Source.Stored source) {
        if (!sources.contains(source)) {
            sources.add(source);
        }
        return sources.indexOf(source);
    }

    /** The files of a source, if their paths are enough to find them again. */
    private static @Nullable FileReference storableFiles(Source.Stored source) {
        return source.data() instanceof FileSource files && files.reference().isOnDefaultFileSystem()
                ? files.reference()
                : null;
    }

    private JsonNode source(Source.Stored source) {
        Members members = new Members();
        FileReference files = storableFiles(source);
        if (source.name() != null) {
            members.put("name", source.name());
        } else if (files != null) {
            Members options = new Members();
            files.options().forEach(options::put);
            members.put("format", files.format())
                    .list("paths", files.paths(), Members.NODES::textNode)
                    .put("options", options.json());
        } else {
            members.put("slot", slots().indexOf(source.data()));
        }
        return members.list("schema", source.data().schema().fields(), TypeJson::write)
                .json();
    }

    private JsonNode node(PlanNode node) {
        Set<ColumnId> passed = new HashSet<>();
        node.inputs().forEach(input -> passed.addAll(plan.arena().columnIds(input)));
        List<Column> defined = node.schema().stream()
                .filter(column -> !passed.contains(column.id()))
                .toList();
        Members members = new Members()
                .put("operator", Explain.operator(node))
                .list("inputs", node.inputs(), input -> Members.NODES.numberNode(input.index()));
        members.json().setAll(node.accept(this).json());
        return members.list("columns", defined, TypeJson::write).json();
    }

    @Override
    public Members get(PlanNode.Get node) {
        Members members = new Members();
        if (node.source() instanceof Source.Stored stored) {
            members.put("source", indexOf(stored));
        } else if (node.source() instanceof Source.Shared shared) {
            members.put("shared", shared.definition().index());
        } else if (node.source() instanceof Source.Working working) {
            members.put("working", working.binding()).flag("recurring", working.recurring());
        }
        return members.list("positions", node.columns(), Members.NODES::numberNode)
                .list("filters", node.filters(), exprs::write);
    }

    @Override
    public Members tableFunction(PlanNode.TableFunction node) {
        return new Members().put("function", node.function()).list("args", node.arguments(), exprs::write);
    }

    @Override
    public Members values(PlanNode.Values node) {
        return new Members().list("rows", node.rows(), row -> Members.array(row, exprs::write));
    }

    @Override
    public Members projection(PlanNode.Projection node) {
        return new Members().list("expressions", node.expressions(), exprs::write);
    }

    @Override
    public Members filter(PlanNode.Filter node) {
        return new Members().list("conjuncts", node.conjuncts(), exprs::write);
    }

    @Override
    public Members aggregate(PlanNode.Aggregate node) {
        return new Members()
                .list("keys", node.keys(), exprs::write)
                .list("calls", node.calls(), exprs::aggregate)
                .list("groupingSets", node.groupingSets(), Members.NODES::numberNode);
    }

    @Override
    public Members window(PlanNode.Window node) {
        return limited(new Members().list("calls", node.calls(), exprs::window), node.limit());
    }

    @Override
    public Members join(PlanNode.Join node) {
        return new Members()
                .put("kind", node.kind())
                .list("conditions", node.conditions(), exprs::write)
                .optional("comparison", node.comparison(), exprs::write)
                .list("outerColumns", node.outerColumns(), TypeJson::write);
    }

    @Override
    public Members order(PlanNode.Order node) {
        return limited(new Members().list("keys", node.keys(), exprs::sortKey), node.limit());
    }

    @Override
    public Members limit(PlanNode.Limit node) {
        return limited(new Members(), node.limit()).put("offset", node.offset());
    }

    private static Members limited(Members members, long limit) {
        return limit == PlanNode.NO_LIMIT ? members : members.put("limit", limit);
    }

    @Override
    public Members distinct(PlanNode.Distinct node) {
        return new Members().list("keys", node.keys(), exprs::write).list("order", node.order(), exprs::sortKey);
    }

    @Override
    public Members setOp(PlanNode.SetOp node) {
        return new Members().put("kind", node.kind()).flag("all", node.all());
    }

    @Override
    public Members unnest(PlanNode.Unnest node) {
        return new Members().list("lists", node.lists(), exprs::write);
    }

    @Override
    public Members recursiveCte(PlanNode.RecursiveCte node) {
        return new Members()
                .put("binding", node.binding())
                .flag("distinct", node.distinct())
                .list("keys", node.keys(), Members.NODES::numberNode);
    }
}
