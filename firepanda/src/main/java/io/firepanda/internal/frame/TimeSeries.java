package io.firepanda.internal.frame;

import static io.firepanda.internal.frame.Syntax.as;
import static io.firepanda.internal.frame.Syntax.bigint;
import static io.firepanda.internal.frame.Syntax.cast;
import static io.firepanda.internal.frame.Syntax.equal;
import static io.firepanda.internal.frame.Syntax.literal;
import static io.firepanda.internal.frame.Syntax.over;
import static io.firepanda.internal.frame.Syntax.when;
import static java.util.Objects.requireNonNull;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.internal.plan.unbound.Ordering;
import io.firepanda.internal.plan.unbound.Over;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.session.Session;
import io.firepanda.internal.values.FromJava;
import io.firepanda.types.Field;
import io.firepanda.types.Interval;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAmount;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The verbs that lay a grid of times over a frame. */
public record TimeSeries(Query query) {
    /** The most windows that one row may be in. */
    private static final int MAX_OVERLAP = 100_000;

    private static final int SHORTEST_MONTH_DAYS = 28;
    private static final int LONGEST_MONTH_DAYS = 31;

    /** What a span of days or months may gain when the clocks change. */
    private static final long CLOCK_CHANGE_MICROS = TimeUnit.HOURS.toMicros(2);

    /** A frame's rows, each once for every window that it is in, and the keys to group them by. */
    public record Windowed(Query rows, List<Unbound> keys) {}

    /** The times from {@code start} up to and with {@code end}, in a column named {@code date}. */
    public static Query dateRange(Session session, Temporal start, Temporal end, TemporalAmount step) {
        Value first = FromJava.value(start);
        Value last = FromJava.value(end);
        TimeGrid grid = TimeGrid.of(first.type(), step, "The start of a range");
        if (!first.type().equals(last.type())) {
            throw new BindingException("A range cannot run from a " + first.type() + " to a " + last.type());
        }
        Unbound origin = cast(new Unbound.Literal(first), grid.type());
        Unbound lastIndex = first.asLong() > last.asLong()
                ? bigint(-1)
                : grid.floor(origin, cast(new Unbound.Literal(last), grid.type()));
        Relation indexes = new Relation.TableCall("generate_series", List.of(bigint(0), lastIndex), false);
        return Query.resolving(
                session,
                Select.of(List.of(as(grid.at(origin, Unbound.name("generate_series")), "date")), indexes),
                Dependencies.NONE);
    }

    /**
     * Needs no join with a grid. In sorted order, each row unnests the indexes of the points since the row before it, and keeps its values
     * only at a point that is its own time.
     */
    public Query upsample(String timeColumn, TemporalAmount step, List<String> by) {
        Field column = query.field(timeColumn);
        TimeGrid grid = TimeGrid.of(column.type(), step, "The column " + Identifiers.quote(column.name()));
        List<String> groups = groups(by, column);
        Unbound time = cast(Unbound.name(column.name()), grid.type());
        Unbound.Name origin = Unbound.name(query.freeName("__origin"));
        Unbound.Name previous = Unbound.name(query.freeName("__previous"));
        Unbound.Name own = Unbound.name(query.freeName("__own"));
        Unbound.Name index = Unbound.name(query.freeName("__index"));

        List<Unbound> keys = Lists.map(groups, Unbound::name);
        List<Ordering> order = Lists.map(Lists.concat(keys, List.of(time)), Ordering::ascending);
        Over window = keys.isEmpty() ? Over.ALL_ROWS : new Over(null, keys, List.of(Ordering.ascending(time)), null);
        List<Unbound> neighbours = List.of(
                Unbound.Star.ALL,
                as(over(Unbound.call("first_value", time), window), origin.last()),
                as(over(Unbound.call("lag", time), window), previous.last()));

        Unbound last = grid.floor(origin, time);
        Unbound ownIndex = when(equal(grid.at(origin, last), time), last);
        // least() skips NULLs. The row's own index is the lesser where it repeats the time before it.
        Unbound first = Unbound.call("least", Unbound.call("+", grid.floor(origin, previous), bigint(1)), ownIndex);
        List<Unbound> points = List.of(
                Unbound.Star.ALL,
                as(ownIndex, own.last()),
                as(Unbound.call("unnest", Unbound.call("generate_series", first, last)), index.last()));

        List<Unbound> items = Lists.map(query.names(), name -> {
            if (name.equals(column.name())) {
                return as(grid.at(origin, index), name);
            }
            return groups.contains(name) ? Unbound.name(name) : as(when(equal(index, own), Unbound.name(name)), name);
        });
        return query.then(
                input -> {
                    Select timed = Select.all(input).withWhere(Unbound.call("isfinite", time));
                    // A window without an order keeps its input's, while one with partitions must be sorted afterwards.
                    Select sorted = keys.isEmpty()
                            ? Select.of(neighbours, timed.withOrder(order))
                            : Select.of(neighbours, timed).withOrder(order);
                    return Select.of(items, Select.of(points, sorted));
                },
                Dependencies.NONE);
    }

