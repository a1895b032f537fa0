package io.firepanda.internal.exec.expression;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The results of an expression of one column for some values, to be looked up in place of computing them for each
 * row.
 */
final class ResultTable {
    private final Vector ofValues;
    /** The same, and last the result for NULL. It is kept apart, since that is mostly the only NULL. */
    private final Vector withNull;

    private final Vector out;

    ResultTable(UnaryOperator<Vector> expression, Vector values, DataType type) {
        ofValues = Vector.of(type);
        ofValues.append(expression.apply(values));
        withNull = Vector.of(type);
        withNull.append(ofValues);
        withNull.append(expression.apply(Value.nullOf(values.type()).toVector()));
        for (Vector results : List.of(ofValues, withNull)) {
            results.tightenNulls();
            if (results instanceof LongVector longs) {
                longs.tightenBounds();
            }
        }
        out = Vector.of(type);
    }

    /**
     * The results for the rows of {@code input}, whose values are at these places. Strings stay codes. {@code scratch}
     * may be {@code places}.
     */
    Vector lookUp(Vector input, int[] places, int count, int[] scratch) {
        boolean hasNulls = input.mayHaveNulls();
        if (hasNulls) {
            OutOfLine.run(() -> pointNullsAt(ofValues.size(), input.nulls(), places, count, scratch));
        }
        Vector results = hasNulls ? withNull : ofValues;
        if (results instanceof BytesVector entries) {
            out.asBytes().gatherAsCodes(entries, hasNulls ? scratch : places, count);
        } else {
            out.gather(results, hasNulls ? scratch : places, count);
        }
        out.tightenNulls();
        return out;
    }

    private static void pointNullsAt(int place, boolean[] nulls, int[] places, int count, int[] out) {
        for (int row = 0; row < count; row++) {
            out[row] = place + (places[row] - place & Selections.maskUnless(nulls[row]));
        }
    }
}
