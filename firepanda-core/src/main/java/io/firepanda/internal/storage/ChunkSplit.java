package io.firepanda.internal.storage;

import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.Splits;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The rows of one chunk from {@code from}, a multiple of a batch, up to {@code to}. */
record ChunkSplit(int chunk, int from, int to) implements Split {
    /** With fewer splits than this for each worker, the last one would keep the others waiting noticeably. */
    private static final int MIN_SPLITS_PER_WORKER = 8;

    private static final int SPLITS_OF_A_CUT_CHUNK = 5;

    /** The splits of the chunks that their min and max do not rule out. */
    static Splits of(Table table, List<ScanPredicate> predicates, int threads) {
        List<Chunk> chunks = table.chunks();
        int[] wanted = IntStream.range(0, chunks.size())
                .filter(index -> !isExcluded(chunks.get(index), predicates))
                .toArray();
        boolean tooFew =
                threads > 1 && table.rowCount() > Scan.MORSEL_ROWS && wanted.length < MIN_SPLITS_PER_WORKER * threads;
        int splitRows = tooFew ? Scan.MORSEL_ROWS / SPLITS_OF_A_CUT_CHUNK : Scan.MORSEL_ROWS;
        List<ChunkSplit> splits = new ArrayList<>();
        for (int index : wanted) {
            int size = chunks.get(index).size();
            for (int from = 0; from < size; from += splitRows) {
                splits.add(new ChunkSplit(index, from, Math.min(size, from + splitRows)));
            }
        }
        return Splits.skipping(splits, chunks.size() - wanted.length, chunks.size(), "chunks");
    }

    private static boolean isExcluded(Chunk chunk, List<ScanPredicate> predicates) {
        for (ScanPredicate predicate : predicates) {
            if (predicate.excludes(chunk.columns().get(predicate.column()).statistics())) {
                return true;
            }
        }
        return false;
    }

    @Override
    public long weight() {
        return to - from;
    }
}
