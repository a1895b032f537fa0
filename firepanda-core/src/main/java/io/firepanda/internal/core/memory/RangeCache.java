package io.firepanda.internal.core.memory;

import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Bytes of remote files that queries have fetched. They are among the instance's {@link Caches}, and share their room. */
public final class RangeCache {
    /** What an entry takes beside its bytes. */
    private static final int ENTRY_BYTES = 256;

    private final Caches caches;

    /** Oldest first, as they are dropped. */
    private final Map<Range, Caches.Entry<byte[]>> entries = new LinkedHashMap<>();

    private boolean isEnabled = true;

    /** @param file equal only for one version of a file, as it is reached with the same credentials */
    public record Range(Object file, long start, long end) {}

    RangeCache(Caches caches) {
        this.caches = caches;
    }

    /** Nobody may change the bytes. */
    public synchronized byte @Nullable [] find(Range range) {
        Caches.Entry<byte[]> entry = entries.get(range);
        return entry == null ? null : entry.get();
    }

    /** Keeps a range whose bytes begin at {@code offset}, in an array that nobody changes. */
    public synchronized void keep(Range range, byte[] bytes, int offset) {
        if (!isEnabled || find(range) != null) {
            return;
        }
        int length = (int) (range.end - range.start);
        entries.remove(range);
        entries.put(
                range,
                caches.keep(
                        length == bytes.length ? bytes : Arrays.copyOfRange(bytes, offset, offset + length),
                        length + ENTRY_BYTES));
        Iterator<Caches.Entry<byte[]>> oldest = entries.values().iterator();
        while (oldest.hasNext() && oldest.next().get() == null) {
            oldest.remove();
        }
    }

    /** Turning it off drops what it holds. */
    public synchronized void setEnabled(boolean enabled) {
        isEnabled = enabled;
        if (!enabled) {
            entries.values().forEach(Caches.Entry::close);
            entries.clear();
        }
    }
}
