package io.firepanda;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.frame.Joins;
import io.firepanda.internal.frame.Query;
import java.util.List;
import java.util.function.Function;

/**
 * An immutable description of a join, for {@link Frame#join(Frame, JoinSpec)}. It is an inner join until told otherwise.
 *
 * <pre>{@code
 * orders.join(customers, JoinSpec.onPair("customer_id", "id").type(JoinType.LEFT).suffix("_customer").keepOrder())
 * }</pre>
 */
public final class JoinSpec {
    private final Function<Joins, Query> match;
    private final JoinType type;
    private final String suffix;
    private final boolean keepsOrder;

    private JoinSpec(Function<Joins, Query> match) {
        this(match, JoinType.INNER, Joins.DEFAULT_SUFFIX, false);
    }

    private JoinSpec(Function<Joins, Query> match, JoinType type, String suffix, boolean keepsOrder) {
        this.match = match;
        this.type = type;
        this.suffix = suffix;
        this.keepsOrder = keepsOrder;
    }

    /** On columns that both frames have, which come out once. */
    public static JoinSpec on(String... keys) {
        if (keys.length == 0) {
            throw new BindingException("A join needs a key or a condition. For all pairs, use crossJoin().");
        }
        List<String> names = List.of(keys);
        return new JoinSpec(joins -> joins.using(names));
    }

    /** On a condition, in which each frame's {@link Frame#col} tells apart names that clash. */
    public static JoinSpec on(Expr condition) {
        return new JoinSpec(joins -> joins.on(condition.tree(), condition.dependencies()));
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
        return new JoinSpec(joins -> joins.onPairs(left, right));
    }

    /** Which rows the join keeps. */
    public JoinSpec type(JoinType value) {
        return new JoinSpec(match, value, suffix, keepsOrder);
    }

    /** What is added to the name of a right column that the left has too, in place of {@code _right}. */
    public JoinSpec suffix(String value) {
        if (value.isEmpty()) {
            throw new BindingException("A join's suffix cannot be empty");
        }
        return new JoinSpec(match, type, value, keepsOrder);
    }

    /**
     * Gives the rows in the left frame's order, and one left row's matches in the right frame's. Right rows without a match
     * come last. It costs a sort.
     */
    public JoinSpec keepOrder() {
        return new JoinSpec(match, type, suffix, true);
    }

    Query apply(Query left, Query right) {
        return match.apply(new Joins(left, right, type.kind(), suffix, keepsOrder));
    }
}
