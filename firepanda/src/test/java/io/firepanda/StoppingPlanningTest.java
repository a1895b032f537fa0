package io.firepanda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.CancelledException;
import io.firepanda.internal.access.Internals;
import io.firepanda.internal.plan.explain.Explain;
import io.firepanda.internal.session.Operation;
import io.firepanda.internal.sql.command.Command;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A statement stops while it is parsed, bound or optimized, and not only once it runs. */
class StoppingPlanningTest {
    /** A CTE that reads an outer query is bound again for each use, so that each of these doubles the work. */
    private static final String SLOW_TO_BIND = IntStream.range(0, 24)
            .mapToObj(step -> "c%d AS (FROM c%d UNION FROM c%d)".formatted(step + 1, step, step))
            .collect(Collectors.joining(", ", "SELECT (WITH c0 AS (SELECT range), ", " FROM c24) FROM range(1)"));

    private static final String LONG = "FROM range(9) WHERE range IN (" + "1, ".repeat(500) + "2)";

    @Test
    void aTimeoutStopsTheBinder() {
        try (Firepanda fp =
                Firepanda.builder().queryTimeout(Duration.ofMillis(50)).open()) {
            assertThatThrownBy(() -> fp.query(SLOW_TO_BIND))
                    .isInstanceOf(CancelledException.class)
                    .hasMessageContaining("timeout");
        }
    }

    @Test
    void anInterruptionStopsTheBinder() {
        try (Firepanda fp = Firepanda.open()) {
            Thread.currentThread().interrupt();
            assertThatThrownBy(() -> fp.query(SLOW_TO_BIND)).isInstanceOf(CancelledException.class);
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void aCancelStopsTheParserAndTheOptimizer() {
        try (Firepanda fp = Firepanda.open();
                Operation operation = Internals.session(fp).begin()) {
            Command.Query query = (Command.Query) operation.parse(LONG).get(0).bind(operation.catalog(), List.of());
            operation.context().cancel("Enough");
            assertThatThrownBy(() -> operation.parse(LONG + " LIMIT 1")).isInstanceOf(CancelledException.class);
            assertThatThrownBy(() -> operation.call(() -> operation.optimize(query.plan())))
                    .isInstanceOf(CancelledException.class);
            assertThat(Explain.text(query.plan()))
                    .as("a plan outlives its statement")
                    .contains("Filter");
        }
    }

    @Test
    void anInterruptionReachesTheThreadOfATallPlan() {
        try (Firepanda fp = Firepanda.open()) {
            LazyFrame frame = fp.range(0, Long.MAX_VALUE);
            for (int step = 0; step < 200; step++) {
                frame = frame.withColumns(Exprs.sql("range % 7 + range % 5").as("range"));
            }
            LazyFrame endless = frame.select(Exprs.sql("sum(range)"));
            CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS).execute(Thread.currentThread()::interrupt);
            assertThatThrownBy(endless::collect).isInstanceOf(CancelledException.class);
            assertThat(Thread.interrupted()).isTrue();
        }
    }
}
