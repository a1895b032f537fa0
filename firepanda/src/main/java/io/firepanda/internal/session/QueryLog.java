package io.firepanda.internal.session;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.memory.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/** Notes what one operation does, and if that was a query tells the instance's listener and the Flight Recorder. */
final class QueryLog {
    /** A trimmed runtime may lack the module. */
    private static final boolean HAS_RECORDER =
            ModuleLayer.boot().findModule("jdk.jfr").isPresent();

    private final List<Consumer<QueryRecord>> listeners = new ArrayList<>();
    private @Nullable String text;
    private boolean hasRun;
    private long rows;
    private @Nullable Throwable error;

    QueryLog(@Nullable Consumer<QueryRecord> listener) {
        if (HAS_RECORDER && FlightRecorder.isInitialized()) {
            Optional.ofNullable(QueryEvent.start()).ifPresent(listeners::add);
        }
        if (listener != null) {
            listeners.add(listener);
        }
    }

    /** Gives the text, unless one has been given or nobody listens. */
    void describe(Supplier<String> description) {
        if (text == null && !listeners.isEmpty()) {
            text = description.get();
        }
    }

    void ran(long rowCount) {
        hasRun = true;
        rows = rowCount;
    }

    void failed(Throwable cause) {
        error = cause;
    }

    void publish(QueryContext context) {
        if (text == null || (!hasRun && error == null)) {
            return;
        }
        Usage usage = context.account().usage();
        QueryRecord record = new QueryRecord(
                text, context.elapsed(), error == null ? rows : 0, usage.peakBytes(), usage.spilledBytes(), error);
        for (Consumer<QueryRecord> listener : listeners) {
            try {
                listener.accept(record);
            } catch (RuntimeException e) {
                System.getLogger("io.firepanda").log(System.Logger.Level.WARNING, "A query listener failed", e);
            }
        }
    }
}
