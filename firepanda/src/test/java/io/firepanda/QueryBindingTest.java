package io.firepanda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.BindingException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A query is checked at once, is bound once for each run, and sees the instance as it is then. */
class QueryBindingTest {
    private final Firepanda fp = Firepanda.open();

    @AfterEach
    void close() {
        fp.close();
    }

    @Test
    void theFirstRunUsesThePlanThatWasChecked() {
        AtomicInteger bindings = new AtomicInteger();
        // The binder evaluates the argument of range, so each call is one binding.
        fp.registerFunction("counted", JavaFunction.ofLong(value -> value + Math.min(0, bindings.incrementAndGet())));
        LazyFrame frame = fp.query("FROM range(counted(3))");
        assertThat(frame.collect().rowCount()).isEqualTo(3);
        assertThat(bindings).hasValue(1);
        assertThat(frame.collect().rowCount()).isEqualTo(3);
        assertThat(bindings).hasValue(2);
    }

    private long afterChange(String query, Runnable change) {
        LazyFrame frame = fp.query(query);
        change.run();
        return frame.collect().toList(Long.class).get(0);
    }

    @Test
    void aRunSeesWhatChangedAfterTheCheck() {
        fp.execute("CREATE TABLE t AS SELECT 1 AS a; CREATE VIEW v AS FROM t");
        assertThat(afterChange("SELECT sum(a) FROM v", () -> fp.execute("INSERT INTO t VALUES (2)")))
                .isEqualTo(3);
        assertThat(afterChange("FROM v", () -> fp.execute("CREATE OR REPLACE VIEW v AS SELECT 7 AS a")))
                .isEqualTo(7);
        fp.registerFunction("f", JavaFunction.ofLong(value -> 1));
        assertThat(afterChange(
                        "SELECT count(*) FROM range(f(0))",
                        () -> fp.registerFunction("f", JavaFunction.ofLong(value -> 2))))
                .isEqualTo(2);
        assertThat(afterChange(
                        "SELECT count(*) FROM range(hour(to_timestamp(0)))",
                        () -> fp.execute("SET TimeZone = 'Asia/Tokyo'")))
                .isEqualTo(9);
        assertThatThrownBy(() -> afterChange("FROM t", () -> fp.execute("DROP TABLE t")))
                .isInstanceOf(BindingException.class);
        assertThatThrownBy(() -> fp.query("FROM t")).isInstanceOf(BindingException.class);
    }

    @Test
    void theClockIsThatOfTheRun() {
        LazyFrame frame = fp.query("FROM generate_series(now(), now(), INTERVAL 1 DAY)");
        Instant before = Instant.now().truncatedTo(ChronoUnit.MICROS);
        assertThat(frame.collect().toList(Instant.class).get(0)).isAfterOrEqualTo(before);
    }
}
