package io.firepanda.internal.exec.rows;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Interner;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Vector;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Joins vectors of strings under one dictionary, so that they stay codes above a join or a sort, or become codes for a sort. */
final class DictionaryMerge {
    /** Plain strings become codes if each comes this often, and while their dictionary stays in the cache. */
    private static final int MIN_REPEATS = 16;

    private static final int MAX_PLAIN_ENTRIES = 1 << 17;

    private final Map<BytesVector, int[]> translations = new IdentityHashMap<>();
    private final Scratch scratch = new Scratch();
    private final Interner merged;
    private final int[] codes;
    private long entriesSeen;

    private DictionaryMerge(BytesVector out) {
        merged = new Interner(out.type());
        codes = new int[out.size()];
    }

    /**
     * Fills {@code out}, which has been reset to the total size; false if there are too many entries.
     *
     * @param encodes whether to try, though some part is plain
     */
    static boolean concat(List<Vector> parts, BytesVector out, boolean encodes, QueryContext context) {
        if (!encodes && parts.stream().anyMatch(part -> part.asBytes().dictionary() == null)) {
            return false;
        }
        DictionaryMerge merge = new DictionaryMerge(out);
        int first = 0;
        for (Vector part : parts) {
            context.checkCancelled();
            BytesVector entries = part.asBytes().dictionary();
            if (!(entries == null
                    ? merge.addPlain(part.asBytes(), first)
                    : merge.addCoded(part.asBytes(), entries, first))) {
                return false;
            }
            first += part.size();
        }
        if (merge.merged.size() == 0) {
            return false;
        }
        System.arraycopy(merge.codes, 0, out.useDictionary(merge.merged.entries()), 0, first);
        first = 0;
        for (Vector part : parts) {
            if (part.mayHaveNulls()) {
                System.arraycopy(part.nulls(), 0, out.nulls(), first, part.size());
            }
            first += part.size();
        }
        return true;
    }

    private boolean addCoded(BytesVector part, BytesVector entries, int first) {
        int[] numbers = translations.get(entries);
        if (numbers == null) {
            entriesSeen += entries.size();
            if (entriesSeen > codes.length) {
                return false;
            }
            numbers = new int[entries.size()];
            Arrays.setAll(numbers, entry -> merged.intern(entries.data(), entries.start(entry), entries.length(entry)));
            translations.put(entries, numbers);
        }
        int[] from = part.codes();
        for (int row = 0; row < part.size(); row++) {
            codes[first + row] = numbers[from[row]];
        }
        return true;
    }

    private boolean addPlain(BytesVector part, int first) {
        int[] numbers = scratch.ints(part.size());
        merged.internAll(part, 0, part.size(), numbers);
        for (int row = 0; row < part.size(); row++) {
            codes[first + row] = Math.max(0, numbers[row]);
        }
        return merged.size() <= Math.min(MAX_PLAIN_ENTRIES, codes.length / MIN_REPEATS);
    }
}
