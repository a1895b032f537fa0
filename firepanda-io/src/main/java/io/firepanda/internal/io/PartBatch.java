package io.firepanda.internal.io;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.ModularBitmap;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.io.format.DataFile;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A file's batch with the constant columns of its part put in, and the others in the table's types. */
final class PartBatch implements Batch {
    private static final int[] FIRST_ROW = new int[CAPACITY];

    /** For each column its place in the file's batch, or -1. */
    private final int[] places;

    private final Vector[] constants;
    private final Vector[] repeated;
    private final DataFile file;

    /** By column, for those that the file has in another type. */
    private final Map<Integer, UnaryOperator<Vector>> casts = new HashMap<>();

    private final Map<Integer, Vector> converted = new HashMap<>();
    private Batch stored = new VectorBatch();

    PartBatch(FilePart part, int[] columns, QueryContext context) {
        file = part.file();
        places = new int[columns.length];
        constants = new Vector[columns.length];
        repeated = new Vector[columns.length];
        int next = 0;
        for (int index = 0; index < columns.length; index++) {
            Value constant = part.constants().get(columns[index]);
            places[index] = constant == null ? next++ : -1;
            FilePart.Conversion wider = part.widened().get(columns[index]);
            if (wider != null) {
                casts.put(index, wider.open(context));
            } else if (constant != null) {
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
        converted.clear();
        return this;
    }

    @Override
    public int size() {
        return stored.size();
    }

    @Override
    public Vector column(int column) {
        if (isAsStored(column)) {
            return stored.column(places[column]);
        } else if (places[column] >= 0) {
            return converted.computeIfAbsent(column, this::convert);
        }
        if (repeated[column].size() != size()) {
            repeated[column].gather(constants[column], FIRST_ROW, size());
        }
        return repeated[column];
    }

    private boolean isAsStored(int column) {
        return places[column] >= 0 && !casts.containsKey(column);
    }

    private Vector convert(int column) {
        Vector own = stored.column(places[column]);
        try {
            return requireNonNull(casts.get(column)).apply(own);
        } catch (DataException e) {
            throw file.corrupt("a column does not fit the type that it has in the other files. " + e.getMessage());
        }
    }

    @Override
    public void gather(int column, int[] rows, int count, Vector out) {
        if (isAsStored(column)) {
            stored.gather(places[column], rows, count, out);
        } else {
            Batch.super.gather(column, rows, count, out);
        }
    }

    @Override
    public int selectMembers(int column, ModularBitmap members, int @Nullable [] rows, int count, int[] out) {
        return isAsStored(column)
                ? stored.selectMembers(places[column], members, rows, count, out)
                : Batch.super.selectMembers(column, members, rows, count, out);
    }

    @Override
    public int selectRange(int column, long min, long max, int @Nullable [] rows, int count, int[] out) {
        return isAsStored(column)
                ? stored.selectRange(places[column], min, max, rows, count, out)
                : Batch.super.selectRange(column, min, max, rows, count, out);
    }
}
