package io.firepanda.internal.storage;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.memory.Caches;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.SplitReader;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.Selections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads only the rows of a split that the index of its most selective column finds, and all of them where there is no such
 * index. The candidates of a whole split make few, full batches, which spares the operators above as well.
 */
final class IndexedReader implements SplitReader {
    private final Table table;
    private final ChunkReader all;
    private final List<IndexLookup> lookups;
    private final Caches caches;
    private final SelectedBatch view;
    private final Scratch bitmap = new Scratch();
    private final Scratch batchRows = new Scratch();

    /** The chunk that was last looked up, which may have several splits. */
    private int markedChunk = -1;

    /** A bit for each candidate of that chunk; null if all its rows are read. */
    private long @Nullable [] marks;

    private Batch split;
    private int firstWord;
    private int nextWord;
    private int endWord;

    IndexedReader(Table table, ChunkReader all, List<IndexLookup> lookups, Caches caches) {
        this.table = table;
        this.all = all;
        this.lookups = lookups;
        this.caches = caches;
        this.view = new SelectedBatch(all.types());
        this.split = all;
    }

    @Override
    public void open(Split next) {
        ChunkSplit range = (ChunkSplit) next;
        all.open(range);
        if (range.chunk() != markedChunk) {
            markedChunk = range.chunk();
            Chunk chunk = table.chunks().get(markedChunk);
            boolean suits = chunk.size() >= IndexLookup.MIN_ROWS && all.batchRows() >= Long.SIZE;
            marks = suits ? OutOfLine.get(() -> candidates(chunk, range.from() == 0)) : null;
        }
        if (marks != null) {
            split = all.wholeSplit();
            firstWord = range.from() / Long.SIZE;
            nextWord = firstWord;
            endWord = (range.to() + Long.SIZE - 1) / Long.SIZE;
        }
    }

    private long @Nullable [] candidates(Chunk chunk, boolean countsAsUse) {
        IndexLookup best = null;
        double least = 1;
        for (IndexLookup lookup : lookups) {
            double share = lookup.share((IntegerChunk) chunk.columns().get(lookup.column()));
            if (share < least) {
                best = lookup;
                least = share;
            }
        }
        if (best == null) {
            return null;
        }
        long[] rows = bitmap.clearedLongs((chunk.size() + Long.SIZE - 1) / Long.SIZE);
        if (least == 0) {
            return rows;
        }
        IntegerChunk column = (IntegerChunk) chunk.columns().get(best.column());
        IndexLookup chosen = best;
        ChunkIndex index = OutOfLine.get(() -> column.index(caches, countsAsUse));
        return index != null && OutOfLine.get(() -> chosen.mark(column, index, rows)) ? rows : null;
    }

    @Override
    public @Nullable Batch next() {
        long[] words = marks;
        if (words == null) {
            return all.next();
        }
        int[] rows = batchRows.ints(Batch.CAPACITY);
        int count = OutOfLine.getAsInt(() -> takeRows(words, rows));
        return count == 0 ? null : view.pick(split, rows, count);
    }

    private int takeRows(long[] words, int[] rows) {
        int count = 0;
        int word = nextWord;
        for (int room = all.batchRows() - Long.SIZE; word < endWord && count <= room; word++) {
            count = Selections.appendSetBits(words[word], (word - firstWord) * Long.SIZE, rows, count);
        }
        nextWord = word;
        return count;
    }
}
