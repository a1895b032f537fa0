package io.firepanda.internal.exec.function.list;

import io.firepanda.errors.DataException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.internal.exec.kernel.SizeLimits;
import io.firepanda.internal.plan.function.Coercion;
import io.firepanda.types.DataType;

/** Builds and reshapes lists, and lists the other kernels of the package. */
public final class ListKernels {
    private ListKernels() {}

    public static void register(KernelCatalog catalog) {
        catalog.addScalar("list_value", ListKernels::pack);
        catalog.addScalar("array_length", Row.each(ListKernels::length));
        catalog.addScalar("flatten", Row.each(ListKernels::flatten));
        catalog.addScalar("list_select", Row.each(row -> choose(row, false)));
        catalog.addScalar("list_where", Row.each(row -> choose(row, true)));
        catalog.addScalar("list_resize", call -> Row.strictIn(1, ListKernels::resize));
        catalog.addScalar("list_zip", Row.each(ListKernels::zip));
        catalog.addScalar("list_aggregate", call -> new ListAggregate(catalog, call));
        SeriesKernels.register(catalog);
        ListSort.register(catalog);
        ListSearchKernels.register(catalog);
        LambdaKernels.register(catalog);
        DistanceKernels.register(catalog);
    }

    /** The arguments are laid end to end, and then gathered row by row. */
    private static ScalarKernel pack(KernelCall call) {
        Vector all = Vector.of(call.result().elementType());
        Scratch scratch = new Scratch();
        return (arguments, out, count) -> {
            int width = arguments.length;
            int[] places = scratch.ints(SizeLimits.elements((double) width * count));
            all.reset(0);
            for (Vector argument : arguments) {
                all.appendSharing(argument, 0, count);
            }
            for (int row = 0; row < count; row++) {
                out.asList().setView(row, row * width, width);
                for (int position = 0; position < width; position++) {
                    places[row * width + position] = position * count + row;
                }
            }
            out.asList().elements().gather(all, places, width * count);
        };
    }

    private static void length(Row row) {
        long dimension = row.getLong(1, 1);
        DataType type = row.argument(0).type();
        for (long level = 1; level < dimension && Coercion.isSequence(type); level++) {
            type = type.elementType();
        }
        if (dimension == 1 || (dimension > 1 && type.kind() == DataType.Kind.ARRAY)) {
            row.setLong(dimension == 1 ? row.length(0) : type.arrayLength());
        } else if (row.elements(0).type().kind() == DataType.Kind.ARRAY) {
            throw new DataException("The array has no dimension " + dimension);
        } else {
            throw new UnsupportedFeatureException(
                    "array_length of a list in a dimension other than 1 is not supported");
        }
    }

    private static void flatten(Row row) {
        ListVector lists = row.elements(0).asList();
        row.writeList(out -> {
            for (int at = row.start(0); at < row.end(0); at++) {
                if (!lists.isNull(at)) {
                    out.append(lists.elements(), lists.start(at), lists.length(at));
                }
            }
        });
    }

    /** Picks elements by a list of positions, or by a mask. */
    private static void choose(Row row, boolean isMask) {
        LongVector choices = row.elements(1).asLongs();
        row.writeList(out -> {
            for (int at = row.start(1); at < row.end(1); at++) {
                if (choices.isNull(at)) {
                    throw new DataException("A list that picks elements cannot hold NULL");
                }
                if (!isMask || choices.values()[at] != 0) {
                    copyOrNull(row, 0, isMask ? at - row.start(1) : choices.values()[at] - 1, out, out.addRow());
                }
            }
        });
    }

    private static int lengthOrZero(Row row, int position) {
        return row.isNull(position) ? 0 : row.length(position);
    }

    private static void copyOrNull(Row row, int position, long offset, Vector out, int target) {
        if (offset >= 0 && offset < lengthOrZero(row, position)) {
            out.copy(target, row.elements(position), row.start(position) + (int) offset);
        } else {
            out.setNull(target);
        }
    }

    private static void resize(Row row) {
        long size = row.isNull(1) ? 0 : row.getLong(1);
        if (size < 0) {
            throw new DataException("A list cannot be resized to " + size + " elements");
        }
        row.writeList(out -> {
            SizeLimits.elements((double) out.size() + size);
            for (int offset = 0; offset < size; offset++) {
                if (offset >= row.length(0) && row.argumentCount() > 2) {
                    out.copy(out.addRow(), row.argument(2), row.index());
                } else {
                    copyOrNull(row, 0, offset, out, out.addRow());
                }
            }
        });
    }

    private static void zip(Row row) {
        row.writeList(out -> {
            int lists = out.asStruct().fieldCount();
            boolean truncates = lists < row.argumentCount() && !row.isNull(lists) && row.getLong(lists) != 0;
            int length = lengthOrZero(row, 0);
            for (int position = 1; position < lists; position++) {
                int other = lengthOrZero(row, position);
                length = truncates ? Math.min(length, other) : Math.max(length, other);
            }
            for (int offset = 0; offset < length; offset++) {
                int target = out.addRow();
                for (int position = 0; position < lists; position++) {
                    copyOrNull(row, position, offset, out.asStruct().field(position), target);
                }
            }
        });
    }
}
