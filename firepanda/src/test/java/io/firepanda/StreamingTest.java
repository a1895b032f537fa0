package io.firepanda;

import static io.firepanda.Exprs.call;
import static io.firepanda.Exprs.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.CancelledException;
import io.firepanda.errors.DataException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class StreamingTest {
    private static final long ENDLESS = 1L << 50;

    private final Firepanda fp =
            Firepanda.builder().threads(2).memoryLimit(16 << 20).open();

    @AfterEach
    void close() {
        fp.close();
    }

    @Test
    void aResultLargerThanMemoryComesInOrder() {
        long next = 0;
        try (Stream<DataFrame> batches =
                fp.range(0, 3_000_001).withColumns(col("range").sqrt()).batches(50_000)) {
            for (Iterator<DataFrame> each = batches.iterator(); each.hasNext(); ) {
                try (DataFrame batch = each.next()) {
                    assertThat(batch.rowCount()).isEqualTo(next < 3_000_000 ? 50_000 : 1);
                    assertThat(Arrays.equals(
                                    batch.column("range").toLongArray(),
                                    LongStream.range(next, next + batch.rowCount())
                                            .toArray()))
                            .isTrue();
                    next += batch.rowCount();
                }
            }
        }
        assertThat(next).isEqualTo(3_000_001);
        assertThat(fp.memoryInUse()).isZero();
        assertThat(fp.range(0, 0).batches()).isEmpty();
    }

    @Test
    void closingStopsTheQueryAndFreesWhatItHeld() {
        LazyFrame joined = fp.range(0, ENDLESS)
                .join(
                        fp.range(0, 100_000).select(col("range").times(1000).as("n")),
                        JoinSpec.onPair("range", "n").type(JoinType.LEFT));
        try (Stream<Row> rows = joined.rows()) {
            assertThat(rows.iterator().next().toList()).hasSize(2);
            assertThat(fp.memoryInUse()).isPositive();
        }
        assertThat(fp.memoryInUse()).isZero();
    }

    @Test
    void closingFromAnotherThreadReleasesAReaderThatWaits() throws InterruptedException {
        CountDownLatch started = new CountDownLatch(1);
        fp.registerFunction("note", JavaFunction.ofLong(n -> {
            started.countDown();
            return n;
        }));
        Stream<Row> rows =
                fp.range(0, ENDLESS).filter(call("note", col("range")).lt(0)).rows();
        Iterator<Row> iterator = rows.iterator();
        CompletableFuture<Boolean> reader =
                CompletableFuture.supplyAsync(iterator::hasNext, work -> new Thread(work).start());
        started.await();
        rows.close();
        assertThatThrownBy(reader::join).hasCauseInstanceOf(CancelledException.class);
    }

    @Test
    void noThreadOutlivesTheInstance() {
        Set<Thread> workers = ConcurrentHashMap.newKeySet();
        fp.registerFunction("note", JavaFunction.ofLong(n -> {
            workers.add(Thread.currentThread());
            return n;
        }));
        Iterator<Long> unclosed = fp.range(0, ENDLESS).select(call("note", col("range"))).stream(Long.class)
                .iterator();
        assertThat(unclosed.next()).isZero();
        fp.close();
        assertThat(workers).isNotEmpty().noneMatch(Thread::isAlive);
        assertThatThrownBy(() -> unclosed.forEachRemaining(number -> {})).isInstanceOf(CancelledException.class);
    }

    @Test
    void anErrorReachesTheReader() {
        try (Stream<Long> numbers = fp.query("SELECT 1 // (200000 - range) FROM range(300000)").stream(Long.class)) {
            assertThatThrownBy(numbers::toList).isInstanceOf(DataException.class);
        }
    }
}
