package io.firepanda.internal.exec.rows;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Interner;
import io.firepanda.internal.core.vector.Vector;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Joins vectors of codes from different chunks under one dictionary, so that strings stay codes above a join or a sort. */
final class DictionaryMerge {
    private DictionaryMerge() {}

    /** Fills {@code out}, which has been reset to the total size; false if some part is plain, or has too many entries. */
    static boolean concat(List<Vector> parts, BytesVector out) {
        Map<BytesVector, int[]> translations = new IdentityHashMap<>();
        Interner merged = new Interner(out.type());
        long entriesSeen = 0;
        for (Vector part : parts) {
            BytesVector entries = part.asBytes().dictionary();
            if (entries == null) {
                return false;
            } else if (!translations.containsKey(entries)) {
                entriesSeen += entries.size();
                if (entriesSeen > out.size()) {
                    return false;
                }
                int[] numbers = new int[entries.size()];
                Arrays.setAll(
                        numbers, entry -> merged.intern(entries.data(), entries.start(entry), entries.length(entry)));
                translations.put(entries, numbers);
            }
        }
        if (parts.isEmpty()) {
            return false;
        }
        int[] codes = out.useDictionary(merged.entries());
        int first = 0;
        for (Vector part : parts) {
            int[] numbers = requireNonNull(translations.get(part.asBytes().dictionary()));
            int[] from = part.asBytes().codes();
            for (int row = 0; row < part.size(); row++) {
                codes[first + row] = numbers[from[row]];
            }
            if (part.mayHaveNulls()) {
                System.arraycopy(part.nulls(), 0, out.nulls(), first, part.size());
            }
            first += part.size();
        }
        return true;
    }
}
