package io.firepanda.internal.exec.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.SplitReader;
import io.firepanda.internal.core.source.Splits;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.exec.TestEngine;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.List;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Which pipelines run, and which run at the same time. A source that waits for another shows the latter with no clock. */
class SchedulingTest {
    private final TestEngine engine = new TestEngine();

    private record OnlySplit() implements Split {}

    /** One row of one number, in one split that is worth a worker. It runs an action when the split is opened. */
    private record OneRow(long value, Runnable onOpen, Supplier<Object> versions) implements TableSource {
        OneRow(long value, Runnable onOpen) {
            this(value, onOpen, () -> 1);
        }

        @Override
        public Schema schema() {
            return Schema.of(new Field("n", DataType.BIGINT));
        }

        @Override
        public Object version() {
            return versions.get();
        }

        @Override
        public long rowCount() {
            return Scan.MORSEL_ROWS;
        }

        @Override
        public boolean isRowCountExact() {
            return false;
        }

        @Override
        public Splits splits(List<ScanPredicate> predicates, QueryContext context) {
            return Splits.of(List.of(new OnlySplit()));
        }

        @Override
        public Scan scan(int[] columns, QueryContext context) {
            return () -> new SplitReader() {
                private Batch pending;

                @Override
                public void open(Split split) {
                    onOpen.run();
                    pending = new VectorBatch(new LongVector(DataType.BIGINT).resetToSeries(value, 0, 1)).withSize(1);
                }

                @Override
                public Batch next() {
                    Batch batch = pending;
                    pending = null;
                    return batch;
                }
            };
        }
    }

    @AfterEach
    void close() {
        engine.close();
    }

    /** Neither a nor b can be read until the other is being read too. */
    private void addSourcesThatMeet() {
        CyclicBarrier both = new CyclicBarrier(2);
        Runnable meet = () -> {
            try {
                both.await(1, TimeUnit.MINUTES);
            } catch (InterruptedException | BrokenBarrierException | TimeoutException e) {
                throw new AssertionError("The other source was not read meanwhile", e);
            }
        };
        engine.withSource("a", new OneRow(1, meet)).withSource("b", new OneRow(2, meet));
    }

    @Test
    void theBranchesOfAUnionRunSideBySideAndKeepTheirOrder() {
        addSourcesThatMeet();
        assertThat(engine.rows("FROM b UNION ALL FROM a")).containsExactly("2", "1");
    }

    @Test
    void aggregatesUnderAUnionRunSideBySide() {
        addSourcesThatMeet();
        assertThat(engine.rows("SELECT max(n) FROM a UNION ALL SELECT min(n) FROM b"))
                .containsExactly("1", "2");
    }

    @Test
    void independentBuildsRunSideBySide() {
        addSourcesThatMeet();
        assertThat(engine.rows("FROM (VALUES (1, 2), (1, 3)) f(x, y) JOIN a ON x = a.n JOIN b ON y = b.n"))
                .containsExactly("1 2 1 2");
    }

    @Test
    void anEmptyBuildSparesAProbeSideThatCanRaise() {
        AtomicInteger opened = new AtomicInteger();
        engine.withSource("a", new OneRow(0, opened::incrementAndGet))
                .withTable("nobody", "SELECT 'x' AS s WHERE false");
        assertThat(engine.rows("FROM (SELECT (1 // n)::VARCHAR AS s FROM a ORDER BY 1) JOIN nobody USING (s)"))
                .isEmpty();
        assertThat(opened).hasValue(0);
    }

    @Test
    void aSharedSubplanRunsOnceForAllReadersAndRounds() {
        AtomicInteger opened = new AtomicInteger();
        engine.withSource("a", new OneRow(2, opened::incrementAndGet));
        assertThat(engine.rows("""
                        WITH RECURSIVE step AS MATERIALIZED (FROM a),
                        r(x) AS (SELECT n FROM step UNION ALL SELECT x + n FROM r, step WHERE x < 6) FROM r
                        """)).containsExactly("2", "4", "6");
        assertThat(opened).hasValue(1);
    }

    @Test
    void aFailureInOnePipelineIsWhatTheQueryThrows() {
        engine.withSource("a", new OneRow(0, () -> {
            throw new DataException("unreadable");
        }));
        assertThatThrownBy(
                        () -> engine.rows("SELECT max(n) FROM a UNION ALL SELECT max(range) FROM range(1000000000000)"))
                .isInstanceOf(DataException.class)
                .hasMessage("unreadable");
    }

    @Test
    void aSourceThatChangesDuringItsScanFailsIt() {
        AtomicInteger version = new AtomicInteger();
        engine.withSource("a", new OneRow(1, version::incrementAndGet, version::get));
        assertThatThrownBy(() -> engine.rows("FROM a"))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("changed while it was being read");
    }
}
