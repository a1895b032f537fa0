package io.firepanda.internal.frame;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.internal.plan.unbound.Ordering;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The joins of two frames.
 *
 * @param suffix what is added to the name of a right column that the left has too
 * @param keepsOrder whether rows come out in the left's order, and then the right's
 */
public record Joins(Query left, Query right, JoinKind kind, String suffix, boolean keepsOrder) {
    public static final String DEFAULT_SUFFIX = "_right";

    public Joins(Query left, Query right, JoinKind kind) {
        this(left, right, kind, DEFAULT_SUFFIX, false);
    }

    public Query on(Unbound condition, Dependencies uses) {
        if (left == right) {
            throw new BindingException(
                    "To join a frame with itself on a condition, give one side its own identity with aliased()");
        }
        return join(
                new Relation.Match.On(condition), List.of(), uses.binding(right).plus(right.dependencies()));
    }

    public Query using(List<String> keys) {
        return apart().join(new Relation.Match.Using(keys), keys, right.dependencies());
    }

    /** As {@link #using}, where the sides name their keys differently, and both sides' keys come out. */
    public Query onPairs(List<String> leftKeys, List<String> rightKeys) {
        Joins sides = apart();
        List<Unbound> terms = IntStream.range(0, leftKeys.size())
                .<Unbound>mapToObj(key -> new Unbound.Compare(
                        isNearest() && key == leftKeys.size() - 1 ? CompareOp.GREATER_OR_EQUAL : CompareOp.EQUAL,
                        left.column(leftKeys.get(key)),
                        sides.right.column(rightKeys.get(key))))
                .toList();
        return sides.on(new Unbound.And(terms), Dependencies.NONE);
    }

    public Query cross() {
        return apart().join(new Relation.Match.Cross(), List.of(), right.dependencies());
    }

    public Query byPosition() {
        return apart().join(new Relation.Match.ByPosition(), List.of(), right.dependencies());
    }

    /** Every pair, where the right side may read the left's columns. */
    public Query lateral() {
        String leftName = Relation.lateral(left.tag());
        Relation.Match always = new Relation.Match.On(new Unbound.Literal(Value.TRUE));
        return left.then(
                input -> Select.of(
                        items(leftName, List.of()),
                        joined(new Relation.Alias(input, leftName, List.of()), right.tagged(right.relation()), always)),
                right.dependencies());
    }

    private Joins apart() {
        return left == right ? new Joins(left, right.aliased(), kind, suffix, keepsOrder) : this;
    }

    private Query join(Relation.Match match, List<String> merged, Dependencies uses) {
        List<Unbound> items = items(left.tag(), merged);
        return left.then(
                input -> keepsOrder
                        ? inOrder(items, input, match)
                        : Select.of(items, joined(input, right.tagged(right.relation()), match)),
                uses);
    }

    /** A right row without a match has no left position, and so comes last. */
    private Relation inOrder(List<Unbound> items, Relation input, Relation.Match match) {
        String leftRow = left.freeName("__left");
        String rightRow = right.freeName("__right");
        List<Ordering> order = new ArrayList<>(List.of(Ordering.ascending(Unbound.name(left.tag(), leftRow))));
        Relation other = right.tagged(right.relation());
        if (kind.outputsRight() && !isNearest()) {
            other = right.numbered(other, rightRow);
            order.add(Ordering.ascending(Unbound.name(right.tag(), rightRow)));
        }
        return Select.of(items, joined(left.numbered(input, leftRow), other, match))
                .withOrder(order);
    }

    private List<Unbound> items(String leftName, List<String> merged) {
        return items(leftName, merged, merged, name -> Unbound.name(right.tag(), name));
    }

    /**
     * The left columns, and then the right ones under free names.
     *
     * @param merged the left columns that USING has merged
     * @param dropped the right columns that do not come out
     */
    List<Unbound> items(
            String leftName, List<String> merged, List<String> dropped, Function<String, Unbound> rightColumn) {
        Set<String> keys = merged.stream().map(Identifiers::fold).collect(Collectors.toSet());
        Set<String> taken = new HashSet<>();
        List<Unbound> items = new ArrayList<>();
        for (String name : left.names()) {
            taken.add(Identifiers.fold(name));
            items.add(keys.contains(Identifiers.fold(name)) ? Unbound.name(name) : Unbound.name(leftName, name));
        }
        for (String name : kind.outputsRight() ? right.names() : List.<String>of()) {
            if (!Lists.map(dropped, Identifiers::fold).contains(Identifiers.fold(name))) {
                String free = name;
                while (!taken.add(Identifiers.fold(free))) {
                    free += suffix;
                }
                items.add(new Unbound.Aliased(rightColumn.apply(name), free));
            }
        }
        return items;
    }

    private Relation joined(Relation input, Relation other, Relation.Match match) {
        return isNearest()
                ? new Relation.Join(
                        kind.padsRight() ? JoinKind.LEFT : JoinKind.INNER,
                        input,
                        other,
                        new Relation.Match.Nearest(match))
                : new Relation.Join(kind, input, other, match);
    }

    boolean isNearest() {
        return kind == JoinKind.ASOF || kind == JoinKind.ASOF_LEFT;
    }
}
