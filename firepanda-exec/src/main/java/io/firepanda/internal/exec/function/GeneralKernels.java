package io.firepanda.internal.exec.function;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.number.Int128;
import io.firepanda.internal.core.text.Utf8;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.function.string.SearchKernels;
import io.firepanda.internal.exec.function.string.StringKernels;
import io.firepanda.internal.exec.function.string.SubstringKernels;
import io.firepanda.internal.exec.kernel.Elementwise;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.NullTolerant;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.internal.exec.kernel.SizeLimits;
import io.firepanda.types.DataType;
import io.firepanda.types.DataType.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongBinaryOperator;
import java.util.stream.Stream;

/** Functions that take values of many types, and those that treat strings and lists alike as sequences. */
final class GeneralKernels {
    private GeneralKernels() {}

    static void register(KernelCatalog catalog) {
        catalog.addScalar("greatest", call -> extreme(1));
        catalog.addScalar("least", call -> extreme(-1));
        catalog.addScalar("error", Row.each(row -> {
            throw new DataException(row.getString(0));
        }));
        for (String name : List.of("||", "concat", "list_concat")) {
            catalog.addScalar(
                    name, call -> Row.kernel(isList(call) ? GeneralKernels::concatLists : GeneralKernels::concatBytes));
        }
        catalog.addScalar(
                "length",
                call -> isList(call) ? Row.kernel(row -> row.setLong(row.length(0))) : StringKernels.length());
        catalog.addScalar("contains", call -> switch (call.type(0).kind()) {
            case LIST -> catalog.scalar("list_contains", call);
            case STRUCT -> Row.kernel(StructKernels::contains);
            default -> SearchKernels.contains(call);
        });
        catalog.addScalar(
                "repeat", call -> Row.kernel(isList(call) ? GeneralKernels::repeatList : GeneralKernels::repeatBytes));
        catalog.addScalar("array_extract", call -> switch (call.type(0).kind()) {
            case LIST -> NullTolerant.of(GeneralKernels::element);
            case STRUCT -> catalog.scalar("struct_extract", call);
            default ->
                Row.kernel(row -> sliceText(row, SubstringKernels.checkPosition(row.getLong(1)), row.getLong(1)));
        });
        catalog.addScalar(
                "array_slice",
                call -> isList(call)
                        ? Row.kernel(GeneralKernels::sliceList)
                        : call.type(0).equals(DataType.BLOB)
                                ? Row.kernel(GeneralKernels::sliceBytes)
                                : Row.kernel(row -> sliceText(row, row.getLong(1), row.getLong(2))));
    }

    private static boolean isList(KernelCall call) {
        return call.type(0).kind() == Kind.LIST;
    }

    private static ScalarKernel extreme(int sign) {
        ScalarKernel general = Row.kernel(row -> extreme(row, sign));
        LongBinaryOperator better = sign > 0 ? Math::max : Math::min;
        Scratch scratch = new Scratch();
        return NullTolerant.of((arguments, out, count) -> {
            if (out instanceof DoubleVector best) {
                Arrays.fill(best.nulls(), 0, count, true);
                for (Vector argument : arguments) {
                    OutOfLine.run(() -> improve(best, argument.asDoubles(), sign, count));
                }
                best.tightenNulls();
                return;
            }
            if (!(out instanceof LongVector longs) || Stream.of(arguments).allMatch(Vector::mayHaveNulls)) {
                general.apply(arguments, out, count);
                return;
            }
            long worst = sign > 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
            Arrays.fill(longs.values(), 0, count, worst);
            for (Vector argument : arguments) {
                long[] values = argument.mayHaveNulls()
                        ? replacingNulls(argument.asLongs(), worst, scratch.longs(count))
                        : argument.asLongs().values();
                Elementwise.loopsOf(better).combine(longs.values(), values, better, longs.values(), count);
            }
        });
    }

    /** Keeps the first of equal values, such as 0.0 and -0.0. It has no branch, since either value is as likely to win. */
    private static void improve(DoubleVector best, DoubleVector other, int sign, int count) {
        boolean[] unset = best.nulls();
        long flip = sign > 0 ? 0 : -1;
        for (int row = 0; row < count; row++) {
            double kept = best.values()[row];
            double value = other.values()[row];
            long rank = DoubleVector.orderedBits(value) ^ flip;
            long keptRank = DoubleVector.orderedBits(kept) ^ flip;
            long wins = -Int128.isLess(keptRank, 0, rank, 0);
            long takes = (wins | ~Selections.maskUnless(unset[row])) & Selections.maskUnless(other.isNull(row));
            best.values()[row] = Double.longBitsToDouble(
                    Double.doubleToRawLongBits(value) & takes | Double.doubleToRawLongBits(kept) & ~takes);
            unset[row] &= other.isNull(row);
        }
    }

