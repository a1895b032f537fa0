package io.firepanda.internal.plan.explain;

import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SortKey;
import io.firepanda.internal.plan.WindowCall;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;

/** A plan as indented text, one operator a line, each above its inputs. Shared definitions follow the main tree. */
public final class Explain {
    private static final String INDENT = "  ";

    private final LogicalPlan plan;
    private final NodeText details;

    /** Names the columns of a plan, so that its nodes can be printed one by one. */
    public Explain(LogicalPlan plan) {
        this.plan = plan;
        this.details = plan.arena().walk(() -> new NodeText(plan));
    }

    /** The text of a plan. It does not end with a line break. */
    public static String text(LogicalPlan plan) {
        return text(plan, id -> "");
    }

    /** The text of a plan, with each remark that is not empty after its node's line. */
    public static String text(LogicalPlan plan, Function<NodeId, String> remarks) {
        return plan.arena().walk(() -> lines(plan, remarks));
    }

    private static String lines(LogicalPlan plan, Function<NodeId, String> remarks) {
        Explain explain = new Explain(plan);
        StringJoiner lines = new StringJoiner("\n");
        explain.print(plan.root(), "", remarks, lines);
        List<NodeId> trees = plan.trees();
        for (int number = 1; number < trees.size(); number++) {
            lines.add("SHARED " + number);
            explain.print(trees.get(number - 1), INDENT, remarks, lines);
        }
        return lines.toString();
    }

    /** Which of the fourteen operators a node is. */
    public static String operator(PlanNode node) {
        return node instanceof PlanNode.RecursiveCte
                ? "RecursiveCTE"
                : node.getClass().getSimpleName();
    }

    /** One node's line, without indentation. */
    public String line(NodeId id) {
        return (operator(plan.arena().node(id)) + " " + details(id)).strip();
    }

    /** What follows the operator's name on a node's line. */
    public String details(NodeId id) {
        return plan.arena().node(id).accept(details).strip();
    }

    /** What a Get reads, without its filters. */
    public String sourceAndColumns(PlanNode.Get get) {
        return details.sourceAndColumns(get);
    }

    public String name(Column column) {
        return details.names().of(column.id());
    }

    public String list(List<ExprId> expressions) {
        return details.expressions().list(expressions);
    }

    public String conjunction(List<ExprId> conjuncts) {
        return details.expressions().conjunction(conjuncts);
    }

    public String sortKeys(List<SortKey> keys) {
        return details.expressions().sortKeys(keys);
    }

    public String window(WindowCall call) {
        return details.expressions().window(call);
    }

    private void print(NodeId id, String indent, Function<NodeId, String> remarks, StringJoiner lines) {
        String remark = remarks.apply(id);
        lines.add(indent + line(id) + (remark.isEmpty() ? "" : "  -- " + remark));
        for (NodeId input : plan.arena().node(id).inputs()) {
            print(input, indent + INDENT, remarks, lines);
        }
    }
}
