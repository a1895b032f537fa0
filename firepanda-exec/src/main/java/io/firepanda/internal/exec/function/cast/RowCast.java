package io.firepanda.internal.exec.function.cast;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.NullTolerant;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.types.DataType;
import java.time.ZoneId;

/** Converts one value, and says whether it could. */
@FunctionalInterface
interface RowCast {
    /** How much of a value an error quotes. */
    int MAX_QUOTED_LENGTH = 200;

    boolean convert(Vector input, Vector out, int row);

    static ScalarKernel kernel(RowCast cast, boolean orNull, ZoneId zone) {
        return NullTolerant.of((arguments, out, count) -> {
            Vector input = arguments[0];
            for (int row = 0; row < count; row++) {
                if (!input.isNull(row) && !cast.convert(input, out, row)) {
                    if (!orNull) {
                        throw failure(Value.at(input, row), out.type(), zone);
                    }
                    out.setNull(row);
                }
            }
        });
    }

    private static DataException failure(Value value, DataType target, ZoneId zone) {
        String text = TextFormatter.format(value, zone);
        String quoted = text.length() > MAX_QUOTED_LENGTH ? text.substring(0, MAX_QUOTED_LENGTH) + "..." : text;
        return new DataException("Cannot cast the " + value.type() + " value '" + quoted + "' to " + target);
    }
}
