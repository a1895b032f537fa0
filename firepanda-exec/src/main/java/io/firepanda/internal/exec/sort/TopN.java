package io.firepanda.internal.exec.sort;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.order.Direction;
import io.firepanda.internal.exec.order.RowSorter;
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
 * The first rows of a stable sort. Each worker keeps its best so far, and reads the rest of a row only if its first key
 * is no worse than the last of them. The sort keys are the first columns of its batches. If the best rows do not fit, they
 * and all that follow go through an external sort.
 */
public final class TopN implements Sink<Flow> {
    /** Fewer contenders than this are quicker to keep than to choose among. */
    private static final int MIN_ROWS_TO_THIN = 64;

    private final List<DataType> types;
    private final List<Direction> directions;
    private final int limit;
    private final Workspace workspace;
    private final Reservation memory;
    private final SortedRuns runs;
    private final List<Best> workers = new ArrayList<>();
    private volatile boolean overflowed;

    public TopN(List<DataType> inputTypes, List<Direction> directions, int limit, Workspace workspace) {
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
        private final Scratch sortedWords = new Scratch();
        private final Vector lastKey = Vector.of(types.get(0));
        private final Reservation.Part held = memory.newPart();
        private RowBuffer rows = new RowBuffer(types);
        private boolean full;
        private @Nullable Worker successor;

        @Override
        public void beginMorsel(int number) {
            places.beginMorsel(number);
        }

        @Override
        public boolean accept(Batch batch) {
            if (overflowed) {
                return handOver().accept(places.add(batch));
            }
            int[] candidates = selection.ints(batch.size());
            int count = full ? selectContenders(batch, candidates) : Selections.run(0, batch.size(), candidates);
            if (count > Math.max(MIN_ROWS_TO_THIN, 2L * limit) && !types.get(0).isNested()) {
                count = keepBestOfBatch(batch, candidates, count);
            }
            if (count > 0) {
                rows.append(places.add(view.select(batch, candidates, count)));
                if (rows.size() >= 2L * limit) {
                    truncate();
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
        }

        private int selectContenders(Batch batch, int[] out) {
            Vector worst = rows.column(0);
            Direction direction = directions.get(0);
            if (worst instanceof LongVector longs && !worst.isNull(limit - 1) && !direction.nullsFirst()) {
                long bound = longs.values()[limit - 1];
                boolean descending = direction.descending();
                return batch.selectRange(
                        0,
                        descending ? bound : Long.MIN_VALUE,
                        descending ? Long.MAX_VALUE : bound,
                        null,
                        batch.size(),
                        out);
            }
            Vector key = batch.column(0);
            int count = Selections.run(0, batch.size(), out);
            if (!key.type().isNested()) {
                lastKey.gather(worst, new int[] {limit - 1}, 1);
                long bound = prefixes(lastKey, 1)[0];
                count = Selections.between(prefixes(key, count), Long.MIN_VALUE, bound, null, count, out);
            }
            int kept = 0;
            for (int index = 0; index < count; index++) {
                out[kept] = out[index];
                kept += direction.compare(key, out[index], worst, limit - 1) <= 0 ? 1 : 0;
            }
            return kept;
        }

        /** Where keys keep getting better, every row is a contender, but few can beat the others of their own batch. */
        private int keepBestOfBatch(Batch batch, int[] candidates, int count) {
            long[] words = prefixes(view.select(batch, candidates, count).column(0), count);
            long[] sorted = sortedWords.longs(count);
            System.arraycopy(words, 0, sorted, 0, count);
            Arrays.sort(sorted, 0, count);
            return Selections.between(words, Long.MIN_VALUE, sorted[limit - 1], candidates, count, candidates);
        }

        private long[] prefixes(Vector key, int count) {
            long[] words = selection.longs(count);
            SortWords.prefixes(key, directions.get(0), count, words);
            return words;
        }
    }
}
