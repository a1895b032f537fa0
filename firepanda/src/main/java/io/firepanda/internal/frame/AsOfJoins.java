package io.firepanda.internal.frame;

import static io.firepanda.internal.frame.Syntax.atMost;
import static io.firepanda.internal.frame.Syntax.bigint;
import static io.firepanda.internal.frame.Syntax.cast;
import static io.firepanda.internal.frame.Syntax.equal;
import static io.firepanda.internal.frame.Syntax.isNotNull;
import static io.firepanda.internal.frame.Syntax.literal;
import static io.firepanda.internal.frame.Syntax.when;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.internal.plan.unbound.Ordering;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.types.DataType;
import io.firepanda.types.Interval;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * As-of joins with a direction or a tolerance. They are one left as-of join for each way that they look, and then a choice between the
 * candidates. The tolerance is no part of the join's condition, where a row that fails it would go on to try every farther one.
 *
 * @param leftKeys the columns that must be equal, and last the time
 * @param merged the right columns that do not come out
 */
public record AsOfJoins(Joins sides, List<String> leftKeys, List<String> rightKeys, List<String> merged) {
    /** One way to look, and the name under which its join offers the right columns. */
    private enum Way {
        BACKWARD,
        FORWARD
    }

    public Query join(boolean backward, boolean forward, @Nullable Value tolerance) {
        if (!sides.isNearest()) {
            throw new BindingException("Only an as-of join has a direction and a tolerance");
        }
        leftKeys.forEach(sides.left()::requireColumn);
        rightKeys.forEach(sides.right()::requireColumn);
        List<Way> ways = Stream.of(Way.values())
                .filter(way -> way == Way.BACKWARD ? backward : forward)
                .toList();
        List<Unbound> takes = new ArrayList<>(Lists.map(ways, way -> isWithin(way, tolerance)));
        Unbound matches = new Unbound.Or(List.copyOf(takes));
        if (ways.size() > 1) {
            Unbound forwardIsBetter = new Unbound.And(List.of(
                    takes.get(1), new Unbound.Compare(CompareOp.LESS, distance(Way.FORWARD), distance(Way.BACKWARD))));
            takes.set(0, when(forwardIsBetter, literal(false), takes.get(0)));
        }
        Query left = sides.left();
        List<Unbound> items = sides.items(left.tag(), List.of(), merged, name -> chosen(name, ways, takes));
        String row = left.freeName("__left");
        return left.then(
                input -> {
                    Relation rows = sides.keepsOrder() ? left.numbered(input, row) : input;
                    for (Way way : ways) {
                        rows = new Relation.Join(
                                JoinKind.LEFT,
                                rows,
                                new Relation.Alias(sides.right().relation(), way.name(), List.of()),
                                match(way));
                    }
                    return Select.of(items, rows)
                            .withWhere(sides.kind().padsRight() ? null : matches)
                            .withOrder(
                                    sides.keepsOrder()
                                            ? List.of(Ordering.ascending(Unbound.name(left.tag(), row)))
                                            : List.of());
                },
                sides.right().dependencies());
    }

    private static Unbound chosen(String column, List<Way> ways, List<Unbound> takes) {
        List<Unbound> arms = new ArrayList<>();
        for (int index = 0; index < ways.size(); index++) {
            arms.add(takes.get(index));
            arms.add(Unbound.name(ways.get(index).name(), column));
        }
        arms.add(Syntax.NULL);
        return new Unbound.Case(arms);
    }

    private Relation.Match match(Way way) {
        List<Unbound> terms = new ArrayList<>();
        for (int key = 0; key < leftKeys.size() - 1; key++) {
            terms.add(equal(
                    Unbound.name(sides.left().tag(), leftKeys.get(key)), Unbound.name(way.name(), rightKeys.get(key))));
        }
        terms.add(atMost(earlier(way), later(way)));
        return new Relation.Match.Nearest(new Relation.Match.On(new Unbound.And(terms)));
    }

    private Unbound isWithin(Way way, @Nullable Value tolerance) {
        if (tolerance == null) {
            return isNotNull(rightTime(way));
        }
        DataType type = leftType();
        if (type.isNumeric() && tolerance.type().isNumeric()) {
            return atMost(distance(way), new Unbound.Literal(tolerance));
        }
        if (type.isNumeric() || !(tolerance.payload() instanceof Interval span)) {
            throw new BindingException("An as-of join on " + type + " cannot have a tolerance of " + tolerance.type()
                    + ": times take a Duration or a Period, and numbers a number");
        }
        if (span.months() == 0 && span.days() == 0) {
            return atMost(distance(way), bigint(span.micros()));
        }
        return way == Way.BACKWARD
                ? atMost(Unbound.call("-", leftTime(), literal(span)), rightTime(way))
                : atMost(rightTime(way), Unbound.call("+", leftTime(), literal(span)));
    }

    /** For times it is in microseconds, since their difference as an interval would count a day of 23 hours as a whole one. */
    private Unbound distance(Way way) {
        if (leftType().isNumeric()) {
            // Adding a BIGINT zero widens narrow integers, whose difference could overflow.
            return Unbound.call("-", Unbound.call("+", later(way), cast(bigint(0), DataType.BIGINT)), earlier(way));
        }
        return Unbound.call("-", micros(later(way)), micros(earlier(way)));
    }

    /** Beside a TIMESTAMPTZ, a date or a timestamp is in the instance's zone, as it is in the comparison. */
    private Unbound micros(Unbound time) {
        boolean isZoned = leftType().equals(DataType.TIMESTAMPTZ)
                || sides.right().field(last(rightKeys)).type().equals(DataType.TIMESTAMPTZ);
        return Unbound.call("epoch_us", isZoned ? cast(time, DataType.TIMESTAMPTZ) : time);
    }

    private DataType leftType() {
        return sides.left().field(last(leftKeys)).type();
    }

    private Unbound earlier(Way way) {
        return way == Way.BACKWARD ? rightTime(way) : leftTime();
    }

    private Unbound later(Way way) {
        return way == Way.BACKWARD ? leftTime() : rightTime(way);
    }

    private Unbound leftTime() {
        return Unbound.name(sides.left().tag(), last(leftKeys));
    }

    private Unbound rightTime(Way way) {
        return Unbound.name(way.name(), last(rightKeys));
    }

    private static String last(List<String> keys) {
        return keys.get(keys.size() - 1);
    }
}
