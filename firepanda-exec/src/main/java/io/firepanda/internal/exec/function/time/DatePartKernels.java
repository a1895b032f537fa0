package io.firepanda.internal.exec.function.time;

import static io.firepanda.internal.core.time.Timestamps.MICROS_PER_DAY;
import static io.firepanda.internal.core.time.Timestamps.MICROS_PER_HOUR;
import static io.firepanda.internal.core.time.Timestamps.MICROS_PER_MINUTE;
import static io.firepanda.internal.core.time.Timestamps.MICROS_PER_SECOND;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.time.DatePart;
import io.firepanda.internal.core.time.Dates;
import io.firepanda.internal.core.time.TimeZones;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Compiled;
import io.firepanda.internal.exec.kernel.Elementwise;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.NarrowView;
import io.firepanda.internal.exec.kernel.NullTolerant;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.types.DataType.Kind;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongBinaryOperator;

/** Extracts fields. An infinite date has none, so each is NULL. */
final class DatePartKernels {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final long SECONDS_PER_DAY = 86_400;
    private static final double DAYS_PER_YEAR = 365.25;

    private DatePartKernels() {}

    static void register(KernelCatalog catalog) {
        for (DatePart part : DatePart.values()) {
            catalog.addScalar(
                    part.functionName(), call -> call.types().size() == 2 ? atTimeZone(call) : field(part, call));
        }
        catalog.addScalar("datepart", call -> call.result().kind() == Kind.STRUCT ? fields(call) : namedField(call));
    }

    private static ScalarKernel field(DatePart part, KernelCall call) {
        WallClock clock = WallClock.of(call, 0);
        ScalarKernel general = Row.kernel(row -> extract(part, clock, row.argument(0), row.out(), row.index()));
        if (clock.isPlainTimestamp() && call.result().isInteger() && !part.isZone()) {
            return ofTimestamp(part, general);
        } else if (part == DatePart.EPOCH && (clock.kind() == Kind.TIMESTAMP || clock.kind() == Kind.TIMESTAMPTZ)) {
            return clock.whereFinite(0, row -> row.setDouble((double) row.getLong(0) / MICROS_PER_SECOND));
        } else if (part == DatePart.EPOCH && clock.kind() == Kind.INTERVAL) {
            return NullTolerant.of((arguments, out, count) -> {
                double[] seconds = out.asDoubles().values();
                for (int row = 0; row < count; row++) {
                    seconds[row] = epoch(arguments[0].asInt128(), row);
                }
            });
        }
        return part == DatePart.YEAR && clock.kind() == Kind.DATE ? yearOfDate(general) : general;
    }

    /** Gives bounds too, so that grouping by year indexes an array. */
    private static ScalarKernel yearOfDate(ScalarKernel general) {
        NarrowView dates = new NarrowView();
        return NullTolerant.of((arguments, out, count) -> {
            dates.read(arguments[0], count);
            if (!Dates.isFinite(dates.min()) || !Dates.isFinite(dates.max())) {
                dates.measure(count);
            }
            if (!Dates.isFinite(dates.min()) || !Dates.isFinite(dates.max())) {
                general.apply(arguments, out, count);
                return;
            }
            long[] days = dates.values();
            long[] years = out.asLongs().values();
            for (int row = 0; row < count; row++) {
                years[row] = Dates.year(days[row]);
            }
            out.asLongs().setBounds(Dates.year(dates.min()), Dates.year(dates.max()));
        });
    }

