package io.firepanda.internal.session;

import java.util.function.Consumer;
import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

/** A query, for the JDK's Flight Recorder. */
@Name("io.firepanda.Query")
@Label("Query")
@Category("firepanda")
@StackTrace(false)
final class QueryEvent extends Event {
    @Label("Text")
    @Nullable
    String text;

    @Label("Rows")
    long rows;

    @Label("Peak Memory")
    @DataAmount
    long peakMemory;

    @Label("Spilled")
    @DataAmount
    long spilled;

    @Label("Error")
    @Nullable
    String error;

    /** Starts to time a query. Gives what takes its record, or null if no recording wants it. */
    static @Nullable Consumer<QueryRecord> start() {
        QueryEvent event = new QueryEvent();
        event.begin();
        return event.isEnabled() ? event::finish : null;
    }

    private void finish(QueryRecord query) {
        text = query.text();
        rows = query.rows();
        peakMemory = query.peakMemoryBytes();
        spilled = query.spilledBytes();
        error = query.error() == null ? null : query.error().toString();
        commit();
    }
}
