package io.firepanda.internal.optimizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ConstantEvaluator;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SortKey;
import io.firepanda.internal.plan.explain.Explain;
import io.firepanda.types.DataType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class OptimizerTest {
    private static final ConstantEvaluator NO_FOLDING = (exprs, expression) -> {
        throw new DataException("not evaluated");
    };

    /** {@code SELECT i FROM range(9) ORDER BY i LIMIT 3}. */
    private static LogicalPlan firstThree() {
        PlanArena arena = new PlanArena();
        List<Column> schema = List.of(arena.newColumn("i", DataType.BIGINT));
        List<ExprId> bounds = Lists.map(List.of(0, 9, 1), bound -> arena.exprs().constant(Value.bigint(bound)));
        NodeId range = arena.add(new PlanNode.TableFunction(schema, "range", bounds));
        List<SortKey> keys = List.of(new SortKey(arena.exprs().column(schema.get(0)), false, false));
        NodeId order = arena.add(new PlanNode.Order(schema, range, keys, PlanNode.NO_LIMIT));
        return new LogicalPlan(arena, arena.add(new PlanNode.Limit(schema, order, 3, 0)), List.of("i"));
    }

    @Test
    void reportsThePassesThatChangedThePlanTheirTimesAndEstimates() {
        LogicalPlan plan = firstThree();
        Optimizer.Result result = Optimizer.optimize(plan, Set.of(), NO_FOLDING);

        assertThat(result.changes()).extracting(Optimizer.Step::pass).containsExactly("top_n");
        assertThat(result.passTimes().keySet()).containsExactlyElementsOf(Optimizer.passNames());
        assertThat(Explain.text(result.plan(), node -> "~" + result.estimatedRows(node)))
                .isEqualTo("Order i LIMIT 3  -- ~3\n  TableFunction range(0, 9, 1) [i]  -- ~9");
        assertThat(plan.arena().size()).isEqualTo(3);
    }

    @Test
    void skipsThePassesThatAreOff() {
        assertThat(Optimizer.optimize(firstThree(), Set.of("top_n"), NO_FOLDING).changes())
                .isEmpty();
        assertThat(Optimizer.optimize(firstThree(), Set.of("all"), NO_FOLDING).steps())
                .isEmpty();
    }

    @Test
    void anUnknownNameIsAnErrorThatListsTheRealOnes() {
        assertThatThrownBy(() -> Optimizer.optimize(firstThree(), Set.of("topn"), NO_FOLDING))
                .isInstanceOf(BindingException.class)
                .hasMessageContaining("\"topn\"")
                .hasMessageContaining("top_n");
    }

    @Test
    void theManualListsThePassesInOrder() throws IOException {
        String manual = Files.readString(Path.of("..", "docs", "optimizer.md"));
        List<String> listed = manual.substring(manual.indexOf("## Passes"), manual.indexOf("## What a pass may do"))
                .lines()
                .filter(line -> line.startsWith("| `"))
                .map(line -> line.substring("| `".length(), line.indexOf("` |")))
                .toList();
        assertThat(listed).isEqualTo(Optimizer.switchNames());
    }
}
