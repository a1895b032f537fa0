package io.firepanda.internal.exec.sort;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.order.Direction;
import io.firepanda.internal.exec.order.RowSorter;
import io.firepanda.internal.exec.order.RunningBound;
import io.firepanda.internal.exec.order.SortKeys;
import io.firepanda.internal.exec.order.SortWords;
import io.firepanda.internal.exec.pipeline.BatchCursor;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.Sink;
import io.firepanda.internal.exec.pipeline.Workspace;
import io.firepanda.internal.exec.rows.RowBuffer;
import io.firepanda.internal.exec.spill.Spool;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a stable sort. Each worker keeps its best so far, and reads the rest of a row only if its keys are better than the last of them. The sort keys are the first columns of its batches. If the best rows do not fit, they
 * and all that follow go through an external sort.
 */
public final class TopN implements Sink<Flow> {
    /** Fewer contenders than this are quicker to keep than to choose among. */
    private static final int MIN_ROWS_TO_THIN = 64;

    private final List<DataType> types;
    private final List<Direction> directions;
    private final int limit;
    private final @Nullable RunningBound bound;
    private final Workspace workspace;
    private final Reservation memory;
    private final SortedRuns runs;
    private final List<Best> workers = new ArrayList<>();
    private volatile boolean overflowed;

    public TopN(
            List<DataType> inputTypes,
            List<Direction> directions,
            int limit,
            @Nullable RunningBound bound,
            Workspace workspace) {
        this.bound = bound;
        this.types = Lists.concat(inputTypes, List.of(DataType.BIGINT));
        this.directions = Lists.concat(directions, List.of(Direction.ASCENDING));
        this.limit = limit;
        this.workspace = workspace;
        this.memory = workspace.reserve();
        this.runs = new SortedRuns(types, SortKeys.leading(directions).then(inputTypes.size()), workspace);
    }

    @Override
    public Worker newWorker() {
        Best best = new Best();
        workers.add(best);
        return best;
    }

    @Override
    public Flow finish() {
        Execution execution = workspace.execution();
        if (overflowed) {
            return execution.drain(runs.finish(), Spool.keeping(types, 0, limit, workspace));
        }
        RowBuffer all =
                RowBuffer.concat(types, workers.stream().map(best -> best.rows).toList(), execution);
        return all.flow(sorted(all), Math.min(limit, all.size()));
    }

    /** The last column is the row's place in the input, which breaks ties. */
    private int[] sorted(RowBuffer rows) {
        Vector[] keys = rows.columns(0, directions.size());
        keys[keys.length - 1] = rows.column(types.size() - 1);
        return RowSorter.sort(keys, directions, rows.size());
    }

    private final class Best implements Worker {
        private final SelectedBatch view = new SelectedBatch(types);
        private final RowOrdinals places = new RowOrdinals(types.size() - 1);
        private final Scratch selection = new Scratch();
        private final Scratch leastWords = new Scratch();
        private final Contenders contenders = new Contenders(types, directions.subList(0, directions.size() - 1));
        private final Reservation.Part held = memory.newPart();
        private RowBuffer rows = new RowBuffer(types);
        private boolean full;
        private @Nullable Worker successor;

        @Override
        public void beginMorsel(int number) {
            places.beginMorsel(number);
        }

        /** The scan asks for the bound before each morsel. */
        @Override
        public void endMorsel() {
            if (bound != null && successor == null && rows.size() > limit) {
                truncate();
            }
        }

        private boolean winsTies() {
            return places.next() < rows.column(types.size() - 1).asLongs().values()[limit - 1];
        }

        @Override
        public boolean accept(Batch batch) {
            if (overflowed) {
                return handOver().accept(places.add(batch));
            }
            int[] candidates = selection.ints(batch.size());
            int count = full
                    ? OutOfLine.getAsInt(() -> contenders.select(batch, rows, limit - 1, winsTies(), candidates))
                    : Selections.run(0, batch.size(), candidates);
            if (count > Math.max(MIN_ROWS_TO_THIN, 2L * limit) && !types.get(0).isNested()) {
                count = keepBestOfBatch(batch, candidates, count);
            }
            if (count > 0) {
                rows.append(places.add(view.select(batch, candidates, count)));
                if (rows.size() >= (full ? 2L * limit : limit)) {
                    OutOfLine.run(this::truncate);
                }
                held.resize(rows.retainedBytes());
                // The next batch may double the arrays.
                if (!rows.hasRoomFor(batch) && 2 * memory.bytes() >= memory.budget()) {
                    overflowed = true;
                }
            }
            return true;
        }

        @Override
        public void combine() {
            if (overflowed) {
                handOver().combine();
            }
        }

        private Worker handOver() {
            if (successor == null) {
                synchronized (runs) {
                    successor = runs.newWorker();
                }
                RowBuffer best = rows;
                rows = new RowBuffer(types);
                held.resize(0);
                BatchCursor batches =
                        best.cursor(IntStream.range(0, best.size()).toArray(), 0, best.size());
                for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                    successor.accept(batch);
                }
            }
            return successor;
        }

        private void truncate() {
            RowBuffer kept = new RowBuffer(types);
            kept.append(view.pick(rows, sorted(rows), limit));
            rows = kept;
            full = true;
            if (bound != null) {
                bound.tighten(Value.at(rows.column(0), limit - 1));
            }
        }

        /** Where keys keep getting better, every row is a contender, but few can beat the others of their own batch. */
        private int keepBestOfBatch(Batch batch, int[] candidates, int count) {
            long[] words = prefixes(view.select(batch, candidates, count).column(0), count);
            long worst = OutOfLine.get(() -> boundOfBest(words, count, leastWords.longs(limit)));
            return Selections.between(words, Long.MIN_VALUE, worst, candidates, count, candidates);
        }

        /** Deals the words in turn to {@code limit} hands. Each hand has a word that is at most the worst of their best. */
        private long boundOfBest(long[] words, int count, long[] least) {
            System.arraycopy(words, 0, least, 0, limit);
            for (int first = limit; first < count; first += limit) {
                for (int hand = Math.min(limit, count - first) - 1; hand >= 0; hand--) {
                    least[hand] = Math.min(least[hand], words[first + hand]);
                }
            }
            return Arrays.stream(least, 0, limit).max().orElseThrow();
        }

        private long[] prefixes(Vector key, int count) {
            long[] words = selection.longs(count);
            SortWords.prefixes(key, directions.get(0), count, words);
            return words;
        }
    }
}
