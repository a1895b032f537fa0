package io.firepanda.internal.exec.window;

import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.hash.Keys;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.SortKey;
import io.firepanda.internal.plan.WindowCall;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some whole partitions, in sorted order, with their boundaries and those of their peer groups. */
final class Partitions {
    private final WindowPass pass;
    private final Batch rows;
    private final WindowCall ordering;
    private final Runs partitions;
    private @Nullable Runs peers;

    /**
     * Runs of rows with equal keys.
     *
     * @param numbers the run of each row
     * @param starts the first row of each run, and last the number of rows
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
            int[] starts = new int[size + 1];
            int run = 0;
            for (int row = 1; row < size; row++) {
                if ((within != null && within.start(row) == row) || !Keys.equal(keys, row - 1, keys, row)) {
                    starts[++run] = row;
                }
                numbers[row] = run;
            }
            starts[run + 1] = size;
            return new Runs(numbers, starts);
        }
    }

    Partitions(WindowPass pass, Batch rows, WindowCall ordering) {
        this.pass = pass;
        this.rows = rows;
        this.ordering = ordering;
        this.partitions = Runs.of(pass.vectors(rows, ordering.partition()), rows.size(), null);
    }

    WindowPass pass() {
        return pass;
    }

    Batch rows() {
        return rows;
    }

    int size() {
        return rows.size();
    }

    Vector values(ExprId expression) {
        return rows.column(pass.position(expression));
    }

    Vector[] keys(List<SortKey> order) {
        return pass.vectors(rows, PlanArena.map(order, SortKey::expression));
    }

    Runs partitions() {
        return partitions;
    }

    Runs peers() {
        if (peers == null) {
            peers = Runs.of(keys(ordering.order()), size(), partitions);
        }
        return peers;
    }
}
