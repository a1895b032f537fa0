package io.firepanda.internal.core.table;

import io.firepanda.internal.core.scan.Scan;
import io.firepanda.internal.core.scan.ScanPredicate;
import io.firepanda.internal.core.vector.Batch;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Hands out a table's chunks as morsels, but for those that their min and max rule out. */
final class TableScan implements Scan {
    private final Table table;
    private final int[] columns;
    private final List<ScanPredicate> predicates;
    private final AtomicInteger nextChunk = new AtomicInteger();
    private final AtomicInteger skipped = new AtomicInteger();

    /** Takes over one reference on the table. */
    TableScan(Table table, int[] columns, List<ScanPredicate> predicates) {
        this.table = table;
        this.columns = columns;
        this.predicates = predicates;
    }

    @Override
    public int maxWorkers() {
        return (int) Math.min(table.chunks().size(), (table.rowCount() + MORSEL_ROWS - 1) / MORSEL_ROWS);
    }

    @Override
    public Reader newReader() {
        ChunkBatch batch = new ChunkBatch(table.schema(), columns);
        return new Reader() {
            @Override
            public int nextMorsel() {
                for (int index = nextChunk.getAndIncrement();
                        index < table.chunks().size();
                        index = nextChunk.getAndIncrement()) {
                    Chunk chunk = table.chunks().get(index);
                    if (!isExcluded(chunk)) {
                        batch.moveBefore(table, index);
                        return index;
                    }
                    skipped.incrementAndGet();
                }
                return -1;
            }

            @Override
            public @Nullable Batch nextBatch() {
                return batch.advance() ? batch : null;
            }
        };
    }

    private boolean isExcluded(Chunk chunk) {
        for (ScanPredicate predicate : predicates) {
            if (predicate.excludes(chunk.columns().get(predicate.column()).statistics())) {
                return true;
            }
        }
        return false;
    }

    @Override
    public String report() {
        return skipped.get() == 0
                ? ""
                : "skipped " + skipped + " of " + table.chunks().size() + " chunks";
    }

    @Override
    public void close() {
        table.release();
    }
}
