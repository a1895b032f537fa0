package io.firepanda.internal.exec.order;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.RowRanges;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A stable, most-significant-digit radix sort of row numbers.
 *
 * <p>Each key is read as a series of 64-bit words that order as it does. A run of rows is sorted by one word, and only
 * its ties go on to the next, so later keys and the tails of strings are seldom read at all. Workers share each step
 * of a long run, and take short runs whole.
 */
public final class RowSorter {
    /** Bytes of scratch for each row. */
    public static final int BYTES_PER_ROW = 2 * (Integer.BYTES + Long.BYTES);

    private static final int MAX_INSERTION_SORT = 24;

    /** 2^11 buckets keep the lines that a scatter writes to in the L2 cache. */
    private static final int MAX_DIGIT_BITS = 11;

    private static final int MAX_ROWS_PER_TASK = Scan.MORSEL_ROWS;

    private final SortWords keys;
    private final @Nullable QueryContext context;
    private final int[] rows;
    private final int[] spareRows;
    private final long[] words;
    private final long[] spareWords;

    /** Rows that are equal before word {@code depth} of key {@code key}; {@code words} holds that word if loaded. */
    private record Run(int from, int to, int key, int depth, boolean loaded) {
        int size() {
            return to - from;
        }
    }

    private RowSorter(Vector[] keys, List<Direction> directions, int count, @Nullable QueryContext context) {
        this.keys = new SortWords(keys, directions, count);
        this.context = context;
        this.rows = new int[count];
        Selections.run(0, count, rows);
        this.spareRows = new int[scratchLength()];
        this.words = new long[scratchLength()];
        this.spareWords = new long[scratchLength()];
    }

    /** Clearing a large array takes long enough that a cancel is looked for before each. */
    private int scratchLength() {
        if (context != null && rows.length > RowRanges.LENGTH) {
            context.checkCancelled();
        }
        return keys.size() == 0 ? 0 : rows.length;
    }

    /** The rows in sorted order, found on this thread. */
    public static int[] sort(Vector[] keys, List<Direction> directions, int count) {
        return sort(keys, directions, count, null);
    }

    /** As {@link #sort(Vector[], List, int)}, stopping if the query is cancelled. */
    public static int[] sort(Vector[] keys, List<Direction> directions, int count, @Nullable QueryContext context) {
        RowSorter sorter = new RowSorter(keys, directions, count, context);
        sorter.finish(new Run(0, count, 0, 0, false));
        return sorter.rows;
    }

    /** The rows in sorted order, found by all workers. {@code memory} accounts for the result. */
    public static int[] sort(
            Vector[] keys, List<Direction> directions, int count, QueryContext context, Reservation memory) {
        memory.add((long) BYTES_PER_ROW * count);
        RowSorter sorter = new RowSorter(keys, directions, count, context);
        RowRanges shared = RowRanges.parallel(context);
        Deque<Run> longRuns = new ArrayDeque<>();
        List<Run> shortRuns = new ArrayList<>();
        Consumer<Run> later =
                run -> (run.size() > MAX_ROWS_PER_TASK && run.key < keys.length ? longRuns : shortRuns).add(run);
        for (later.accept(new Run(0, count, 0, 0, false)); !longRuns.isEmpty(); ) {
            sorter.step(longRuns.pop(), shared, later);
        }
        context.scheduler().forEachTask(shortRuns.size(), count, task -> sorter.finish(shortRuns.get(task)));
        memory.add((long) (Integer.BYTES - BYTES_PER_ROW) * count);
        return sorter.rows;
    }

    private void finish(Run first) {
        Deque<Run> pending = new ArrayDeque<>(List.of(first));
        Consumer<Run> later = pending::push;
        while (!pending.isEmpty()) {
            Run run = pending.pop();

            if (run.size() > 1 && run.key < keys.size()) {
                step(
                        run,
                        context != null && run.size() > Batch.CAPACITY ? RowRanges.serial(context) : RowRanges.WHOLE,
                        later);
            }
        }
    }

    private void step(Run run, RowRanges pieces, Consumer<Run> later) {
        if (!run.loaded) {
            Run present = run.depth == 0 && keys.vector(run.key).mayHaveNulls() ? splitOffNulls(run, later) : run;
            pieces.forEach(
                    present.size(),
                    (from, to) -> keys.load(run.key, run.depth, rows, present.from + from, present.from + to, words));
            later.accept(new Run(present.from, present.to, run.key, run.depth, true));
        } else if (run.size() <= MAX_INSERTION_SORT) {
            insertionSort(run.from, run.to, run, later);
        } else {
            OutOfLine.run(() -> partition(run, pieces, later));
        }
    }

