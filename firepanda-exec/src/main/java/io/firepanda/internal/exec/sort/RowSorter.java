package io.firepanda.internal.exec.sort;

import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.scan.Scan;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.pipeline.Execution;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * A stable, most-significant-digit radix sort of row numbers.
 *
 * <p>Each key is read as a series of 64-bit words that order as it does. A run of rows is sorted by one word, and only
 * its ties go on to the next, so later keys and the tails of strings are seldom read at all. Runs are independent, and
 * are shared among the workers.
 */
public final class RowSorter {
    /** Bytes of scratch for each row. */
    public static final int BYTES_PER_ROW = 2 * (Integer.BYTES + Long.BYTES);

    private static final int MAX_INSERTION_SORT = 40;

    /** 2^10 buckets keep the lines that a scatter writes to in the L2 cache. */
    private static final int MAX_DIGIT_BITS = 10;

    /** A string's word is seven of its bytes, and then how many it has left, up to eight. */
    private static final int BYTES_PER_WORD = 7;

    private static final int MAX_ROWS_PER_TASK = Scan.MORSEL_ROWS / 2;

    private final Vector[] keys;
    private final List<Direction> directions;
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

    private RowSorter(Vector[] keys, List<Direction> directions, int count) {
        this.keys = keys;
        this.directions = directions;
        this.rows = new int[count];
        int scratch = keys.length == 0 ? 0 : count;
        this.spareRows = new int[scratch];
        this.words = new long[scratch];
        this.spareWords = new long[scratch];
        Selections.run(0, count, rows);
    }

    /** The rows in sorted order, found on this thread. */
    public static int[] sort(Vector[] keys, List<Direction> directions, int count) {
        RowSorter sorter = new RowSorter(keys, directions, count);
        sorter.finish(new Run(0, count, 0, 0, false));
        return sorter.rows;
    }

    /** The rows in sorted order, found by all workers. */
    public static int[] sort(Vector[] keys, List<Direction> directions, int count, Execution execution) {
        try (Reservation memory = execution.context().memory().reserve("the sort")) {
            memory.resize((long) BYTES_PER_ROW * count);
            RowSorter sorter = new RowSorter(keys, directions, count);
            for (List<Run> runs = List.of(new Run(0, count, 0, 0, false)); !runs.isEmpty(); ) {
                List<Run> current = runs;
                List<Run> split = Collections.synchronizedList(new ArrayList<>());
                execution.forEachTask(current.size(), count, task -> sorter.advance(current.get(task), split));
                runs = split;
            }
            return sorter.rows;
        }
    }

    private void advance(Run run, List<Run> split) {
        if (run.size() <= MAX_ROWS_PER_TASK) {
            finish(run);
        } else if (run.key < keys.length) {
            step(run, split::add);
        }
    }

    private void finish(Run first) {
        Deque<Run> pending = new ArrayDeque<>(List.of(first));
        Consumer<Run> later = pending::push;
        while (!pending.isEmpty()) {
            Run run = pending.pop();
            if (run.size() > 1 && run.key < keys.length) {
                step(run, later);
            }
        }
    }

    private void step(Run run, Consumer<Run> later) {
        if (!run.loaded) {
            Run present = run.depth == 0 && keys[run.key].mayHaveNulls() ? splitOffNulls(run, later) : run;
            load(present);
            later.accept(new Run(present.from, present.to, run.key, run.depth, true));
        } else if (run.size() <= MAX_INSERTION_SORT) {
            insertionSort(run.from, run.to, run, later);
        } else {
            partition(run, later);
        }
    }

