package io.firepanda.internal.exec.kernel;

import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.StructVector;
import io.firepanda.internal.core.vector.Vector;
import java.util.stream.IntStream;

/** Passes a vector on as a kernel's result, or as a part of it, without copying its strings or elements. */
public final class Borrowing {
    private static final int[] ONE_BATCH = IntStream.range(0, Batch.CAPACITY).toArray();

    private Borrowing() {}

    /** Makes {@code out} all rows of {@code source}. */
    public static void all(Vector source, Vector out) {
        int count = source.size();
        int[] rows = ONE_BATCH;
        if (count > rows.length) {
            rows = new int[count];
            Selections.run(0, count, rows);
        }
        out.gather(source, rows, count);
    }

    /** Makes {@code out} one field of a struct, NULL where the struct is. */
    public static void field(StructVector struct, int field, Vector out) {
        all(struct.field(field), out);
        out.addNulls(struct);
    }
}
