package io.firepanda.internal.exec.order;

import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Vector;
import java.util.Arrays;

/**
 * The least few {@linkplain SortWords#prefixes words} that each group has had. A row whose word is behind them all has at least
 * that many rows before it.
 */
public final class BestWords {
    private final int limit;
    private final Scratch scratch = new Scratch();

    /** For each group its {@code limit} best words, the worst first. They are kept in order by insertion. */
    private long[] best = new long[0];

    public BestWords(int limit) {
        this.limit = limit;
    }

    public void ensureGroups(int groupCount) {
        int known = best.length;
        if (groupCount * limit > known) {
            best = Vector.grown(best, groupCount * limit);
            Arrays.fill(best, known, best.length, Long.MAX_VALUE);
        }
    }

    /** Notes the rows of a key that is not nested, and selects those that may be among the first of their group. */
    public int selectContenders(Vector key, Direction direction, int[] groups, int count, int[] out) {
        long[] words = scratch.longs(count);
        SortWords.prefixes(key, direction, count, words);
        int contenders = 0;
        for (int row = 0; row < count; row++) {
            out[contenders] = row;
            contenders += words[row] <= best[groups[row] * limit] ? 1 : 0;
        }
        int kept = 0;
        for (int index = 0; index < contenders; index++) {
            int row = out[index];
            out[kept] = row;
            kept += admit(groups[row] * limit, words[row]) ? 1 : 0;
        }
        return kept;
    }

    private boolean admit(int worst, long word) {
        if (word > best[worst]) {
            return false;
        }
        int place = worst;
        for (; place < worst + limit - 1 && best[place + 1] > word; place++) {
            best[place] = best[place + 1];
        }
        best[place] = word;
        return true;
    }

    public long retainedBytes() {
        return (long) Long.BYTES * best.length;
    }
}