    private Run splitOffNulls(Run run, Consumer<Run> later) {
        Vector key = keys.vector(run.key);
        boolean nullsFirst = keys.nullsFirst(run.key);
        int middle = run.from;
        int moved = run.from;
        for (int index = run.from; index < run.to; index++) {
            if (key.isNull(rows[index]) == nullsFirst) {
                rows[middle++] = rows[index];
            } else {
                spareRows[moved++] = rows[index];
            }
        }
        System.arraycopy(spareRows, run.from, rows, middle, run.to - middle);
        later.accept(new Run(nullsFirst ? run.from : middle, nullsFirst ? middle : run.to, run.key + 1, 0, false));
        return new Run(nullsFirst ? middle : run.from, nullsFirst ? run.to : middle, run.key, 0, false);
    }

    private void partition(Run run, RowRanges pieces, Consumer<Run> later) {
        Extent extent = new Extent();
        pieces.forEach(run.size(), (from, to) -> extent.add(words, run.from, run.from + from, run.from + to));
        if (extent.sorted) {
            resolveTies(run.from, run.to, run, later);
            return;
        }
        long min = extent.min;
        int digitBits = Math.min(MAX_DIGIT_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(run.size()) - 1);
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(extent.max - min) - digitBits);
        int from = run.from;
        int buckets = (int) ((extent.max - min) >>> shift) + 1;
        for (int to : OutOfLine.get(() -> scatter(run, pieces, min, shift, buckets))) {
            if (to - from > 1 && shift == 0) {
                resolveTie(from, to, run, later);
            } else if (to - from > MAX_INSERTION_SORT) {
                later.accept(new Run(from, to, run.key, run.depth, true));
            } else if (to - from > 1) {
                insertionSort(from, to, run, later);
            }
            from = to;
        }
    }

    /** The least and the greatest word of a run, and whether it is in order already. Pieces come in any order. */
    private static final class Extent {
        private long min = Long.MAX_VALUE;
        private long max = Long.MIN_VALUE;
        private boolean sorted = true;

        /** Adds the words from {@code from} up to {@code to}, of a run that starts at {@code first}. */
        void add(long[] words, int first, int from, int to) {
            long least = Long.MAX_VALUE;
            long greatest = Long.MIN_VALUE;
            for (int index = from; index < to; index++) {
                least = Math.min(least, words[index]);
                greatest = Math.max(greatest, words[index]);
            }
            int rising = Math.max(first + 1, from);
            while (rising < to && words[rising - 1] <= words[rising]) {
                rising++;
            }
            synchronized (this) {
                min = Math.min(min, least);
                max = Math.max(max, greatest);
                sorted &= rising >= to;
            }
        }
    }

    /** Moves each row to its digit's bucket, and gives the ends of the buckets. */
    private int[] scatter(Run run, RowRanges pieces, long min, int shift, int buckets) {
        int[][] nextOfPiece = new int[pieces.count(run.size())][];
        pieces.forEach(run.size(), (from, to) -> {
            int[] counts = new int[buckets];
            for (int index = run.from + from; index < run.from + to; index++) {
                counts[(int) ((words[index] - min) >>> shift)]++;
            }
            nextOfPiece[from / RowRanges.LENGTH] = counts;
        });
        int start = run.from;
        for (int bucket = 0; bucket < buckets; bucket++) {
            for (int[] next : nextOfPiece) {
                start += next[bucket];
                next[bucket] = start - next[bucket];
            }
        }
        pieces.forEach(run.size(), (from, to) -> {
            int[] next = nextOfPiece[from / RowRanges.LENGTH];
            for (int index = run.from + from; index < run.from + to; index++) {
                int target = next[(int) ((words[index] - min) >>> shift)]++;
                spareWords[target] = words[index];
                spareRows[target] = rows[index];
            }
        });
        pieces.forEach(run.size(), (from, to) -> {
            System.arraycopy(spareWords, run.from + from, words, run.from + from, to - from);
            System.arraycopy(spareRows, run.from + from, rows, run.from + from, to - from);
        });
        return nextOfPiece[nextOfPiece.length - 1];
    }

    private void insertionSort(int from, int to, Run run, Consumer<Run> later) {
        for (int index = from + 1; index < to; index++) {
            long word = words[index];
            int row = rows[index];
            int target = index;
            for (; target > from && words[target - 1] > word; target--) {
                words[target] = words[target - 1];
                rows[target] = rows[target - 1];
            }
            words[target] = word;
            rows[target] = row;
        }
        resolveTies(from, to, run, later);
    }

    /** Sends on the ties among some words that are in order. */
    private void resolveTies(int from, int to, Run run, Consumer<Run> later) {
        int tieStart = from;
        for (int index = from + 1; index <= to; index++) {
            if (index == to || words[index] != words[tieStart]) {
                if (index - tieStart > 1) {
                    resolveTie(tieStart, index, run, later);
                }
                tieStart = index;
            }
        }
    }

    private void resolveTie(int from, int to, Run run, Consumer<Run> later) {
        if (keys.hasNextWord(run.key, run.depth, words[from])) {
            later.accept(new Run(from, to, run.key, run.depth + 1, false));
        } else if (run.key + 1 < keys.size()) {
            later.accept(new Run(from, to, run.key + 1, 0, false));
        }
    }
}