    /** Each row tries its own bucket and as many before it as could reach it. */
    public Windowed windows(String timeColumn, TemporalAmount every, TemporalAmount length, List<String> by) {
        Field column = query.field(timeColumn);
        TimeGrid grid = TimeGrid.of(column.type(), every, "The column " + Identifiers.quote(column.name()));
        Interval step = inCalendarDays(grid.step());
        Interval span = inCalendarDays(positive(length));
        double overlap = step.equals(span) ? 1 : Math.floor(longest(span) / shortest(step)) + 1;
        if (overlap > MAX_OVERLAP) {
            throw new LimitExceededException("A row cannot be in more than " + MAX_OVERLAP + " windows");
        }
        Unbound time = cast(Unbound.name(column.name()), grid.type());
        Unbound.Name back = Unbound.name(query.freeName("__back"));
        Unbound.Name start = Unbound.name(query.freeName("__start"));
        Unbound bucket = new Unbound.LocalBucket(literal(step), time);
        // Where the clocks skip midnight, whole days before a bucket's start are an hour into an earlier bucket.
        Unbound earlier = new Unbound.LocalBucket(
                literal(step), Unbound.call("-", bucket, Unbound.call("*", literal(step), back)));
        Unbound steps = as(Unbound.call("unnest", Unbound.call("range", bigint((long) overlap))), back.last());
        Unbound holds = new Unbound.Compare(CompareOp.LESS, time, Unbound.call("+", start, literal(span)));
        Query rows = query.then(
                input -> {
                    Select timed = Select.all(input).withWhere(Unbound.call("isfinite", time));
                    if (step.equals(span)) {
                        return Select.of(List.of(Unbound.Star.ALL, as(bucket, start.last())), timed);
                    }
                    Relation repeated = Select.of(List.of(Unbound.Star.ALL, steps), timed);
                    return Select.all(Select.of(
                                    List.of(Unbound.Star.ALL, as(cast(earlier, grid.type()), start.last())), repeated))
                            .withWhere(holds);
                },
                Dependencies.NONE);
        return new Windowed(
                rows, Lists.concat(Lists.map(groups(by, column), Unbound::name), List.of(as(start, column.name()))));
    }

    /** A {@code Duration} or a {@code Period} as an interval, which must be above zero. */
    public static Interval positive(TemporalAmount amount) {
        Interval span = (Interval) requireNonNull(FromJava.value(amount).payload());
        if (span.months() < 0 || span.days() < 0 || span.micros() < 0 || span.equals(new Interval(0, 0, 0))) {
            throw new BindingException("A window or a step needs a length above zero, not " + amount);
        }
        return span;
    }

    private List<String> groups(List<String> by, Field time) {
        List<String> names =
                by.stream().map(name -> query.field(name).name()).distinct().toList();
        if (names.contains(time.name())) {
            throw new BindingException(
                    "The column " + Identifiers.quote(time.name()) + " cannot be both the time and a group's key");
        }
        return names;
    }

    /** Buckets take whole days as the calendar's, so windows must too. */
    private static Interval inCalendarDays(Interval span) {
        return span.micros() == 0 || span.micros() % Timestamps.MICROS_PER_DAY != 0
                ? span
                : new Interval(0, (int) (span.micros() / Timestamps.MICROS_PER_DAY), 0);
    }

    /** In microseconds, as {@link #shortest} is. */
    private static double longest(Interval span) {
        double days = (double) span.months() * LONGEST_MONTH_DAYS + span.days();
        return span.micros() + days * Timestamps.MICROS_PER_DAY + (days == 0 ? 0 : CLOCK_CHANGE_MICROS);
    }

    private static double shortest(Interval step) {
        return step.micros() + ((double) step.months() * SHORTEST_MONTH_DAYS + step.days()) * Timestamps.MICROS_PER_DAY;
    }
}
