package io.firepanda.internal.plan.unbound;

import io.firepanda.internal.plan.WindowFrame;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A window.
 *
 * @param base the named window that this one extends, if any
 * @param frame null for SQL's default
 */
public record Over(
        @Nullable String base,
        List<Unbound> partition,
        List<Ordering> order,
        @Nullable Frame frame) {
    /** All rows, in their order. */
    public static final Over ALL_ROWS = new Over(null, List.of(), List.of(), null);

    /** A frame. An offset is there only for PRECEDING and FOLLOWING, and is a distance from the current row. */
    public record Frame(
            WindowFrame.Unit unit,
            WindowFrame.Edge start,
            @Nullable Unbound startOffset,
            WindowFrame.Edge end,
            @Nullable Unbound endOffset,
            WindowFrame.Exclusion exclusion) {
        Frame map(UnaryOperator<Unbound> rewrite) {
            return new Frame(
                    unit,
                    start,
                    Unbound.mapOptional(startOffset, rewrite),
                    end,
                    Unbound.mapOptional(endOffset, rewrite),
                    exclusion);
        }
    }

    Over map(UnaryOperator<Unbound> rewrite) {
        return new Over(
                base,
                Unbound.mapAll(partition, rewrite),
                Ordering.map(order, rewrite),
                frame == null ? null : frame.map(rewrite));
    }
}
