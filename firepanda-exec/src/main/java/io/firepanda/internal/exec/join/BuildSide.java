package io.firepanda.internal.exec.join;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.exec.rows.RowBuffer;
import io.firepanda.internal.plan.ExprId;
import java.util.List;
import java.util.Map;

/**
 * A join's right input, held whole.
 *
 * @param rows its columns in the order of {@code layout}, and after them the keys that are not plain columns
 * @param positions the column of {@code rows} that holds each key expression
 * @param keyFilters by the number of the key, those that have been built
 */
public record BuildSide(
        RowBuffer rows,
        Layout layout,
        Map<ExprId, Integer> positions,
        Map<Integer, KeyFilter> keyFilters,
        Reservation memory) {
    Vector[] vectors(List<ExprId> keys) {
        return keys.stream()
                .map(key -> rows.column(requireNonNull(positions.get(key))))
                .toArray(Vector[]::new);
    }
}
