package io.firepanda.internal.exec.window;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.SideBySide;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.MorselSource;
import io.firepanda.internal.exec.rows.RowBuffer;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.WindowCall;
import io.firepanda.types.DataType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Computes {@code row_number}, {@code lag} and {@code lead} over rows as they come, on one worker, holding only the rows
 * that the offsets reach.
 */
public final class StreamingWindow {
    /** Each batch copies this many rows again, however few it has. */
    private static final int MAX_OFFSET = 256;

    private static final int NO_COLUMN = -1;

    /**
     * A call.
     *
     * @param values the column of the values, or none for {@code row_number}
     * @param offset from a row to the one whose value it takes
     * @param defaults the column that stands in for rows that do not exist, or none
     */
    public record Call(DataType type, int values, int offset, int defaults) {
        /** Null if the call needs more than the rows nearby. */
        public static @Nullable Call of(WindowCall window, Map<ExprId, Integer> positions, ExprArena exprs) {
            AggregateCall call = window.call();
            List<ExprId> arguments = call.arguments();
            if (!window.partition().isEmpty()
                    || !window.order().isEmpty()
                    || !call.order().isEmpty()
                    || window.ignoreNulls()) {
                return null;
            } else if (call.function().equals("row_number")) {
                return new Call(call.type(), NO_COLUMN, 0, NO_COLUMN);
            } else if (!call.function().equals("lag") && !call.function().equals("lead")) {
                return null;
            }
            Value offset = arguments.size() < 2 ? Value.bigint(1) : exprs.constantValue(arguments.get(1));
            if (offset == null || offset.isNull() || Math.abs((double) offset.asLong()) > MAX_OFFSET) {
                return null;
            }
            return new Call(
                    call.type(),
                    requireNonNull(positions.get(arguments.get(0))),
                    (int) (call.function().equals("lag") ? -offset.asLong() : offset.asLong()),
                    arguments.size() < 3 ? NO_COLUMN : requireNonNull(positions.get(arguments.get(2))));
        }
    }

    private final List<Call> calls;
    private final int behind;
    private final int ahead;
    private final Vector[] results;
    private final SelectedBatch view;
    private final SideBySide output;
    private final Scratch ownRows = new Scratch();
    private final Scratch otherRows = new Scratch();
    private RowBuffer held;
    private RowBuffer spare;

    /** The first of the held rows that has not been passed on. */
    private int waiting;

    private long passed;

    public StreamingWindow(List<DataType> types, List<Call> calls) {
        this.calls = calls;
        behind = Math.max(0, -calls.stream().mapToInt(Call::offset).min().orElseThrow());
        ahead = Math.max(0, calls.stream().mapToInt(Call::offset).max().orElseThrow());
        results = Vector.of(Lists.map(calls, Call::type));
        view = new SelectedBatch(types);
        output = new SideBySide(types.size());
        held = new RowBuffer(types);
        spare = new RowBuffer(types);
    }

    /** The same rows, with the calls' columns after theirs. */
    public Flow apply(Flow input) {
        if (behind == 0 && ahead == 0) {
            return input.serial().then(next -> batch -> next.accept(extend(batch, 0, batch.size())));
        }
        return input.serial()
                .then(next -> batch -> {
                    hold(batch);
                    Batch ready = release(held.size() - ahead);
                    return ready == null || next.accept(ready);
                })
                .followedBy(() -> Flow.of(() -> MorselSource.of(1, 0, morsel -> () -> release(held.size()))));
    }

    private void hold(Batch batch) {
        int first = Math.max(0, waiting - behind);
        RowBuffer rows = spare;
        rows.clear();
        rows.append(held, first, held.size() - first);
        rows.append(batch);
        spare = held;
        held = rows;
        waiting -= first;
    }

    /** The waiting rows before {@code end}, or null if there are none. */
    private @Nullable Batch release(int end) {
        int count = end - waiting;
        if (count <= 0) {
            return null;
        }
        waiting = end;
        return extend(held, end - count, count);
    }

    private Batch extend(Batch rows, int first, int count) {
        int[] own = ownRows.ints(count);
        Selections.run(first, count, own);
        for (int index = 0; index < results.length; index++) {
            Call call = calls.get(index);
            if (call.values == NO_COLUMN) {
                results[index].asLongs().resetToSeries(passed + 1, 1, count);
            } else {
                shift(call, rows, first, count, results[index]);
            }
        }
        passed += count;
        return output.of(view.select(rows, own, count), new VectorBatch(results).withSize(count));
    }

    private void shift(Call call, Batch rows, int first, int count, Vector out) {
        int[] sources = otherRows.ints(count);
        Selections.run(first + call.offset, count, sources);
        if (first + call.offset >= 0 && first + call.offset + count <= rows.size()) {
            out.gather(rows.column(call.values), sources, count);
            return;
        }
        out.reset(count);
        for (int row = 0; row < count; row++) {
            if (sources[row] >= 0 && sources[row] < rows.size()) {
                out.copy(row, rows.column(call.values), sources[row]);
            } else if (call.defaults != NO_COLUMN) {
                out.copy(row, rows.column(call.defaults), first + row);
            } else {
                out.setNull(row);
            }
        }
    }
}
