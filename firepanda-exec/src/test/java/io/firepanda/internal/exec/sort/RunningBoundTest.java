package io.firepanda.internal.exec.sort;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.exec.Executor;
import io.firepanda.internal.exec.TestEngine;
import io.firepanda.internal.exec.driver.Profile;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.PlanNode;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RunningBoundTest {
    private static final String TABLE =
            "SELECT i, i // 400000 AS half, CASE WHEN i <> 7 THEN i END AS gap FROM range(600000) r(i)";

    private static long rowsScanned(TestEngine engine, LogicalPlan plan) {
        Profile profile = Executor.profile(plan, engine.context());
        long[] rows = {0};
        plan.arena()
                .forEachNode(
                        plan.root(),
                        node -> rows[0] += plan.arena().node(node) instanceof PlanNode.Get
                                ? profile.of(node).rows()
                                : 0);
        return rows[0];
    }

    /** The query's sort, made a top-n as the optimizer would. */
    private static LogicalPlan top(TestEngine engine, String sql) {
        LogicalPlan plan = engine.plan(sql);
        return plan.withRoot(plan.arena()
                .transformUp(
                        plan.root(),
                        id -> plan.arena().node(id) instanceof PlanNode.Order order
                                ? plan.arena().add(new PlanNode.Order(order.schema(), order.input(), order.keys(), 2))
                                : id));
    }

    private static List<Long> firstColumn(TestEngine engine, LogicalPlan plan) {
        return Lists.map(engine.run(plan), row -> row.get(0).asLong());
    }

    @Test
    void aRisingKeyIsReadFromItsEndUnlessTheSwitchIsOff() {
        try (TestEngine engine = new TestEngine()
                .withSettings(settings -> settings.withThreads(1))
                .withTable("t", TABLE)) {
            LogicalPlan plan = top(engine, "SELECT i FROM t ORDER BY i DESC");
            assertThat(firstColumn(engine, plan)).containsExactly(599_999L, 599_998L);
            assertThat(rowsScanned(engine, plan)).isLessThanOrEqualTo(Scan.MORSEL_ROWS);
            engine.withSettings(settings -> settings.withDisabledPasses(Set.of(Settings.TOP_N_BOUND)));
            assertThat(rowsScanned(engine, plan)).isEqualTo(600_000);
        }
    }

    @Test
    void tiesKeepTheirOrderAndNullsAreFoundThoughChunksAreReadOutOfOrder() {
        try (TestEngine engine = new TestEngine().withTable("t", TABLE)) {
            assertThat(firstColumn(engine, top(engine, "SELECT i FROM t ORDER BY half DESC")))
                    .containsExactly(400_000L, 400_001L);
            assertThat(firstColumn(engine, top(engine, "SELECT i FROM t ORDER BY gap DESC NULLS FIRST")))
                    .containsExactly(7L, 599_999L);
        }
    }
}