    private Run splitOffNulls(Run run, Consumer<Run> later) {
        Vector key = keys[run.key];
        boolean nullsFirst = directions.get(run.key).nullsFirst();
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

    private void load(Run run) {
        Vector key = keys[run.key];
        long flip = flip(run);
        if (key instanceof LongVector longs) {
            long[] values = longs.values();
            for (int index = run.from; index < run.to; index++) {
                words[index] = values[rows[index]] ^ flip;
            }
        } else if (key.type().isNested()) {
            loadRanks(run, key, flip);
        } else {
            for (int index = run.from; index < run.to; index++) {
                words[index] = word(key, rows[index], run.depth) ^ flip;
            }
        }
    }

    private long flip(Run run) {
        return directions.get(run.key).descending() ? -1 : 0;
    }

    private static long word(Vector key, int row, int depth) {
        if (key instanceof DoubleVector doubles) {
            return DoubleVector.orderedBits(doubles.values()[row]);
        } else if (key instanceof Int128Vector wide) {
            return depth == 0 ? wide.orderedHigh(row) : wide.orderedLow(row) ^ Long.MIN_VALUE;
        }
        BytesVector strings = key.asBytes();
        byte[] data = strings.data();
        int start = strings.start(row) + depth * BYTES_PER_WORD;
        int left = strings.length(row) - depth * BYTES_PER_WORD;
        long word = 0;
        for (int offset = 0; offset < BYTES_PER_WORD; offset++) {
            word = word << Byte.SIZE | (offset < left ? data[start + offset] & 0xFF : 0);
        }
        return (word << Byte.SIZE | Math.min(left, BYTES_PER_WORD + 1)) ^ Long.MIN_VALUE;
    }

    /** A nested value's word is its rank, found by comparison. */
    private void loadRanks(Run run, Vector key, long flip) {
        List<Integer> order = IntStream.range(run.from, run.to)
                .boxed()
                .sorted((left, right) -> key.compare(rows[left], key, rows[right]))
                .toList();
        long rank = 0;
        for (int index = 0; index < order.size(); index++) {
            rank += index > 0 && key.compare(rows[order.get(index - 1)], key, rows[order.get(index)]) != 0 ? 1 : 0;
            words[order.get(index)] = rank ^ flip;
        }
    }

    private void partition(Run run, Consumer<Run> later) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int index = run.from; index < run.to; index++) {
            min = Math.min(min, words[index]);
            max = Math.max(max, words[index]);
        }
        if (min == max) {
            resolveTie(run.from, run.to, run, later);
            return;
        }
        int digitBits = Math.min(MAX_DIGIT_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(run.size()) - 2);
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(max - min) - digitBits);
        int[] ends = scatter(run, min, shift, (int) ((max - min) >>> shift) + 1);
        int from = run.from;
        for (int to : ends) {
            if (to - from > MAX_INSERTION_SORT) {
                later.accept(new Run(from, to, run.key, run.depth, true));
            } else if (to - from > 1) {
                insertionSort(from, to, run, later);
            }
            from = to;
        }
    }

    /** Moves each row to its digit's bucket, and gives the ends of the buckets. */
    private int[] scatter(Run run, long min, int shift, int buckets) {
        int[] next = new int[buckets];
        for (int index = run.from; index < run.to; index++) {
            next[(int) ((words[index] - min) >>> shift)]++;
        }
        int start = run.from;
        for (int bucket = 0; bucket < buckets; bucket++) {
            start += next[bucket];
            next[bucket] = start - next[bucket];
        }
        for (int index = run.from; index < run.to; index++) {
            int target = next[(int) ((words[index] - min) >>> shift)]++;
            spareWords[target] = words[index];
            spareRows[target] = rows[index];
        }
        System.arraycopy(spareWords, run.from, words, run.from, run.size());
        System.arraycopy(spareRows, run.from, rows, run.from, run.size());
        return next;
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
        Vector key = keys[run.key];
        boolean hasNextWord = key instanceof BytesVector
                ? ((words[from] ^ flip(run)) & 0xFF) > BYTES_PER_WORD
                : key instanceof Int128Vector && run.depth == 0;
        if (hasNextWord) {
            later.accept(new Run(from, to, run.key, run.depth + 1, false));
        } else if (run.key + 1 < keys.length) {
            later.accept(new Run(from, to, run.key + 1, 0, false));
        }
    }
}
