package io.firepanda.internal.exec.expression;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Selections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * OR. Each term sets a bit for the rows that pass it. Those are taken from the later terms only when that is worth a pass over the
 * candidates, which would also cost a term its loop over a whole column.
 */
final class Disjunction implements Selector {
    private final List<Term> terms;
    private final Scratch bitmap = new Scratch();
    private final Scratch openRows = new Scratch();
    private final Scratch passedRows = new Scratch();

    /** @param slack the share of its candidates that may have passed already: 0 if it can raise, and 1 if it is very cheap */
    record Term(Selector test, double slack) {}

    Disjunction(List<Term> terms) {
        this.terms = terms;
    }

    @Override
    public int select(Batch batch, int @Nullable [] rows, int count, int[] out) {
        int words = (batch.size() + Long.SIZE - 1) / Long.SIZE;
        long[] bits = bitmap.clearedLongs(words);
        int[] passed = passedRows.ints(count + Byte.SIZE);
        int[] candidates = rows;
        int left = count;
        int settled = 0;
        for (Term term : terms) {
            if (settled > term.slack() * left) {
                int[] open = openRows.ints(count);
                int listed = Selections.all(candidates, left, open);
                left = OutOfLine.getAsInt(() -> keepClear(bits, open, listed));
                candidates = open;
                settled = 0;
            }
            if (left == 0) {
                break;
            }
            int hits = term.test().select(batch, candidates, left, passed);
            OutOfLine.run(() -> set(passed, hits, bits));
            settled += hits;
        }
        return Selections.all(passed, OutOfLine.getAsInt(() -> list(bits, words, passed)), out);
    }

    private static void set(int[] rows, int count, long[] bits) {
        for (int index = 0; index < count; index++) {
            bits[rows[index] >>> 6] |= 1L << rows[index];
        }
    }

    private static int keepClear(long[] bits, int[] rows, int count) {
        int kept = 0;
        for (int index = 0; index < count; index++) {
            int row = rows[index];
            rows[kept] = row;
            kept += (int) (~bits[row >>> 6] >>> row & 1);
        }
        return kept;
    }

    private static int list(long[] bits, int words, int[] out) {
        int count = 0;
        for (int word = 0; word < words; word++) {
            count = Selections.appendSetBits(bits[word], word * Long.SIZE, out, count);
        }
        return count;
    }
}
