package io.firepanda.internal.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.memory.MemoryPool;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TaskSchedulerTest {
    private final MemoryPool memory = new MemoryPool(0);
    private final WorkerPool pool = new WorkerPool();

    @AfterEach
    void close() {
        pool.close();
        memory.close();
    }

    private QueryContext context(int threads) {
        return new QueryContext(Settings.defaults().withThreads(threads), memory, pool, Map.of(), new Randomness());
    }

    @Test
    void nestedWorkIsAllDoneOnNoMoreThreadsThanTheSetting() {
        TaskScheduler scheduler = context(3).scheduler();
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        AtomicInteger done = new AtomicInteger();
        List<TaskScheduler.Task> tasks = new ArrayList<>();
        for (int task = 0; task < 50; task++) {
            AtomicInteger left = new AtomicInteger(100);
            tasks.add(scheduler.fork(() -> scheduler.runParallel(8, worker -> {
                threads.add(Thread.currentThread());
                while (left.getAndDecrement() > 0) {
                    done.incrementAndGet();
                }
            })));
        }
        tasks.forEach(TaskScheduler.Task::join);
        assertThat(done).hasValue(5000);
        assertThat(threads).hasSizeBetween(1, 3);
    }

    @Test
    void aWorkersFailureStopsTheOthersAndIsThrownInPlaceOfTheirs() {
        QueryContext context = context(2);
        assertThatThrownBy(() -> context.scheduler().runParallel(2, worker -> {
                    if (worker == 1) {
                        throw new DataException("bad row");
                    }
                    while (true) {
                        context.checkCancelled();
                    }
                }))
                .hasMessage("bad row");
    }

    @Test
    void aTaskThatNoThreadHasBegunIsRunByJoinAndDroppedByAbandon() {
        QueryContext context = context(1);
        List<String> ran = new ArrayList<>();
        context.scheduler().fork(() -> ran.add("abandoned")).abandon();
        TaskScheduler.Task failing = context.scheduler().fork(() -> {
            ran.add("joined");
            throw new DataException("its own");
        });
        assertThatThrownBy(failing::join).hasMessage("its own");
        assertThat(ran).containsExactly("joined");
        context.checkCancelled();
    }
}
