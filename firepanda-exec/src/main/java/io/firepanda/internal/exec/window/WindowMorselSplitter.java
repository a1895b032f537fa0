package io.firepanda.internal.exec.window;

import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.hash.Keys;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.rows.RowSequence;
import io.firepanda.internal.exec.window.WindowMorsel.Span;
import io.firepanda.internal.plan.ExprId;
import java.util.ArrayList;
import java.util.List;

/** Cuts a window's sorted input into pieces, by searching for the ends of partitions. */
final class WindowMorselSplitter {
    /** Short partitions are put together up to this many rows, so that a piece's vectors stay in the cache. */
    private static final int MAX_GROUPED_ROWS = 8 * Batch.MODEST_ROWS;

    private static final int MAX_SLICE_ROWS = Scan.MORSEL_ROWS / 2;
    private static final int MIN_SLICE_ROWS = 4;

    /** Positions in a partition are computed as {@code int}. */
    private static final int MAX_PARTITION_ROWS = Integer.MAX_VALUE - 1;

    private final WindowPass pass;
    private final RowSequence rows;
    private final List<ExprId> partitionKeys;
    private final List<ExprId> orderKeys;
    private final List<WindowMorsel> pieces = new ArrayList<>();

    private WindowMorselSplitter(WindowPass pass, RowSequence rows) {
        this.pass = pass;
        this.rows = rows;
        this.partitionKeys = pass.calls().get(0).partition();
        this.orderKeys = pass.orderKeys();
    }

    /** {@code affordable} rows fit in a worker's memory, and {@code reach} is the greatest of the calls'. */
    static List<WindowMorsel> of(WindowPass pass, RowSequence rows, long affordable, long reach) {
        WindowMorselSplitter cutter = new WindowMorselSplitter(pass, rows);
        cutter.cut(Math.max(MIN_SLICE_ROWS, Math.min(MAX_SLICE_ROWS, affordable / 3)), reach);
        return cutter.pieces;
    }

    private void cut(long sliceRows, long reach) {
        for (long from = 0; from < rows.size(); ) {
            pass.execution().context().checkCancelled();
            long inside = Math.min(rows.size(), from + Math.min(sliceRows, MAX_GROUPED_ROWS)) - 1;
            long end = lastEqual(partitionKeys, inside, rows.size() - 1) + 1;
            if (end - from > MAX_PARTITION_ROWS) {
                throw new LimitExceededException(
                        "A window's partition cannot have more than " + MAX_PARTITION_ROWS + " rows");
            } else if (reach >= (end - from) / 4 || end - from <= 2 * sliceRows) {
                pieces.add(WindowMorsel.whole(from, end));
            } else {
                long start = lastEqual(partitionKeys, inside, from);
                if (start > from) {
                    pieces.add(WindowMorsel.whole(from, start));
                }
                slice(new Span(start, end), Math.max(sliceRows, reach), reach);
            }
            from = end;
        }
    }

    private void slice(Span partition, long sliceRows, long reach) {
        Span peers = new Span(partition.from(), partition.from());
        Span lastPeers = peers;
        for (long from = partition.from(); from < partition.to(); from += sliceRows) {
            pass.execution().context().checkCancelled();
            Span output = new Span(from, Math.min(partition.to(), from + sliceRows));
            Span read =
                    new Span(Math.max(partition.from(), from - reach), Math.min(partition.to(), output.to() + reach));
            peers = peersOf(read.from(), peers, partition);
            lastPeers = peersOf(read.to() - 1, lastPeers, partition);
            pieces.add(new WindowMorsel(output, read, new Span(peers.from(), lastPeers.to()), partition));
        }
    }

    /** {@code known} are the peers of an earlier row. */
    private Span peersOf(long row, Span known, Span partition) {
        return row < known.to()
                ? known
                : new Span(lastEqual(orderKeys, row, known.to()), lastEqual(orderKeys, row, partition.to() - 1) + 1);
    }

    /** The furthest row toward {@code bound}, in either direction, that has the keys of {@code row}. */
    private long lastEqual(List<ExprId> keys, long row, long bound) {
        if (keys.isEmpty()) {
            return bound;
        }
        Vector[] wanted = pass.vectors(rows.read(row, row + 1), keys);
        int direction = Long.signum(bound - row);
        long equal = 0;
        long unequal = Math.abs(bound - row) + 1;
        // Steps double until one goes too far, since the end is mostly near.
        for (long step = 1; unequal - equal > 1; step *= 2) {
            long distance = equal + Math.min(step, (unequal - equal) / 2);
            long other = row + direction * distance;
            if (Keys.equal(wanted, 0, pass.vectors(rows.read(other, other + 1), keys), 0)) {
                equal = distance;
            } else {
                unequal = distance;
            }
            step = Math.min(step, Integer.MAX_VALUE);
        }
        return row + direction * equal;
    }
}
