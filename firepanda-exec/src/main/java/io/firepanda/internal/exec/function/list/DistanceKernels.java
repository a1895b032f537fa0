package io.firepanda.internal.exec.function.list;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.Row;
import java.util.function.DoubleBinaryOperator;

/** Measures on two lists of numbers, taken as vectors. */
final class DistanceKernels {
    private DistanceKernels() {}

    static void register(KernelCatalog catalog) {
        catalog.addScalar("list_inner_product", Row.each(row -> row.setDouble(innerProduct(row))));
        catalog.addScalar("list_negative_inner_product", Row.each(row -> row.setDouble(-innerProduct(row))));
        catalog.addScalar(
                "list_distance",
                Row.each(row -> row.setDouble(Math.sqrt(sum(row, (left, right) -> (left - right) * (left - right))))));
        catalog.addScalar("list_cosine_similarity", Row.each(row -> row.setDouble(cosine(row))));
        catalog.addScalar("list_cosine_distance", Row.each(row -> row.setDouble(1 - cosine(row))));
    }

    private static double innerProduct(Row row) {
        return sum(row, (left, right) -> left * right);
    }

    /** Empty lists have no angle, so this also makes their result NULL. */
    private static double cosine(Row row) {
        if (row.length(0) == 0) {
            row.setNull();
        }
        double norms = Math.sqrt(sum(row, (left, right) -> left * left) * sum(row, (left, right) -> right * right));
        return Math.max(-1, Math.min(1, innerProduct(row) / norms));
    }

    private static double sum(Row row, DoubleBinaryOperator term) {
        if (row.length(0) != row.length(1)) {
            throw new DataException("The lists must have one length, not " + row.length(0) + " and " + row.length(1));
        }
        DoubleVector left = row.elements(0).asDoubles();
        DoubleVector right = row.elements(1).asDoubles();
        int shift = row.start(1) - row.start(0);
        int end = row.end(0);
        double sum = 0;
        for (int at = row.start(0); at < end; at++) {
            if (left.isNull(at) || right.isNull(at + shift)) {
                throw new DataException("A list that is taken as a vector cannot hold NULL");
            }
            sum += term.applyAsDouble(left.values()[at], right.values()[at + shift]);
        }
        return sum;
    }
}
