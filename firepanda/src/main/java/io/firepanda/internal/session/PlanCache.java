package io.firepanda.internal.session;

import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.unbound.Environment;
import io.firepanda.types.Interval;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The optimized plans of the latest queries over stored tables. A plan is taken out while it runs, since an arena serves one
 * statement at a time. Parameters are part of the key, because passes use their values.
 */
final class PlanCache {
    private static final int MAX_PLANS = 128;

    /** With these two limits, the plans take at most some tens of megabytes. */
    private static final int MAX_TEXT_LENGTH = 1 << 14;

    private static final int MAX_NODES = 1 << 12;

    private final Map<Key, Entry> entries = new LinkedHashMap<>();

    record Key(
            String text,
            Map<Integer, Interval> parameterOffsets,
            long maxRows,
            List<Value> parameters,
            Settings settings) {
        /** Whether it is small enough to keep. */
        boolean isSmall() {
            return text.length() <= MAX_TEXT_LENGTH
                    && parameters.stream()
                            .noneMatch(value -> value.type().isNested()
                                    || (value.payload() instanceof String string
                                            && string.length() > MAX_TEXT_LENGTH / parameters.size()));
        }
    }

    /** @param assumptions see {@link RecordingCatalog#assumptions} */
    record Entry(LogicalPlan optimized, Predicate<Environment> assumptions) {}

    synchronized @Nullable Entry take(Key key) {
        return entries.remove(key);
    }

    synchronized void put(Key key, Entry entry) {
        if (key.isSmall() && entry.optimized().arena().size() <= MAX_NODES) {
            entries.put(key, entry);
        }
        if (entries.size() > MAX_PLANS) {
            entries.remove(entries.keySet().iterator().next());
        }
    }
}
