package io.firepanda.internal.core.vector;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.types.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of another batch. A column is gathered when it is first asked for, and selections compose on the way down,
 * so a value that several filters and joins lie above is copied once, from where it is stored.
 */
public final class SelectedBatch implements Batch {
    private final List<DataType> types;
    private final Scratch composed = new Scratch();
    private @Nullable Vector[] vectors = new Vector[0];
    private long[] loadedIn = new long[0];
    private long generation;
    private Batch parent = this;
    private int[] rows = new int[0];
    private int size;
    private boolean padded;

    public SelectedBatch(List<DataType> types) {
        this.types = types;
    }

    /** The rows of a selection vector: {@code batch} itself if that is all of them. The array is not copied. */
    public Batch select(Batch batch, int @Nullable [] selection, int count) {
        return selection == null || count == batch.size() ? batch : pick(batch, selection, count);
    }

    /** Rows in any order, with repeats. */
    public Batch pick(Batch batch, int[] picked, int count) {
        parent = batch;
        rows = picked;
        size = count;
        padded = false;
        generation++;
        return this;
    }

    /** As {@link #pick}, where a negative row is all NULLs. */
    public Batch pickOrNull(Batch batch, int[] picked, int count) {
        pick(batch, picked, count);
        padded = true;
        return this;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Vector column(int column) {
        if (vectors.length == 0) {
            vectors = new Vector[types.size()];
            loadedIn = new long[types.size()];
        }
        Vector vector = vectors[column];
        if (vector == null) {
            vector = Vector.of(types.get(column));
            vectors[column] = vector;
        }
        if (loadedIn[column] != generation) {
            load(column, vector);
            loadedIn[column] = generation;
        }
        return vector;
    }

    private void load(int column, Vector out) {
        OutOfLine.run(padded ? () -> gatherPadded(column, out) : () -> parent.gather(column, rows, size, out));
    }

    @Override
    public void gather(int column, int[] picked, int count, Vector out) {
        if (padded || (loadedIn.length > 0 && loadedIn[column] == generation)) {
            out.gather(column(column), picked, count);
            return;
        }
        int[] parentRows = composed.ints(count);
        Selections.gather(rows, picked, count, parentRows);
        OutOfLine.run(() -> parent.gather(column, parentRows, count, out));
    }

    @Override
    public boolean gatherLengths(int column, boolean inCharacters, int @Nullable [] picked, int count, LongVector out) {
        return !padded && picked == null && parent.gatherLengths(column, inCharacters, rows, count, out);
    }

    private void gatherPadded(int column, Vector out) {
        if (parent.size() == 0) {
            out.resetToNulls(size);
            return;
        }
        int[] clamped = composed.ints(size);
        boolean hasNulls = Selections.clampNegatives(rows, size, clamped);
        OutOfLine.run(() -> parent.gather(column, clamped, size, out));
        if (hasNulls) {
            Selections.flagNegatives(rows, size, out.nulls());
        }
    }
}
