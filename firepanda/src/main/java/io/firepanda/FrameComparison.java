package io.firepanda;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.compare.FrameDiff;
import io.firepanda.internal.core.Lists;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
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
    private final FrameDiff.Leeway leeway;

    private FrameComparison(boolean ignoresRowOrder, FrameDiff.Leeway leeway) {
        this.ignoresRowOrder = ignoresRowOrder;
        this.leeway = leeway;
    }

    /** Wants the same values in the same order. */
    public static FrameComparison exact() {
        return new FrameComparison(false, new FrameDiff.Leeway(false, 0, 0));
    }

    /** Sorts both frames by all their columns first, floating-point ones last. A difference is told by its sorted position. */
    public FrameComparison ignoringRowOrder() {
        return new FrameComparison(true, leeway);
    }

    /** Holds all integer types to be the same, nested ones too, so that an INTEGER 1 equals a BIGINT 1. */
    public FrameComparison ignoringIntegerWidth() {
        return new FrameComparison(ignoresRowOrder, new FrameDiff.Leeway(true, leeway.relative(), leeway.absolute()));
    }

    /** Lets FLOAT and DOUBLE values, nested ones too, differ by this fraction of the larger magnitude. */
    public FrameComparison withTolerance(double relative) {
        return new FrameComparison(
                ignoresRowOrder,
                new FrameDiff.Leeway(leeway.ignoresIntegerWidth(), checked(relative), leeway.absolute()));
    }

    /** Lets FLOAT and DOUBLE values, nested ones too, differ by this much, which serves near zero. With both tolerances, either is enough. */
    public FrameComparison withAbsoluteTolerance(double absolute) {
        return new FrameComparison(
                ignoresRowOrder,
                new FrameDiff.Leeway(leeway.ignoresIntegerWidth(), leeway.relative(), checked(absolute)));
    }

    /** The first difference in words, if there is one. */
    public Optional<String> firstDifference(Frame<?> expected, Frame<?> actual) {
        Optional<String> columns = FrameDiff.ofSchemas(expected.schema(), actual.schema(), leeway);
        if (columns.isPresent()) {
            return columns;
        }
        try (DataFrame left = rows(expected);
                DataFrame right = rows(actual)) {
            return new FrameDiff(left.held(), right.held(), leeway).ofRows();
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

    private static double checked(double tolerance) {
        if (!(tolerance >= 0)) {
            throw new BindingException("A tolerance cannot be " + tolerance);
        }
        return tolerance;
    }

    private DataFrame rows(Frame<?> frame) {
        LazyFrame rows = new LazyFrame(frame.query());
        for (Field field : frame.schema().fields()) {
            DataType compared = leeway.comparedAs(field.type());
            if (!compared.equals(field.type())) {
                rows = rows.cast(field.name(), compared);
            }
        }
        if (ignoresRowOrder) {
            ColumnSelector inexact = ColumnSelector.where(field -> field.type().isFloatingPoint());
            rows = rows.sort(Lists.concat(inexact.not().names(frame.schema()), inexact.names(frame.schema()))
                    .toArray(String[]::new));
        }
        return rows.collect();
    }
}
