package io.firepanda.internal.core.table;

import io.firepanda.internal.core.scan.Scan;
import io.firepanda.internal.core.scan.ScanPredicate;
import io.firepanda.internal.core.vector.Batch;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Hands out a table's chunks as morsels, but for those that their min and max rule out. */
final class TableScan implements Scan {
    /** With fewer morsels than this for each worker, the last one would keep the others waiting noticeably. */
    private static final int MIN_MORSELS_PER_WORKER = 8;

    private static final int PIECES_OF_A_CUT_CHUNK = 4;

    private final Table table;
    private final int[] columns;
    private final List<ScanPredicate> predicates;
    private final int piecesPerChunk;
    private final AtomicInteger nextPiece = new AtomicInteger();
    private final AtomicInteger skipped = new AtomicInteger();

    /** Takes over one reference on the table. */
    TableScan(Table table, int[] columns, List<ScanPredicate> predicates, int threads) {
        this.table = table;
        this.columns = columns;
        this.predicates = predicates;
        boolean tooFew = threads > 1
                && table.rowCount() > MORSEL_ROWS
                && table.chunks().size() < MIN_MORSELS_PER_WORKER * threads;
        this.piecesPerChunk = tooFew ? PIECES_OF_A_CUT_CHUNK : 1;
    }

    @Override
    public int maxWorkers() {
        return piecesPerChunk
                * (int) Math.min(table.chunks().size(), (table.rowCount() + MORSEL_ROWS - 1) / MORSEL_ROWS);
    }

    @Override
    public Reader newReader() {
        ChunkBatch batch = new ChunkBatch(table.schema(), columns);
        int pieces = piecesPerChunk * table.chunks().size();
        return new Reader() {
            @Override
            public int nextMorsel() {
                for (int piece = nextPiece.getAndIncrement(); piece < pieces; piece = nextPiece.getAndIncrement()) {
                    if (moveTo(piece, batch)) {
                        return piece;
                    }
                }
                return -1;
            }

            @Override
            public @Nullable Batch nextBatch() {
                return batch.advance() ? batch : null;
            }
        };
    }

    /** False if the piece has no rows to read. */
    private boolean moveTo(int piece, ChunkBatch batch) {
        Chunk chunk = table.chunks().get(piece / piecesPerChunk);
        int pieceRows = MORSEL_ROWS / piecesPerChunk;
        int from = piece % piecesPerChunk * pieceRows;
        if (from >= chunk.size()) {
            return false;
        } else if (isExcluded(chunk)) {
            skipped.addAndGet(from == 0 ? 1 : 0);
            return false;
        }
        batch.moveBefore(table, piece / piecesPerChunk);
        batch.restrict(from, from + pieceRows);
        return true;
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
