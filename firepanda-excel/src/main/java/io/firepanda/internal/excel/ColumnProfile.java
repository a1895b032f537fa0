package io.firepanda.internal.excel;

import io.firepanda.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * What the cells of a column hold, from which its type follows. Blank cells do not count.
 *
 * @param first the kind of its first value, which is a timestamp if dates and timestamps mix; null if it has none
 * @param isMixed whether it also has values of another kind
 */
record ColumnProfile(@Nullable CellKind first, boolean isMixed, boolean hasErrors) {
    static final ColumnProfile EMPTY = new ColumnProfile(null, false, false);

    static ColumnProfile of(CellKind kind) {
        return kind == CellKind.ERROR ? new ColumnProfile(null, false, true) : new ColumnProfile(kind, false, false);
    }

    ColumnProfile followedBy(ColumnProfile later) {
        boolean mixes = isMixed || later.isMixed;
        boolean errs = hasErrors || later.hasErrors;
        if (first == null || later.first == null || first == later.first) {
            return new ColumnProfile(first == null ? later.first : first, mixes, errs);
        }
        return isDated(first) && isDated(later.first)
                ? new ColumnProfile(CellKind.TIMESTAMP, mixes, errs)
                : new ColumnProfile(first, true, errs);
    }

    private static boolean isDated(CellKind kind) {
        return kind == CellKind.DATE || kind == CellKind.TIMESTAMP;
    }

    /** Whether it has values, and none is text. */
    boolean isTyped() {
        return first != null && first != CellKind.TEXT && !isMixed;
    }

    DataType type(ReadOptions options) {
        if (options.allVarchar() || (isMixed && !options.ignoreErrors())) {
            return DataType.VARCHAR;
        } else if (first == null) {
            return options.emptyAsVarchar() || hasErrors ? DataType.VARCHAR : DataType.DOUBLE;
        }
        return first.type();
    }
}
