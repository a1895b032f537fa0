package io.firepanda.internal.exec.expression;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Selections;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tests that cannot raise, in the order that is measured to remove rows most cheaply. A hint, such as a join's key
 * filter, is dropped if it removes too few.
 */
final class AdaptiveConjunction implements Selector {
    private static final int BATCHES_PER_REVIEW = 8;

    /** A hint repeats work that its join does anyway, which pays only if it spares the operators between them enough. */
    private static final double MAX_HINT_PASS_RATE = 0.75;

    private static final int MIN_ROWS_TO_JUDGE = Batch.CAPACITY;

    private final List<Term> terms = new ArrayList<>();
    private int batches;

    private static final class Term {
        final Selector selector;
        final boolean isHint;
        long nanos;
        long rowsIn;
        long rowsOut;

        Term(Selector selector, boolean isHint) {
            this.selector = selector;
            this.isHint = isHint;
        }

        double nanosPerRowRemoved() {
            return rowsIn == 0 ? Double.MAX_VALUE : nanos / (rowsIn - rowsOut + 1.0);
        }

        boolean isUseless() {
            return isHint && rowsIn >= MIN_ROWS_TO_JUDGE && rowsOut > MAX_HINT_PASS_RATE * rowsIn;
        }
    }

    AdaptiveConjunction(List<Selector> required, List<Selector> hints) {
        required.forEach(selector -> terms.add(new Term(selector, false)));
        hints.forEach(selector -> terms.add(new Term(selector, true)));
    }

    @Override
    public int select(Batch batch, int @Nullable [] rows, int count, int[] out) {
        if (++batches % BATCHES_PER_REVIEW == 0) {
            OutOfLine.run(this::review);
        }
        // A late test sees too few rows for its cost to show, so each goes first for one batch, at doubling intervals.
        int sinceDoubling = batches - Integer.highestOneBit(batches);
        int first = batches >= BATCHES_PER_REVIEW / 2 && sinceDoubling < terms.size() ? sinceDoubling : 0;
        int[] candidates = rows;
        int left = count;
        long start = System.nanoTime();
        for (int index = 0; index < terms.size() && left > 0; index++) {
            Term term = terms.get((index + first) % terms.size());
            term.rowsIn += left;
            left = select(term.selector, batch, candidates, left, out);
            candidates = left == batch.size() ? null : out;
            long end = System.nanoTime();
            term.rowsOut += left;
            term.nanos += end - start;
            start = end;
        }
        return terms.isEmpty() ? Selections.all(rows, count, out) : left;
    }

    private static int select(Selector selector, Batch batch, int @Nullable [] rows, int count, int[] out) {
        return OutOfLine.getAsInt(() -> selector.select(batch, rows, count, out));
    }

    /** Old measurements fade, since data is often clustered and the JIT changes costs. */
    private void review() {
        terms.removeIf(Term::isUseless);
        terms.sort(Comparator.comparingDouble(Term::nanosPerRowRemoved));
        for (Term term : terms) {
            term.nanos -= term.nanos / 4;
            term.rowsIn -= term.rowsIn / 4;
            term.rowsOut -= term.rowsOut / 4;
        }
    }
}
