package io.firepanda.internal.frame;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Identifiers;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The joins of two frames. A right column whose name is taken gets a suffix. */
public record Joins(Query left, Query right, JoinKind kind) {
    private static final String SUFFIX = "_right";

    public Query on(Unbound condition, Links uses) {
        if (left == right) {
            throw new BindingException(
                    "To join a frame with itself on a condition, give one side its own identity with aliased()");
        }
        return join(
                new Relation.Match.On(condition), List.of(), uses.binding(right).plus(right.links()));
    }

    public Query using(List<String> keys) {
        return apart().join(new Relation.Match.Using(keys), keys, right.links());
    }

    public Query cross() {
        return apart().join(new Relation.Match.Cross(), List.of(), right.links());
    }

    public Query byPosition() {
        return apart().join(new Relation.Match.ByPosition(), List.of(), right.links());
    }

    /** Every pair, where the right side may read the left's columns. */
    public Query lateral() {
        String leftName = Relation.lateral(left.tag());
        Relation.Match always = new Relation.Match.On(new Unbound.Literal(Value.TRUE));
        return left.then(
                input -> select(new Relation.Alias(input, leftName, List.of()), leftName, always, List.of()),
                right.links());
    }

    private Joins apart() {
        return left == right ? new Joins(left, right.aliased(), kind) : this;
    }

    private Query join(Relation.Match match, List<String> merged, Links uses) {
        return left.then(input -> select(input, left.tag(), match, merged), uses);
    }

    private Relation select(Relation input, String leftName, Relation.Match match, List<String> merged) {
        Set<String> keys = merged.stream().map(Identifiers::fold).collect(Collectors.toSet());
        Set<String> taken = new HashSet<>();
        List<Unbound> items = new ArrayList<>();
        for (String name : left.names()) {
            taken.add(Identifiers.fold(name));
            items.add(keys.contains(Identifiers.fold(name)) ? Unbound.name(name) : Unbound.name(leftName, name));
        }
        for (String name : kind.outputsRight() ? right.names() : List.<String>of()) {
            if (!keys.contains(Identifiers.fold(name))) {
                String free = name;
                while (!taken.add(Identifiers.fold(free))) {
                    free += SUFFIX;
                }
                items.add(new Unbound.Aliased(Unbound.name(right.tag(), name), free));
            }
        }
        Relation other = new Relation.Alias(right.relation(), right.tag(), List.of());
        boolean nearest = kind == JoinKind.ASOF || kind == JoinKind.ASOF_LEFT;
        return Select.of(
                items,
                nearest
                        ? new Relation.Join(
                                kind.padsRight() ? JoinKind.LEFT : JoinKind.INNER,
                                input,
                                other,
                                new Relation.Match.Nearest(match))
                        : new Relation.Join(kind, input, other, match));
    }
}
