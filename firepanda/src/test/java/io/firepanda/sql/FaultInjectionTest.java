package io.firepanda.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.Firepanda;
import io.firepanda.errors.CancelledException;
import io.firepanda.errors.MemoryLimitException;
import io.firepanda.internal.access.Internals;
import io.firepanda.internal.core.memory.Faults.Point;
import io.firepanda.internal.core.memory.MemoryPool;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs each statement of the SQL files with every operator spilling, and makes it fail at its n-th allocation, spill
 * write or check for cancellation: at each of the first few, and then at ever wider steps until it gets through.
 */
class FaultInjectionTest {
    private static final int EVERY_STEP_UP_TO = 6;

    @TempDir
    static Path temp;

    @TestFactory
    Stream<DynamicTest> files() throws IOException {
        return SqlFile.all().stream()
                .filter(file -> !file.isLarge())
                .flatMap(file -> Stream.of(Point.values())
                        .map(point -> DynamicTest.dynamicTest(file.name() + " " + point, () -> check(file, point))));
    }

    private static void check(SqlFile file, Point point) throws IOException {
        try (Firepanda instance =
                Firepanda.builder().threads(3).tempDirectory(temp).open()) {
            MemoryPool memory = Internals.session(instance).memory();
            memory.capBudgets(0);
            for (SqlFile.Case each : file.cases()) {
                for (long step = 1; ; step += step < EVERY_STEP_UP_TO ? 1 : step) {
                    long held = instance.memoryInUse();
                    AtomicLong left = new AtomicLong(step);
                    memory.inject(reached -> {
                        if (reached == point && left.decrementAndGet() == 0) {
                            throw fault(point);
                        }
                    });
                    Reply reply = Reply.of(instance, each.sql(), () -> {
                        // A write is complete when query() returns, and must not be made again.
                        if (each.sql().contains("RETURNING")) {
                            memory.inject(null);
                        }
                    });
                    memory.inject(null);
                    String where = "step " + step + " of " + each.sql();
                    assertThat(SpillTest.spillFiles(temp)).as(where).isEmpty();
                    // Constant folding leaves an expression that fails to be evaluated again when the query runs.
                    if (left.get() > 0 || reply.equals(each.expected())) {
                        assertThat(reply).as(where).isEqualTo(each.expected());
                        break;
                    }
                    assertThat(reply).as(where).isEqualTo(Reply.error(errorOf(point)));
                    if (instance.memoryInUse() > held) {
                        // The lazy frame of a DESCRIBE holds its rows until it is collected.
                        memory.owners().collect();
                    }
                    assertThat(instance.memoryInUse()).as(where).isLessThanOrEqualTo(held);
                }
            }
        }
    }

    private static RuntimeException fault(Point point) {
        return switch (point) {
            case ALLOCATION -> new MemoryLimitException("Injected");
            case SPILL_WRITE -> new UncheckedIOException(new IOException("No space left on device"));
            case CANCEL_CHECK -> new CancelledException("Injected");
        };
    }

    private static String errorOf(Point point) {
        return switch (point) {
            case ALLOCATION -> "MemoryLimit";
            case SPILL_WRITE -> "FileAccess";
            case CANCEL_CHECK -> "Cancelled";
        };
    }
}
