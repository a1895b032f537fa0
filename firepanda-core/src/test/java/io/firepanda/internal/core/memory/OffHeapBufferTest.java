package io.firepanda.internal.core.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.MemoryLimitException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class OffHeapBufferTest {
    private final MemoryPool pool = new MemoryPool(1 << 26);

    @Test
    void liveBuffersNeverOverlapAsOthersAreFreedAndReused() {
        Random random = new Random(1);
        List<OffHeapBuffer> buffers = new ArrayList<>();
        List<byte[]> contents = new ArrayList<>();
        for (int step = 0; step < 3000 || !buffers.isEmpty(); step++) {
            if (step < 3000 && (buffers.isEmpty() || random.nextBoolean())) {
                byte[] bytes = new byte[random.nextInt(1 << random.nextInt(19))];
                random.nextBytes(bytes);
                OffHeapBuffer buffer = pool.allocate(bytes.length);
                buffer.memory().putBytes(0, bytes, 0, bytes.length);
                buffers.add(buffer);
                contents.add(bytes);
            } else {
                int index = random.nextInt(buffers.size());
                try (OffHeapBuffer buffer = buffers.remove(index)) {
                    byte[] bytes = new byte[(int) buffer.size()];
                    buffer.memory().getBytes(0, bytes, 0, bytes.length);
                    assertThat(bytes).isEqualTo(contents.remove(index));
                }
            }
        }
        assertThat(pool.inUse()).isZero();
    }

    @Test
    void aLoanOutlivesThePoolAndStaysCounted() {
        OffHeapBuffer buffer = pool.allocate(Long.BYTES);
        buffer.memory().putInteger(0, Long.BYTES, -7);
        Runnable giveBack = buffer.lend();
        buffer.close();
        pool.close();
        assertThat(buffer.memory().getLong(0)).isEqualTo(-7);
        assertThat(pool.inUse()).isEqualTo(Long.BYTES);
        giveBack.run();
        assertThat(pool.inUse()).isZero();
        assertThatThrownBy(buffer::lend).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void thePoolRefusesWhatPassesItsLimitAndReportsALeak() {
        assertThatThrownBy(() -> pool.allocate(pool.limit() + 1)).isInstanceOf(MemoryLimitException.class);
        OffHeapBuffer buffer = pool.allocate(1);
        assertThatThrownBy(pool::close).hasMessageContaining("never closed");
        buffer.close();
    }
}
