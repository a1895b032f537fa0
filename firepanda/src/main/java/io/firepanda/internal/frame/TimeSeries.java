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
import io.firepanda.internal.core.type.Family;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.internal.plan.function.SeriesFunctions;
import io.firepanda.internal.plan.unbound.Ordering;
import io.firepanda.internal.plan.unbound.Over;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.session.Session;
import io.firepanda.internal.values.FromJava;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Interval;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAmount;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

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

        if (!first.type().equals(last.type())) {
            throw new BindingException("A range cannot run from a " + first.type() + " to a " + last.type());
        }
        List<List<Unbound>> ends = Stream.of(first, last)
                .distinct()
                .map(time -> List.<Unbound>of(new Unbound.Literal(time)))
                .toList();
        Query both = Query.resolving(
                session, new Relation.Alias(new Relation.Values(ends), "ends", List.of("date")), Dependencies.NONE);
        Query range = new TimeSeries(both).upsample("date", step, List.of());
        return first.asLong() > last.asLong() ? new Verbs(range).slice(0, 0) : range;
    }

    /**
     * Needs no join with a grid. Each row unnests the points since the row before it, and keeps its values only at the point that is its own
     * time. The window's sort by partition and time is also the order of the result, which saves a second one.
     */
    public Query upsample(String timeColumn, TemporalAmount amount, List<String> by) {
        Field column = query.field(timeColumn);
        Interval step = positive(amount);
        List<String> groups = groups(by, column);
        Unbound time = cast(Unbound.name(column.name()), pointType(column, step));
        Over window = new Over(null, Lists.map(groups, Unbound::name), List.of(Ordering.ascending(time)), null);
        Unbound points =
                Unbound.call("unnest", over(Unbound.call(SeriesFunctions.TIME_GRID, time, literal(step)), window));
        Unbound.Name point = Unbound.name(query.freeName("__point"));
        List<Unbound> items = Lists.map(query.names(), name -> {
            if (name.equals(column.name())) {
                return as(point, name);
            }
            return groups.contains(name) ? Unbound.name(name) : as(when(equal(point, time), Unbound.name(name)), name);
        });
        return query.then(
                input -> Select.of(items, Select.of(List.of(Unbound.Star.ALL, as(points, point.last())), input)),
                Dependencies.NONE);
    }

    /** Each row tries its own bucket and as many before it as could reach it. */
    public Windowed windows(String timeColumn, TemporalAmount every, TemporalAmount length, List<String> by) {
        Field column = query.field(timeColumn);
        Interval step = inCalendarDays(positive(every));
        DataType type = pointType(column, step);
        Interval span = inCalendarDays(positive(length));
        double overlap = step.equals(span) ? 1 : Math.floor(longest(span) / shortest(step)) + 1;
        if (overlap > MAX_OVERLAP) {
            throw new LimitExceededException("A row cannot be in more than " + MAX_OVERLAP + " windows");
        }
        Unbound time = cast(Unbound.name(column.name()), type);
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
                                    List.of(Unbound.Star.ALL, as(cast(earlier, type), start.last())), repeated))
                            .withWhere(holds);
                },
                Dependencies.NONE);
        return new Windowed(
                rows, Lists.concat(Lists.map(groups(by, column), Unbound::name), List.of(as(start, column.name()))));
    }

    /** A {@code Duration} or a {@code Period} as an interval, which must be above zero. */
    public static Interval positive(TemporalAmount amount) {
        Interval span = (Interval) requireNonNull(FromJava.value(amount).payload());
        if (!SeriesFunctions.isPositive(span)) {
            throw new BindingException("A window or a step needs a length above zero, not " + amount);
        }
        return span;
    }

    /** DATE, TIMESTAMP or TIMESTAMPTZ. */
    private static DataType pointType(Field time, Interval step) {
        DataType type = time.type();
        if (type.equals(DataType.DATE)) {
            return step.micros() % Timestamps.MICROS_PER_DAY == 0 ? type : DataType.TIMESTAMP;
        } else if (type.equals(DataType.TIMESTAMP) || TypeDescriptor.of(type).family() == Family.RESCALED_TIMESTAMP) {
            return DataType.TIMESTAMP;
        } else if (type.equals(DataType.TIMESTAMPTZ)) {
            return type;
        }
        throw new BindingException(
                "The column " + Identifiers.quote(time.name()) + " must be a date or a timestamp, not " + type);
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
