package io.firepanda.internal.exec.function.cast;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.jit.Specializations;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.NullTolerant;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.types.DataType;
import java.lang.invoke.MethodHandles;
import java.time.ZoneId;

/** Converts one value, and says whether it could. */
@FunctionalInterface
interface RowCast {
    /** How much of a value an error quotes. */
    int MAX_QUOTED_LENGTH = 200;

    boolean convert(Vector input, Vector out, int row);

    static ScalarKernel kernel(RowCast cast, boolean orNull, ZoneId zone) {
        Loop loop = Loop.COPIES.of(cast);
        return NullTolerant.of((arguments, out, count) -> {
            Vector input = arguments[0];
            for (int row = loop.untilFailure(cast, input, out, 0, count);
                    row < count;
                    row = loop.untilFailure(cast, input, out, row + 1, count)) {
                if (!orNull) {
                    throw failure(Value.at(input, row), out.type(), zone);
                }
                out.setNull(row);
            }
        });
    }

    /** Converts the rows from {@code from} on, and gives the first that fails, or else {@code count}. */
    interface Loop {
        Specializations<Loop> COPIES = new Specializations<>(MethodHandles.lookup(), Loop.class, Template.class);

        int untilFailure(RowCast cast, Vector input, Vector out, int from, int count);
    }

    /** The one implementation. */
    final class Template implements Loop {
        @Override
        public int untilFailure(RowCast cast, Vector input, Vector out, int from, int count) {
            int row = from;
            while (row < count && (input.isNull(row) || cast.convert(input, out, row))) {
                row++;
            }
            return row;
        }
    }

    private static DataException failure(Value value, DataType target, ZoneId zone) {
        String text = TextFormatter.format(value, zone);
        String quoted = text.length() > MAX_QUOTED_LENGTH ? text.substring(0, MAX_QUOTED_LENGTH) + "..." : text;
        return new DataException("Cannot cast the " + value.type() + " value '" + quoted + "' to " + target);
    }
}
