package io.firepanda.internal.session;

import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.unbound.Environment;
import io.firepanda.internal.sql.SqlStatement;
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
    private final Map<String, List<SqlStatement>> parsed = new LinkedHashMap<>();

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

    /** The statements of a text. Those of the latest queries are kept. */
    List<SqlStatement> parse(String text) {
        synchronized (this) {
            List<SqlStatement> known = parsed.get(text);
            if (known != null) {
                return known;
            }
        }
        List<SqlStatement> statements = SqlStatement.parse(text);
        if (text.length() <= MAX_TEXT_LENGTH
                && statements.size() == 1
                && statements.get(0).returnsRows()) {
            keep(parsed, text, statements);
        }
        return statements;
    }

    synchronized @Nullable Entry take(Key key) {
        return entries.remove(key);
    }

    void put(Key key, Entry entry) {
        if (key.isSmall() && entry.optimized().arena().size() <= MAX_NODES) {
            keep(entries, key, entry);
        }
    }

    private synchronized <K, V> void keep(Map<K, V> latest, K key, V value) {
        latest.put(key, value);
        if (latest.size() > MAX_PLANS) {
            latest.remove(latest.keySet().iterator().next());
        }
    }
}
