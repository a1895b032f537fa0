package io.firepanda.internal.exec.function.list;

import io.firepanda.errors.DataException;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.types.DataType;

/** Measures on two lists of numbers, taken as vectors. */
final class DistanceKernels {
    private DistanceKernels() {}

    static void register(KernelCatalog catalog) {
        catalog.addScalar("list_inner_product", Row.each(row -> row.setDouble(innerProduct(checked(row), 0, 1))));
        catalog.addScalar(
                "list_negative_inner_product", Row.each(row -> row.setDouble(-innerProduct(checked(row), 0, 1))));
        catalog.addScalar("array_cross_product", Row.each(row -> crossProduct(checked(row))));
        catalog.addScalar("list_distance", Row.each(row -> row.setDouble(distance(checked(row)))));
        catalog.addScalar("list_cosine_similarity", Row.each(row -> row.setDouble(cosine(checked(row)))));
        catalog.addScalar("list_cosine_distance", Row.each(row -> row.setDouble(1 - cosine(checked(row)))));
    }

    private static Row checked(Row row) {
        if (row.length(0) != row.length(1)) {
            throw new DataException("The lists must have one length, not " + row.length(0) + " and " + row.length(1));
        }
        for (int side = 0; side < 2; side++) {
            for (int at = row.start(side); row.elements(side).mayHaveNulls() && at < row.end(side); at++) {
                if (row.elements(side).isNull(at)) {
                    throw new DataException("A list that is taken as a vector cannot hold NULL");
                }
            }
        }
        return row;
    }

    private static double innerProduct(Row row, int first, int second) {
        double[] left = row.elements(first).asDoubles().values();
        double[] right = row.elements(second).asDoubles().values();
        int shift = row.start(second) - row.start(first);
        double sum = 0;
        for (int at = row.start(first), end = row.end(first); at < end; at++) {
            sum += left[at] * right[at + shift];
        }
        return sum;
    }

    private static void crossProduct(Row row) {
        double[] left = row.elements(0).asDoubles().values();
        double[] right = row.elements(1).asDoubles().values();
        int size = row.length(0);
        row.writeList(out -> {
            for (int axis = 0; axis < size; axis++) {
                int next = (axis + 1) % size;
                int last = (axis + 2) % size;
                double value = left[row.start(0) + next] * right[row.start(1) + last]
                        - left[row.start(0) + last] * right[row.start(1) + next];
                out.set(out.addRow(), out.type().equals(DataType.FLOAT) ? (double) (float) value : value);
            }
        });
    }

    private static double distance(Row row) {
        double[] left = row.elements(0).asDoubles().values();
        double[] right = row.elements(1).asDoubles().values();
        int shift = row.start(1) - row.start(0);
        double sum = 0;
        for (int at = row.start(0), end = row.end(0); at < end; at++) {
            sum += (left[at] - right[at + shift]) * (left[at] - right[at + shift]);
        }
        return Math.sqrt(sum);
    }

    /** Empty lists have no angle, so this also makes their result NULL. */
    private static double cosine(Row row) {
        if (row.length(0) == 0) {
            row.setNull();
        }
        double[] left = row.elements(0).asDoubles().values();
        double[] right = row.elements(1).asDoubles().values();
        int shift = row.start(1) - row.start(0);
        double product = 0;
        double leftSquares = 0;
        double rightSquares = 0;
        for (int at = row.start(0), end = row.end(0); at < end; at++) {
            product += left[at] * right[at + shift];
            leftSquares += left[at] * left[at];
            rightSquares += right[at + shift] * right[at + shift];
        }
        return Math.max(-1, Math.min(1, product / Math.sqrt(leftSquares * rightSquares)));
    }
}
