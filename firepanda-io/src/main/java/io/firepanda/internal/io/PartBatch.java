package io.firepanda.internal.io;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.ModularBitmap;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import org.jspecify.annotations.Nullable;

/** A file's batch with the constant columns of its part put in. */
final class PartBatch implements Batch {
    private static final int[] FIRST_ROW = new int[CAPACITY];

    /** For each column its place in the file's batch, or -1. */
    private final int[] places;

    private final Vector[] constants;
    private final Vector[] repeated;
    private Batch stored = new VectorBatch();

    PartBatch(FilePart part, int[] columns) {
        places = new int[columns.length];
        constants = new Vector[columns.length];
        repeated = new Vector[columns.length];
        int next = 0;
        for (int index = 0; index < columns.length; index++) {
            Value constant = part.constants().get(columns[index]);
            places[index] = constant == null ? next++ : -1;
            if (constant != null) {
                constants[index] = constant.toVector();
                repeated[index] = Vector.of(constant.type());
                if (constants[index] instanceof LongVector longs) {
                    longs.tightenBounds();
                }
            }
        }
    }

    Batch around(Batch batch) {
        stored = batch;
        return this;
    }

    @Override
    public int size() {
        return stored.size();
    }

    @Override
    public Vector column(int column) {
        if (places[column] >= 0) {
            return stored.column(places[column]);
        }
        if (repeated[column].size() != size()) {
            repeated[column].gather(constants[column], FIRST_ROW, size());
        }
        return repeated[column];
    }

    @Override
    public void gather(int column, int[] rows, int count, Vector out) {
        if (places[column] >= 0) {
            stored.gather(places[column], rows, count, out);
        } else {
            Batch.super.gather(column, rows, count, out);
        }
    }

    @Override
    public int selectMembers(int column, ModularBitmap members, int @Nullable [] rows, int count, int[] out) {
        return places[column] >= 0
                ? stored.selectMembers(places[column], members, rows, count, out)
                : Batch.super.selectMembers(column, members, rows, count, out);
    }

    @Override
    public int selectRange(int column, long min, long max, int @Nullable [] rows, int count, int[] out) {
        return places[column] >= 0
                ? stored.selectRange(places[column], min, max, rows, count, out)
                : Batch.super.selectRange(column, min, max, rows, count, out);
    }
}