    /** Where the bounds show that all are finite, no row needs a check or a zone. */
    private static ScalarKernel ofTimestamp(DatePart part, ScalarKernel general) {
        // The commonest parts are functions of their own, so that each gets its own loop.
        LongBinaryOperator extraction = switch (part) {
            case YEAR -> (micros, same) -> Dates.year(Math.floorDiv(micros, MICROS_PER_DAY));
            case MONTH -> (micros, same) -> Dates.month(Math.floorDiv(micros, MICROS_PER_DAY));
            case HOUR -> (micros, same) -> Math.floorMod(Math.floorDiv(micros, MICROS_PER_HOUR), 24L);
            case MINUTE -> (micros, same) -> Math.floorMod(Math.floorDiv(micros, MICROS_PER_MINUTE), 60L);
            case SECOND, MILLISECOND, MICROSECOND ->
                (micros, same) -> ofTime(part, Math.floorMod(micros, MICROS_PER_DAY));
            default -> (micros, same) -> ofDay(part, Math.floorDiv(micros, MICROS_PER_DAY));
        };
        return NullTolerant.of((arguments, out, count) -> {
            LongVector input = arguments[0].asLongs();
            if (!Timestamps.isFinite(input.min())
                    || !Timestamps.isFinite(input.max())
                    || input.min() == Long.MIN_VALUE) {
                general.apply(arguments, out, count);
                return;
            }
            long[] values = input.values();
            long[] results = out.asLongs().values();
            Elementwise.loopsOf(extraction).combine(values, values, extraction, results, count);
            switch (part) {
                case HOUR, MINUTE, SECOND, MILLISECOND, MICROSECOND ->
                    out.asLongs().setBounds(0, ofTime(part, MICROS_PER_DAY - 1));
                case YEAR ->
                    out.asLongs()
                            .setBounds(extraction.applyAsLong(input.min(), 0), extraction.applyAsLong(input.max(), 0));
                default -> {}
            }
        });
    }

    /** The unit in which the named part counts: that of the day of the week is the day. Only ISOYEAR has no length. */
    static Compiled<DatePart> unitInFirstArgument(KernelCall call) {
        return new Compiled<>(
                call,
                row -> {
                    DatePart part = DatePart.require(row.getString(0));
                    return switch (part) {
                        case DAYOFWEEK, ISODOW, DAYOFYEAR, JULIAN -> DatePart.DAY;
                        case YEARWEEK -> DatePart.WEEK;
                        case EPOCH -> DatePart.SECOND;
                        case ERA, TIMEZONE, TIMEZONE_HOUR, TIMEZONE_MINUTE ->
                            throw new DataException("'" + part.functionName() + "' is not a unit of time");
                        default -> part;
                    };
                },
                0);
    }

    private static ScalarKernel namedField(KernelCall call) {
        WallClock clock = WallClock.of(call, 1);
        Compiled<DatePart> part = new Compiled<>(call, row -> DatePart.require(row.getString(0)), 0);
        Consumer<Row> body = row -> extract(part.get(row), clock, row.argument(1), row.out(), row.index());
        return clock.kind() == Kind.INTERVAL ? Row.kernel(body) : clock.whereFinite(1, body);
    }

    private static ScalarKernel fields(KernelCall call) {
        WallClock clock = WallClock.of(call, 1);
        List<DatePart> parts = call.result().fields().stream()
                .map(field -> DatePart.require(field.name()))
                .toList();
        return Row.kernel(row -> {
            for (int index = 0; index < parts.size(); index++) {
                Vector field = row.out().asStruct().field(index);
                // Within a list of parts, and only there, a DATE has the offset of UTC.
                if (parts.get(index).isZone() && clock.kind() == Kind.DATE && clock.isFinite(row.getLong(1))) {
                    store(0, field, row.index());
                } else {
                    extract(parts.get(index), clock, row.argument(1), field, row.index());
                }
            }
        });
    }

    /** {@code timezone(zone, x)} is AT TIME ZONE: an instant to the zone's clock, or a clock reading to its instant. */
    private static ScalarKernel atTimeZone(KernelCall call) {
        Compiled<ZoneId> zone = new Compiled<>(call, row -> TimeZones.require(row.getString(0)), 0);
        return call.result().kind() == Kind.TIMESTAMP
                ? Row.kernel(row -> row.setLong(Timestamps.checked(TimeZones.toLocal(row.getLong(1), zone.get(row)))))
                : Row.kernel(
                        row -> row.setLong(Timestamps.checked(TimeZones.toInstant(row.getLong(1), zone.get(row)))));
    }

    private static void extract(DatePart part, WallClock clock, Vector input, Vector out, int row) {
        if (input instanceof Int128Vector intervals) {
            if (part == DatePart.EPOCH) {
                out.asDoubles().values()[row] = epoch(intervals, row);
            } else {
                store(ofInterval(part, intervals, row), out, row);
            }
            return;
        }
        long value = input.asLongs().values()[row];
        if (!clock.isFinite(value)) {
            out.setNull(row);
        } else if (part == DatePart.EPOCH) {
            out.asDoubles().values()[row] =
                    clock.kind() == Kind.DATE ? (double) (value * SECONDS_PER_DAY) : (double) value / MICROS_PER_SECOND;
        } else if (part == DatePart.JULIAN && clock.kind() != Kind.TIME) {
            out.asDoubles().values()[row] =
                    (double) clock.time(value) / MICROS_PER_DAY + (double) (clock.day(value) + JULIAN_DAY_OF_1970);
        } else {
            store(ofClock(part, clock, value), out, row);
        }
    }

