package io.firepanda.internal.core.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class OwnersTest {
    @Test
    void closingThePoolWaitsForAReleaseOnAnotherThread() {
        MemoryPool pool = new MemoryPool(1000);
        OffHeapBuffer buffer = pool.allocate(8);
        CompletableFuture<Boolean> begun = new CompletableFuture<>();
        Owners.Claim claim = pool.owners().claim(this, () -> {
            begun.complete(true);
            new CompletableFuture<>()
                    .completeOnTimeout(true, 50, TimeUnit.MILLISECONDS)
                    .join();
            buffer.close();
        });
        new Thread(claim::close).start();
        begun.join();
        pool.close();
        assertThat(pool.inUse()).isZero();
    }
}
