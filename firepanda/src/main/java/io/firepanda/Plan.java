package io.firepanda;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.frame.StoredPlans;
import io.firepanda.internal.plan.CanonicalForm;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.explain.Explain;
import io.firepanda.internal.plan.json.PlanJson;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A logical plan, to assert on. Two plans are equal if they do the same to the same frames or files and name their
 * results alike, whichever door they came through and whatever was named on the way.
 */
public final class Plan {
    private static final List<String> OPERATORS = List.of(
            "Get",
            "TableFunction",
            "Values",
            "Projection",
            "Filter",
            "Aggregate",
            "Window",
            "Join",
            "Order",
            "Limit",
            "Distinct",
            "SetOp",
            "Unnest",
            "RecursiveCTE");

    private final LogicalPlan plan;
    private final boolean optimized;
    private final CanonicalForm form;

    Plan(LogicalPlan plan, boolean optimized) {
        this.plan = plan;
        this.optimized = optimized;
        this.form = CanonicalForm.of(plan);
    }

    /** The operator that gives the result. */
    public Node root() {
        return new Node(plan.arena(), plan.root(), new Explain(plan));
    }

    /** The operators of one kind, as {@link Node#operator} names it, from the root down. A scan is a {@code "Get"}. */
    public List<Node> nodes(String operator) {
        if (!OPERATORS.contains(operator)) {
            throw new BindingException(
                    "There is no operator named " + Identifiers.quote(operator) + ". They are " + OPERATORS);
        }
        return root().walk().filter(node -> node.operator().equals(operator)).toList();
    }

    /**
     * The plan as versioned JSON, without data. {@link Firepanda#planFromJson} loads one that is not optimized. A plan that calls
     * a {@link JavaFunction} is refused.
     */
    public String toJson() {
        StoredPlans.requireStorable(plan);
        return PlanJson.write(plan, optimized);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Plan that && form.equals(that.form);
    }

    @Override
    public int hashCode() {
        return form.hashCode();
    }

    /** The text of EXPLAIN. */
    @Override
    public String toString() {
        return Explain.text(plan);
    }

    /** One operator of a plan. */
    public static final class Node {
        private final PlanArena arena;
        private final NodeId id;
        private final Explain explain;

        private Node(PlanArena arena, NodeId id, Explain explain) {
            this.arena = arena;
            this.id = id;
            this.explain = explain;
        }

        /** Which of the fourteen operators this is, such as {@code "Get"} or {@code "Join"}. */
        public String operator() {
            return Explain.operator(arena.node(id));
        }

        /** The columns that it gives. */
        public Schema schema() {
            return new Schema(arena.schema(id).stream()
                    .map(column -> new Field(column.label(), column.type()))
                    .toList());
        }

        /** The columns that a Filter or a Get tests, in the order of its schema. Other operators have none. */
        public List<String> filteredColumns() {
            PlanNode node = arena.node(id);
            Set<ColumnId> used = new HashSet<>();
            if (node instanceof PlanNode.Get || node instanceof PlanNode.Filter) {
                arena.expressions(id).forEach(condition -> arena.exprs().collectColumns(condition, used));
            }
            return arena.schema(id).stream()
                    .filter(column -> used.contains(column.id()))
                    .map(Column::label)
                    .toList();
        }

        /** Its inputs. A Get of a shared subplan has that subplan as its input. */
        public List<Node> inputs() {
            PlanNode node = arena.node(id);
            List<NodeId> inputs = node instanceof PlanNode.Get get && get.source() instanceof Source.Shared shared
                    ? List.of(shared.definition())
                    : node.inputs();
            return inputs.stream().map(input -> new Node(arena, input, explain)).toList();
        }

        /** This operator and all below it, each before its inputs. */
        public Stream<Node> walk() {
            return Stream.concat(Stream.of(this), inputs().stream().flatMap(Node::walk));
        }

        /** Its line of EXPLAIN. */
        @Override
        public String toString() {
            return explain.line(id);
        }
    }
}
