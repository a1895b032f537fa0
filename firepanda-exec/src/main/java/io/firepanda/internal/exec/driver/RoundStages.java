package io.firepanda.internal.exec.driver;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.exec.physical.Operator;
import io.firepanda.internal.exec.pipeline.BatchConsumer;
import io.firepanda.internal.exec.pipeline.Stage;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the workers' instances of stages from one round of a recursive step for the next. Making them, which compiles their
 * expressions, takes half the time of a round of few rows.
 */
final class RoundStages {
    private final Map<Operator, Kept> stages = new IdentityHashMap<>();

    /** An operator's stage, which must not depend on the round, nor on the rows that it has seen. */
    synchronized Stage of(Operator operator, Supplier<Stage> stage) {
        return stages.computeIfAbsent(operator, absent -> new Kept(stage.get()));
    }

    /** No worker is running. */
    synchronized void endRound() {
        stages.values().forEach(Kept::takeBack);
    }

    private static final class Kept implements Stage {
        private final Stage stage;
        private final List<Instance> instances = new ArrayList<>();
        private int taken;

        Kept(Stage stage) {
            this.stage = stage;
        }

        @Override
        public synchronized BatchConsumer connect(BatchConsumer next) {
            if (taken == instances.size()) {
                instances.add(new Instance(stage));
            }
            Instance instance = instances.get(taken++);
            instance.next = next;
            return instance.head;
        }

        synchronized void takeBack() {
            while (taken > 0) {
                instances.get(--taken).next = null;
            }
        }
    }

    private static final class Instance {
        private final BatchConsumer head;
        private @Nullable BatchConsumer next;

        Instance(Stage stage) {
            head = stage.connect(batch -> requireNonNull(next).accept(batch));
        }
    }
}
