package io.firepanda.internal.exec.window;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.hash.Keys;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.SortKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a {@link WindowMorsel}, in sorted order, with the boundaries of their partitions and peer groups. In a slice,
 * the first of those may start before row 0, and the last end after the last row.
 */
final class Partitions {
    private final WindowPass pass;
    private final Batch rows;
    private final int size;
    private final WindowMorsel piece;
    private final PartitionSummary summary;
    private final Runs partitions;
    private @Nullable Runs peers;

    /**
     * Runs of rows with equal keys.
     *
     * @param numbers the run of each row
     * @param starts the first row of each run, and last the end of the last
     */
    record Runs(int[] numbers, int[] starts) {
        int start(int row) {
            return starts[numbers[row]];
        }

        int end(int row) {
            return starts[numbers[row] + 1];
        }

        int length(int row) {
            return end(row) - start(row);
        }

        /** Runs that also break wherever those {@code within} do. */
        static Runs of(Vector[] keys, int size, @Nullable Runs within) {
            int[] numbers = new int[size];
            for (int run = 1; within != null && run <= within.numbers[size - 1]; run++) {
                numbers[within.starts[run]] = 1;
            }
            for (Vector key : keys) {
                Keys.flagChanges(key, size, numbers);
            }
            int[] starts = new int[size + 1];
            int run = 0;
            for (int row = 1; row < size; row++) {
                starts[run + 1] = row;
                run += numbers[row];
                numbers[row] = run;
            }
            starts[run + 1] = size;
            return new Runs(numbers, starts);
        }
    }

    Partitions(WindowPass pass, Batch rows, WindowMorsel piece, PartitionSummary summary) {
        this.pass = pass;
        this.rows = rows;
        this.size = rows.size();
        this.piece = piece;
        this.summary = summary;
        List<ExprId> keys = piece.isSlice() ? List.of() : pass.calls().get(0).partition();
        this.partitions = extend(Runs.of(pass.vectors(rows, keys), rows.size(), null), piece.partitions());
    }

    private Runs extend(Runs runs, WindowMorsel.Span span) {
        runs.starts[0] = (int) (span.from() - piece.read().from());
        runs.starts[runs.numbers[size() - 1] + 1] =
                (int) (span.to() - piece.read().from());
        return runs;
    }

    WindowPass pass() {
        return pass;
    }

    QueryContext context() {
        return pass.execution().context();
    }

    WindowMorsel piece() {
        return piece;
    }

    PartitionSummary summary() {
        return summary;
    }

    Batch rows() {
        return rows;
    }

    int size() {
        return size;
    }

    /** The nearest place to {@code place} from 0 to {@link #size}. */
    int cut(int place) {
        return Math.max(0, Math.min(size, place));
    }

    Vector values(ExprId expression) {
        return rows.column(pass.position(expression));
    }

    Vector[] keys(List<SortKey> order) {
        return pass.vectors(rows, Lists.map(order, SortKey::expression));
    }

    Runs partitions() {
        return partitions;
    }

    Runs peers() {
        if (peers == null && pass.orderKeys().isEmpty()) {
            peers = partitions;
        } else if (peers == null) {
            peers = extend(Runs.of(pass.vectors(rows, pass.orderKeys()), size(), partitions), piece.peers());
        }
        return peers;
    }
}
