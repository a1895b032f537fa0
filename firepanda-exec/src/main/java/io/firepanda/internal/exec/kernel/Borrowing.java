package io.firepanda.internal.exec.kernel;

import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.StructVector;
import io.firepanda.internal.core.vector.Vector;

/** Passes a vector on as a kernel's result, or as a part of it, without copying its strings or elements. */
public final class Borrowing {
    private Borrowing() {}

    /** Makes {@code out} all rows of {@code source}. */
    public static void all(Vector source, Vector out) {
        int[] rows = new int[source.size()];
        out.gather(source, rows, Selections.run(0, rows.length, rows));
    }

    /** Makes {@code out} one field of a struct, NULL where the struct is. */
    public static void field(StructVector struct, int field, Vector out) {
        all(struct.field(field), out);
        out.addNulls(struct);
    }
}
