package io.firepanda.internal.exec.function.string;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.text.Utf8;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.NullTolerant;
import io.firepanda.internal.exec.kernel.Row;

/** Functions whose result is a part of their argument. They give views of it, and copy nothing. */
public final class SubstringKernels {
    /** The largest offset or length that DuckDB accepts. */
    static final long MAX_POSITION = 0xFFFF_FFFFL;

    private static final int BOTH_ENDS = 3;
    private static final int LEFT_END = 1;
    private static final int RIGHT_END = 2;

    private SubstringKernels() {}

    static void register(KernelCatalog catalog) {
        catalog.addScalar("substring", call -> NullTolerant.of(SubstringKernels::substring));
        catalog.addScalar(
                "left",
                Row.each(row -> row.setView(
                        0,
                        row.start(0),
                        cut(row, checkPosition(Math.max(row.getLong(1), -MAX_POSITION)), row.getLong(1) >= 0))));
        catalog.addScalar(
                "right", Row.each(row -> row.setView(0, cut(row, row.getLong(1), row.getLong(1) < 0), row.end(0))));
        catalog.addScalar("trim", Row.each(row -> trim(row, BOTH_ENDS)));
        catalog.addScalar("ltrim", Row.each(row -> trim(row, LEFT_END)));
        catalog.addScalar("rtrim", Row.each(row -> trim(row, RIGHT_END)));
    }

    private static void substring(Vector[] arguments, Vector out, int count) {
        BytesVector text = arguments[0].asBytes();
        BytesVector results = out.asBytes();
        byte[] data = text.data();
        long[] offsets = arguments[1].asLongs().values();
        long[] lengths = arguments[arguments.length - 1].asLongs().values();
        results.borrow(data);
        for (int row = 0; row < count; row++) {
            if (out.isNull(row)) {
                continue;
            }
            int start = text.start(row);
            int end = start + text.length(row);
            long offset = checkPosition(offsets[row]);
            long length = arguments.length > 2 ? checkPosition(lengths[row]) : MAX_POSITION;
            long anchor = offset >= 0 ? offset - 1 : Utf8.codePointCount(data, start, end) + offset;
            long first = Math.max(Math.min(anchor, anchor + length), 0);
            int from = Utf8.forward(data, start, end, first);
            results.setView(row, from, Utf8.forward(data, from, end, Math.max(anchor, anchor + length) - first) - from);
        }
    }

    /** Raises for an offset or a length that no string has. */
    public static long checkPosition(long value) {
        if (value > MAX_POSITION || value < ~MAX_POSITION) {
            throw new DataException("The substring position or length " + value + " is out of range");
        }
        return value;
    }

    /** The position that is as many characters from one end as the magnitude of {@code count}. */
    private static int cut(Row row, long count, boolean fromStart) {
        long characters = count < 0 ? -Math.max(count, -MAX_POSITION) : count;
        return fromStart
                ? Utf8.forward(row.data(0), row.start(0), row.end(0), characters)
                : Utf8.backward(row.data(0), row.start(0), row.end(0), characters);
    }

    private static void trim(Row row, int ends) {
        byte[] data = row.data(0);
        int start = row.start(0);
        int end = row.end(0);
        while ((ends & LEFT_END) != 0 && start < end && isTrimmed(row, Utf8.codePointAt(data, start))) {
            start += Utf8.width(data[start]);
        }
        while ((ends & RIGHT_END) != 0 && start < end) {
            int last = Utf8.backward(data, start, end, 1);
            if (!isTrimmed(row, Utf8.codePointAt(data, last))) {
                break;
            }
            end = last;
        }
        row.setView(0, start, end);
    }

    private static boolean isTrimmed(Row row, int letter) {
        if (row.argumentCount() == 1) {
            return Character.getType(letter) == Character.SPACE_SEPARATOR;
        }
        row.checkpoint().spend(row.length(1));
        for (int at = row.start(1); at < row.end(1); at += Utf8.width(row.data(1)[at])) {
            if (Utf8.codePointAt(row.data(1), at) == letter) {
                return true;
            }
        }
        return false;
    }
}
