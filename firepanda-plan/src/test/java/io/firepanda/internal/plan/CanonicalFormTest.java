package io.firepanda.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.plan.explain.Explain;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.internal.storage.Table;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CanonicalFormTest {
    /** {@code SELECT l.a FROM t l JOIN t r ON l.a = r.a}, built in one of several ways. */
    private static LogicalPlan selfJoin(Table table, String label, boolean varied, CompareOp op, String name) {
        PlanArena arena = new PlanArena();
        if (varied) {
            arena.newBinding();
        }
        Column left = arena.newColumn(label, DataType.BIGINT);
        Column right = arena.newColumn(label, DataType.BIGINT);
        Source source = new Source.Stored(table, label);
        ExprArena exprs = arena.exprs();
        ExprId condition = varied
                ? exprs.compare(op.flipped(), exprs.column(right), exprs.column(left))
                : exprs.compare(op, exprs.column(left), exprs.column(right));
        NodeId join = arena.join(
                JoinKind.INNER,
                arena.get(source, List.of(left)),
                arena.get(source, List.of(right)),
                List.of(condition));
        Column result = varied ? arena.newColumn("renamed", DataType.BIGINT) : left;
        return new LogicalPlan(
                arena, arena.projection(join, List.of(result), List.of(exprs.column(left))), List.of(name));
    }

    private final CanonicalForm plain = CanonicalForm.of(selfJoin(RandomPlans.NAMED, "a", false, CompareOp.EQUAL, "x"));

    @Test
    void ignoresNumberingLabelsSourceNamesRenamingAndOperandOrder() {
        assertThat(CanonicalForm.of(selfJoin(RandomPlans.NAMED, "other", true, CompareOp.EQUAL, "x")))
                .isEqualTo(plain)
                .hasSameHashCodeAs(plain);
    }

    @Test
    void seesOtherDataOperatorsAndResultNames() {
        assertThat(List.of(
                        CanonicalForm.of(selfJoin(RandomPlans.UNNAMED, "a", false, CompareOp.EQUAL, "x")),
                        CanonicalForm.of(selfJoin(RandomPlans.NAMED, "a", false, CompareOp.LESS, "x")),
                        CanonicalForm.of(selfJoin(RandomPlans.NAMED, "a", false, CompareOp.EQUAL, "y"))))
                .doesNotContain(plain);
    }

    @Test
    void explainTellsApartColumnsThatShareALabel() {
        assertThat(Explain.text(selfJoin(RandomPlans.NAMED, "a", false, CompareOp.EQUAL, "x")))
                .isEqualTo("Projection a\n  Join INNER ON a = a#2\n    Get a [a]\n    Get a [a#2]");
    }

    @Property(seed = "1", tries = 200)
    void explainHasOneLineForEachOperator(@ForAll long seed) {
        LogicalPlan plan = RandomPlans.of(seed);
        List<NodeId> nodes = new ArrayList<>();
        plan.trees().forEach(tree -> plan.arena().forEachNode(tree, nodes::add));
        assertThat(Explain.text(plan, id -> "remark").lines().filter(line -> !line.startsWith("SHARED")))
                .hasSameSizeAs(nodes)
                .allMatch(line -> line.endsWith("  -- remark"));
    }
}
