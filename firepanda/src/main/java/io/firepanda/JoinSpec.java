package io.firepanda;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.frame.AsOfJoins;
import io.firepanda.internal.frame.Joins;
import io.firepanda.internal.frame.Query;
import io.firepanda.internal.values.FromJava;
import java.time.temporal.TemporalAmount;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An immutable description of a join, for {@link Frame#join(Frame, JoinSpec)}. It is an inner join until told otherwise.
 *
 * <pre>{@code
 * orders.join(customers, JoinSpec.onPair("customer_id", "id").type(JoinType.LEFT).suffix("_customer").keepOrder())
 * }</pre>
 */
public final class JoinSpec {
    private final Match match;
    private final JoinType type;
    private final String suffix;
    private final boolean keepsOrder;
    private final AsOfDirection direction;
    private final @Nullable Value tolerance;

    /** The plain join, and the same as an as-of join with options. */
    private record Match(Function<Joins, Query> plain, Function<Joins, AsOfJoins> asOf) {}

    private JoinSpec(Function<Joins, Query> plain, Function<Joins, AsOfJoins> asOf) {
        this(new Match(plain, asOf), JoinType.INNER, Joins.DEFAULT_SUFFIX, false, AsOfDirection.BACKWARD, null);
    }

    private JoinSpec(
            Match match,
            JoinType type,
            String suffix,
            boolean keepsOrder,
            AsOfDirection direction,
            @Nullable Value tolerance) {
        this.match = match;
        this.type = type;
        this.suffix = suffix;
        this.keepsOrder = keepsOrder;
        this.direction = direction;
        this.tolerance = tolerance;
    }

    /** The join of {@link Frame#joinAsOf}, which can then be given a {@link #direction} and a {@link #tolerance}. */
    public static JoinSpec asOf(String time, String... by) {
        return on(Stream.concat(Stream.of(by), Stream.of(time)).toArray(String[]::new))
                .type(JoinType.AS_OF_LEFT)
                .keepOrder();
    }

    /** On columns that both frames have, which come out once. */
    public static JoinSpec on(String... keys) {
        if (keys.length == 0) {
            throw new BindingException("A join needs a key or a condition. For all pairs, use crossJoin().");
        }
        List<String> names = List.of(keys);
        return new JoinSpec(joins -> joins.using(names), joins -> new AsOfJoins(joins, names, names, names));
    }

    /** On a condition, in which each frame's {@link Frame#col} tells apart names that clash. */
    public static JoinSpec on(Expr condition) {
        return new JoinSpec(joins -> joins.on(condition.tree(), condition.dependencies()), joins -> {
            throw new UnsupportedFeatureException(
                    "A direction or a tolerance for a join on a condition is not supported. Join on keys or pairs.");
        });
    }

    /** On a left column and a right one, which both come out. */
    public static JoinSpec onPair(String leftKey, String rightKey) {
        return onPairs(List.of(leftKey), List.of(rightKey));
    }

    /** On each left column and the right one at its position. In an as-of join the last pair is left {@code >=} right. */
    public static JoinSpec onPairs(List<String> leftKeys, List<String> rightKeys) {
        List<String> left = List.copyOf(leftKeys);
        List<String> right = List.copyOf(rightKeys);
        if (left.isEmpty() || left.size() != right.size()) {
            throw new BindingException("A join needs the same number of keys on each side, at least one, and not "
                    + left + " and " + right);
        }
        return new JoinSpec(joins -> joins.onPairs(left, right), joins -> new AsOfJoins(joins, left, right, List.of()));
    }

    /** Which rows the join keeps. */
    public JoinSpec type(JoinType value) {
        return new JoinSpec(match, value, suffix, keepsOrder, direction, tolerance);
    }

    /** What is added to the name of a right column that the left has too, in place of {@code _right}. */
    public JoinSpec suffix(String value) {
        if (value.isEmpty()) {
            throw new BindingException("A join's suffix cannot be empty");
        }
        return new JoinSpec(match, type, value, keepsOrder, direction, tolerance);
    }

    /**
     * Gives the rows in the left frame's order, and one left row's matches in the right frame's. Right rows without a match
     * come last. It costs a sort.
     */
    public JoinSpec keepOrder() {
        return new JoinSpec(match, type, suffix, true, direction, tolerance);
    }

    /** Where an as-of join on keys or pairs looks. Of right rows that have the same time, it takes the first. */
    public JoinSpec direction(AsOfDirection value) {
        return new JoinSpec(match, type, suffix, keepsOrder, value, tolerance);
    }

    /**
     * How far from a left row's time an as-of join on keys or pairs looks, that distance included.
     *
     * @param distance a {@link java.time.Duration}, or a {@link java.time.Period}, which follows the calendar
     */
    public JoinSpec tolerance(TemporalAmount distance) {
        return withTolerance(distance, distance.getUnits().stream().anyMatch(unit -> distance.get(unit) < 0));
    }

    /** As {@link #tolerance(TemporalAmount)}, for a join on numbers. */
    public JoinSpec tolerance(Number distance) {
        return withTolerance(distance, !(distance.doubleValue() >= 0));
    }

    private JoinSpec withTolerance(Object distance, boolean isNegative) {
        if (isNegative) {
            throw new BindingException("A tolerance must be zero or more, not " + distance);
        }
        return new JoinSpec(match, type, suffix, keepsOrder, direction, FromJava.value(distance));
    }

    Query apply(Query left, Query right) {
        Joins joins = new Joins(left, right, type.kind(), suffix, keepsOrder);
        return direction == AsOfDirection.BACKWARD && tolerance == null
                ? match.plain.apply(joins)
                : match.asOf
                        .apply(joins)
                        .join(direction != AsOfDirection.FORWARD, direction != AsOfDirection.BACKWARD, tolerance);
    }
}
