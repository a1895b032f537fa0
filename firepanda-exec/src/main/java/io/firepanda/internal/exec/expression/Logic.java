package io.firepanda.internal.exec.expression;

import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import java.util.Arrays;

/** The kernels of three-valued logic. */
final class Logic {
    private Logic() {}

    static void and(Vector[] terms, Vector out, int count) {
        junction(terms, 0, out.asLongs(), count);
    }

    static void or(Vector[] terms, Vector out, int count) {
        junction(terms, 1, out.asLongs(), count);
    }

    /** A row is {@code decisive} if any term is; failing that NULL if any term is; and otherwise the opposite. */
    private static void junction(Vector[] terms, long decisive, LongVector out, int count) {
        long[] decided = out.values();
        long flip = decisive ^ 1;
        Arrays.fill(decided, 0, count, 0);
        for (Vector term : terms) {
            long[] values = term.asLongs().values();
            if (term.mayHaveNulls()) {
                for (int row = 0; row < count; row++) {
                    decided[row] |= term.isNull(row) ? 0 : values[row] ^ flip;
                }
                out.addNulls(term);
            } else {
                for (int row = 0; row < count; row++) {
                    decided[row] |= values[row] ^ flip;
                }
            }
        }
        if (out.mayHaveNulls()) {
            boolean[] nulls = out.nulls();
            for (int row = 0; row < count; row++) {
                nulls[row] &= decided[row] == 0;
            }
        }
        for (int row = 0; row < count; row++) {
            decided[row] ^= flip;
        }
        out.setBounds(0, 1);
    }

    static void not(Vector[] arguments, Vector out, int count) {
        long[] values = arguments[0].asLongs().values();
        long[] result = out.asLongs().values();
        for (int row = 0; row < count; row++) {
            result[row] = values[row] ^ 1;
        }
        out.addNulls(arguments[0]);
        out.asLongs().setBounds(0, 1);
    }

    static void isNull(Vector input, boolean negated, Vector out) {
        long[] result = out.asLongs().values();
        for (int row = 0; row < out.size(); row++) {
            result[row] = input.isNull(row) != negated ? 1 : 0;
        }
        out.asLongs().setBounds(0, 1);
    }
}
