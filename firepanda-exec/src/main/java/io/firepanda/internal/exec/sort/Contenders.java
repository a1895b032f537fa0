package io.firepanda.internal.exec.sort;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.expression.DoubleRange;
import io.firepanda.internal.exec.order.Direction;
import io.firepanda.internal.exec.order.SortWords;
import io.firepanda.types.DataType;
import java.util.List;

/**
 * Finds the rows of a batch that sort before a given row. It goes a key at a time, and reads a key only for the
 * rows that tie on all before it.
 */
final class Contenders {
    private final List<Direction> directions;
    private final SelectedBatch view;
    private final Scratch tied = new Scratch();
    private final Scratch verdicts = new Scratch();
    private final Scratch places = new Scratch();
    private final Vector[] boundKeys;

    /** The keys are the first columns of the batches. */
    Contenders(List<DataType> types, List<Direction> directions) {
        this.directions = directions;
        this.view = new SelectedBatch(types);
        this.boundKeys = Vector.of(types.subList(0, directions.size()));
    }

    /**
     * Selects the rows that are before row {@code last} of {@code best}, and if {@code winsTies} those that equal it.
     */
    int select(Batch batch, Batch best, int last, boolean winsTies, int[] out) {
        int[] open = tied.ints(batch.size());
        int count = notBehind(batch, best.column(0), last, open);
        if (count == 0) {
            return 0;
        }
        boolean[] wins = verdicts.clearedFlags(batch.size());
        for (int key = 0; key < directions.size() && count > 0; key++) {
            boundKeys[key].gather(best.column(key), new int[] {last}, 1);
            count = keepTies(view.select(batch, open, count).column(key), key, open, count, wins);
        }
        for (int index = 0; winsTies && index < count; index++) {
            wins[open[index]] = true;
        }
        return Selections.whereFlag(wins, true, batch.size(), out);
    }

    /** A range of the first key is tested where it is stored. */
    private int notBehind(Batch batch, Vector worst, int last, int[] out) {
        Direction direction = directions.get(0);
        if (!SortWords.isOneWord(worst.type()) || worst.isNull(last) || direction.nullsFirst()) {
            return Selections.run(0, batch.size(), out);
        }
        long bound = worst instanceof LongVector longs
                ? longs.values()[last]
                : DoubleVector.orderedBits(worst.asDoubles().values()[last]);
        long min = direction.descending() ? bound : Long.MIN_VALUE;
        long max = direction.descending() ? Long.MAX_VALUE : bound;
        return worst instanceof LongVector
                ? batch.selectRange(0, min, max, null, batch.size(), out)
                : new DoubleRange(min, max).select(batch.column(0).asDoubles(), null, batch.size(), out);
    }

    /** Flags the rows whose value is before the bound, and keeps in {@code rows} those whose value equals it. */
    private int keepTies(Vector values, int key, int[] rows, int count, boolean[] wins) {
        Direction direction = directions.get(key);
        Vector bound = boundKeys[key];
        int[] close = places.ints(count);
        if (values.type().isNested()) {
            return compare(values, key, close, Selections.run(0, count, close), rows, wins);
        }
        long[] words = tied.longs(count);
        SortWords.prefixes(bound, direction, 1, words);
        long limit = words[0];
        OutOfLine.run(() -> SortWords.prefixes(values, direction, count, words));
        int candidates = Selections.between(words, Long.MIN_VALUE, limit, null, count, close);
        // A NULL has the word of an extreme value.
        return SortWords.isOneWord(values.type()) && !values.mayHaveNulls() && !bound.isNull(0)
                ? compareWords(words, limit, close, candidates, rows, wins)
                : OutOfLine.getAsInt(() -> compare(values, key, close, candidates, rows, wins));
    }

    private static int compareWords(long[] words, long limit, int[] places, int count, int[] rows, boolean[] wins) {
        int ties = 0;
        for (int index = 0; index < count; index++) {
            int row = rows[places[index]];
            boolean isTie = words[places[index]] == limit;
            wins[row] = !isTie;
            rows[ties] = row;
            ties += isTie ? 1 : 0;
        }
        return ties;
    }

    private int compare(Vector values, int key, int[] places, int count, int[] rows, boolean[] wins) {
        Direction direction = directions.get(key);
        int ties = 0;
        for (int index = 0; index < count; index++) {
            int row = rows[places[index]];
            int order = direction.compare(values, places[index], boundKeys[key], 0);
            wins[row] = order < 0;
            rows[ties] = row;
            ties += order == 0 ? 1 : 0;
        }
        return ties;
    }
}
