package io.firepanda.internal.frame;

import io.firepanda.internal.core.Settings;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.unbound.Environment;
import io.firepanda.internal.session.Operation;
import io.firepanda.internal.session.RecordingCatalog;
import io.firepanda.types.Schema;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The plan that was built to check a query, kept for its first run. That run uses it only if binding again would give the same plan:
 * the settings are the same, every name still stands for the same object, and binding read no file, row or volatile function.
 */
public final class BoundQuery {
    private final String text;
    private final Schema schema;
    private final Settings settings;
    private final AtomicReference<@Nullable Unused> unused;

    private record Unused(LogicalPlan plan, Predicate<Environment> assumptions) {}

    public BoundQuery(Operation operation, String text, Function<Environment, LogicalPlan> bind) {
        this.text = text;
        RecordingCatalog recorder = new RecordingCatalog(operation);
        LogicalPlan plan = bind.apply(recorder);
        this.schema = plan.schema();
        this.settings = operation.context().settings();
        this.unused = new AtomicReference<>(recorder.isRepeatable() ? new Unused(plan, recorder.assumptions()) : null);
    }

    String text() {
        return text;
    }

    Schema schema() {
        return schema;
    }

    /** The plan, at most once, since an arena serves one thread. Looking its tables up makes the operation hold them. */
    @Nullable
    LogicalPlan takeIfCurrent(Operation operation) {
        Unused taken = unused.getAndSet(null);
        boolean isCurrent = taken != null
                && settings.equals(operation.context().settings())
                && taken.assumptions().test(operation.catalog());
        return taken != null && isCurrent ? taken.plan() : null;
    }
}