    private static long[] replacingNulls(LongVector values, long replacement, long[] out) {
        boolean[] nulls = values.nulls();
        for (int row = 0; row < values.size(); row++) {
            out[row] = nulls[row] ? replacement : values.values()[row];
        }
        return out;
    }

    private static void extreme(Row row, int sign) {
        Vector best = row.argument(0);
        for (int position = 1; position < row.argumentCount(); position++) {
            Vector other = row.argument(position);
            if (!row.isNull(position)
                    && (best.isNull(row.index()) || sign * other.compare(row.index(), best, row.index()) > 0)) {
                best = other;
            }
        }
        row.out().copy(row.index(), best, row.index());
    }

    private static void concatBytes(Row row) {
        row.writeBytes(out -> {
            for (int position = 0; position < row.argumentCount(); position++) {
                if (!row.isNull(position)) {
                    SizeLimits.bytes((double) out.length() + row.length(position));
                    out.append(row.data(position), row.start(position), row.length(position));
                }
            }
        });
    }

    private static void concatLists(Row row) {
        row.writeList(out -> {
            for (int position = 0; position < row.argumentCount(); position++) {
                if (!row.isNull(position)) {
                    SizeLimits.elements((double) out.size() + row.length(position));
                    out.append(row.elements(position), row.start(position), row.length(position));
                }
            }
        });
    }

    private static long repetitions(Row row) {
        return row.length(0) == 0 ? 0 : Math.max(0, row.getLong(1));
    }

    private static void repeatBytes(Row row) {
        row.writeBytes(out -> {
            int end = SizeLimits.bytes(out.length() + (double) repetitions(row) * row.length(0));
            int start = out.extend(end - out.length());
            System.arraycopy(row.data(0), row.start(0), out.bytes(), start, Math.min(row.length(0), end - start));
            for (int filled = row.length(0); filled < end - start; filled *= 2) {
                System.arraycopy(
                        out.bytes(), start, out.bytes(), start + filled, Math.min(filled, end - start - filled));
            }
        });
    }

    private static void repeatList(Row row) {
        row.writeList(out -> {
            SizeLimits.elements(out.size() + (double) repetitions(row) * row.length(0));
            for (long left = repetitions(row); left > 0; left--) {
                out.append(row.elements(0), row.start(0), row.length(0));
            }
        });
    }

    /** The offset from 0 of a position, which counts from 1, or from the end if it is negative. It may be out of range. */
    private static long offset(long position, int length) {
        return position < 0 ? Math.max(position + length, -1) : position - 1;
    }

    private static void element(Vector[] arguments, Vector out, int count) {
        ListVector lists = arguments[0].asList();
        long[] positions = arguments[1].asLongs().values();
        int[] picks = new int[count];
        for (int row = 0; row < count; row++) {
            long offset = out.isNull(row) ? -1 : offset(positions[row], lists.length(row));
            picks[row] = offset >= 0 && offset < lists.length(row) ? lists.start(row) + (int) offset : -1;
        }
        out.gatherOrNull(lists.elements(), picks, count);
    }

    private static int clamp(long offset, int length) {
        return (int) Math.max(0, Math.min(offset, length));
    }

    private static void sliceText(Row row, long first, long last) {
        int length = Utf8.codePointCount(row.data(0), row.start(0), row.end(0));
        int from = clamp(offset(first, length), length);
        int start = Utf8.forward(row.data(0), row.start(0), row.end(0), from);
        row.setView(
                0, start, Utf8.forward(row.data(0), start, row.end(0), clamp(offset(last, length) + 1, length) - from));
    }

    private static void sliceBytes(Row row) {
        int from = clamp(offset(row.getLong(1), row.length(0)), row.length(0));
        row.setView(
                0,
                row.start(0) + from,
                row.start(0) + Math.max(from, clamp(offset(row.getLong(2), row.length(0)) + 1, row.length(0))));
    }

    /** With a negative step the bounds are given from the back. */
    private static void sliceList(Row row) {
        long step = row.getLong(3, 1);
        if (step == 0) {
            throw new DataException("The step of a slice cannot be zero");
        }
        int length = row.length(0);
        int from = row.start(0) + clamp(offset(row.getLong(step > 0 ? 1 : 2), length), length);
        int to = Math.max(from, row.start(0) + clamp(offset(row.getLong(step > 0 ? 2 : 1), length) + 1, length));
        if (row.argumentCount() == 3) {
            row.setView(0, from, to);
            return;
        }
        row.writeList(out -> {
            for (long at = step > 0 ? from : to - 1; at >= from && at < to; at += step) {
                out.copy(out.addRow(), row.elements(0), (int) at);
            }
        });
    }
}