    private static void store(long value, Vector out, int row) {
        if (out instanceof DoubleVector doubles) {
            doubles.values()[row] = (double) value;
        } else {
            out.asLongs().values()[row] = value;
        }
    }

    private static long ofClock(DatePart part, WallClock clock, long value) {
        return switch (part) {
            case HOUR, MINUTE, SECOND, MILLISECOND, MICROSECOND -> ofTime(part, clock.time(value));
            case TIMEZONE, TIMEZONE_HOUR, TIMEZONE_MINUTE -> {
                if (clock.kind() == Kind.DATE) {
                    throw noSuchPart(part, Kind.DATE);
                }
                int offset = TimeZones.offsetSeconds(value, clock.zone());
                yield part == DatePart.TIMEZONE
                        ? offset
                        : part == DatePart.TIMEZONE_HOUR ? offset / 3600 : offset / 60 % 60;
            }
            default -> {
                if (clock.kind() == Kind.TIME) {
                    throw noSuchPart(part, Kind.TIME);
                }
                yield ofDay(part, clock.day(value));
            }
        };
    }

    /** Milliseconds and microseconds include the seconds. */
    private static long ofTime(DatePart part, long micros) {
        return switch (part) {
            case HOUR -> micros / MICROS_PER_HOUR;
            case MINUTE -> micros % MICROS_PER_HOUR / MICROS_PER_MINUTE;
            case SECOND -> micros % MICROS_PER_MINUTE / MICROS_PER_SECOND;
            default -> micros % MICROS_PER_MINUTE / part.micros();
        };
    }

    private static long ofDay(DatePart part, long day) {
        return switch (part) {
            case YEAR -> Dates.year(day);
            case MONTH -> Dates.month(day);
            case DAY -> Dates.day(day);
            case QUARTER -> (Dates.month(day) + 2) / 3;
            case DECADE -> Dates.year(day) / 10;
            case CENTURY, MILLENNIUM -> {
                long year = Dates.year(day);
                int length = part.months() / Dates.MONTHS_PER_YEAR;
                yield year > 0 ? (year - 1) / length + 1 : year / length - 1;
            }
            case ERA -> Dates.year(day) > 0 ? 1 : 0;
            case WEEK -> Dates.isoWeek(day);
            case ISOYEAR -> Dates.isoYear(day);
            case YEARWEEK -> Dates.isoYear(day) * 100 + (Dates.isoYear(day) > 0 ? 1 : -1) * Dates.isoWeek(day);
            case ISODOW -> Dates.isoDayOfWeek(day);
            case DAYOFWEEK -> Dates.isoDayOfWeek(day) % Dates.DAYS_PER_WEEK;
            case DAYOFYEAR -> Dates.dayOfYear(day);
            default -> throw noSuchPart(part, Kind.DATE);
        };
    }

    private static long ofInterval(DatePart part, Int128Vector intervals, int row) {
        int months = intervals.months(row);
        return switch (part) {
            case MILLENNIUM, CENTURY, DECADE, YEAR -> months / part.months();
            case QUARTER -> months % Dates.MONTHS_PER_YEAR / 3 + 1;
            case MONTH -> months % Dates.MONTHS_PER_YEAR;
            case DAY -> intervals.days(row);
            case HOUR, MINUTE, SECOND, MILLISECOND, MICROSECOND -> ofTime(part, intervals.micros(row));
            default -> throw noSuchPart(part, Kind.INTERVAL);
        };
    }

    private static double epoch(Int128Vector intervals, int row) {
        int months = intervals.months(row);
        int years = months / Dates.MONTHS_PER_YEAR;
        double days = years * DAYS_PER_YEAR
                + months % Dates.MONTHS_PER_YEAR * Timestamps.DAYS_PER_MONTH
                + intervals.days(row);
        return days * SECONDS_PER_DAY + (double) intervals.micros(row) / MICROS_PER_SECOND;
    }

    static DataException noSuchPart(DatePart part, Kind kind) {
        return new DataException("The part '" + part.functionName() + "' does not apply to " + kind);
    }
}
