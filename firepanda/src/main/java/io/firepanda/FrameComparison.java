package io.firepanda;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.compare.FrameDiff;
import io.firepanda.internal.core.Lists;
import java.util.Optional;

/**
 * Compares frames in tests, and tells their first difference. Names, types and values must be the same; NULL equals NULL, and
 * NaN equals NaN. A {@link LazyFrame} is run. It is immutable, and needs no test framework.
 *
 * <pre>{@code
 * FrameComparison.exact().ignoringRowOrder().assertEqual(expected, actual);
 * }</pre>
 */
public final class FrameComparison {
    private final boolean ignoresRowOrder;
    private final double tolerance;

    private FrameComparison(boolean ignoresRowOrder, double tolerance) {
        this.ignoresRowOrder = ignoresRowOrder;
        this.tolerance = tolerance;
    }

    /** Wants the same values in the same order. */
    public static FrameComparison exact() {
        return new FrameComparison(false, 0);
    }

    /** Sorts both frames by all their columns first, floating-point ones last. A difference is told by its sorted position. */
    public FrameComparison ignoringRowOrder() {
        return new FrameComparison(true, tolerance);
    }

    /** Lets FLOAT and DOUBLE values, nested ones too, differ by this fraction of the larger magnitude. */
    public FrameComparison withTolerance(double relative) {
        if (!(relative >= 0)) {
            throw new BindingException("A tolerance cannot be " + relative);
        }
        return new FrameComparison(ignoresRowOrder, relative);
    }

    /** The first difference in words, if there is one. */
    public Optional<String> firstDifference(Frame<?> expected, Frame<?> actual) {
        Optional<String> columns = FrameDiff.ofSchemas(expected.schema(), actual.schema());
        if (columns.isPresent()) {
            return columns;
        }
        try (DataFrame left = rows(expected);
                DataFrame right = rows(actual)) {
            return new FrameDiff(left.held(), right.held(), tolerance).ofRows();
        }
    }

    /**
     * Does nothing if the frames are equal.
     *
     * @throws AssertionError with the first difference
     */
    public void assertEqual(Frame<?> expected, Frame<?> actual) {
        firstDifference(expected, actual).ifPresent(difference -> {
            throw new AssertionError(difference);
        });
    }

    private DataFrame rows(Frame<?> frame) {
        LazyFrame rows = new LazyFrame(frame.query());
        if (ignoresRowOrder) {
            ColumnSelector inexact = ColumnSelector.where(field -> field.type().isFloatingPoint());
            rows = rows.sort(Lists.concat(inexact.not().names(frame.schema()), inexact.names(frame.schema()))
                    .toArray(String[]::new));
        }
        return rows.collect();
    }
}
