package io.firepanda.internal.chart;

import io.firepanda.types.DataType;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Dates and times as seconds since 1970, with ticks where the zone's calendar and clock are round. */
record TimeAxis(double min, double max, DataType type, ZoneId zone) implements Axis {
    private static final List<Step> STEPS = Stream.of(
                    steps(ChronoField.MILLI_OF_SECOND, "HH:mm:ss.SSS", 1, 2, 5, 10, 20, 50, 100, 200, 500),
                    steps(ChronoField.SECOND_OF_MINUTE, "HH:mm:ss", 1, 2, 5, 10, 15, 30),
                    steps(ChronoField.MINUTE_OF_HOUR, "HH:mm", 1, 2, 5, 10, 15, 30),
                    steps(ChronoField.HOUR_OF_DAY, "HH:mm", 1, 2, 3, 6, 12),
                    steps(ChronoField.EPOCH_DAY, "d MMM", 1, 2, 7, 14),
                    steps(ChronoField.MONTH_OF_YEAR, "MMM uuuu", 1, 2, 3, 6),
                    steps(
                            ChronoField.YEAR,
                            "uuuu",
                            1,
                            2,
                            5,
                            10,
                            20,
                            50,
                            100,
                            200,
                            500,
                            1_000,
                            10_000,
                            100_000,
                            1_000_000,
                            10_000_000))
            .flatMap(List::stream)
            .toList();

    private record Step(ChronoField field, int size, String pattern) {
        double seconds() {
            return size * (field.getBaseUnit().getDuration().toMillis() / 1e3);
        }

        /** The last round time that is not later. Weeks start on Monday, and the fifth of January 1970 was one. */
        LocalDateTime floor(LocalDateTime time) {
            LocalDateTime start = switch (field) {
                case YEAR -> time.toLocalDate().withDayOfYear(1).atStartOfDay();
                case MONTH_OF_YEAR -> time.toLocalDate().withDayOfMonth(1).atStartOfDay();
                default -> time.truncatedTo(field.getBaseUnit());
            };
            int origin = field == ChronoField.MONTH_OF_YEAR ? 1 : field == ChronoField.EPOCH_DAY ? 4 : 0;
            return start.minus(Math.floorMod(start.getLong(field) - origin, size), field.getBaseUnit());
        }
    }

    static TimeAxis between(double min, double max, DataType type, ZoneId zone) {
        double least = type.equals(DataType.DATE) ? Duration.ofDays(1).toSeconds() : 0.002;
        double margin = max - min < least ? least : 0;
        return new TimeAxis(min - margin, max + margin, type, zone);
    }

    @Override
    public List<Tick> ticks(int most) {
        Step step = STEPS.stream()
                .filter(candidate -> candidate.field.isDateBased() || !type.equals(DataType.DATE))
                .filter(candidate -> candidate.seconds() * most >= max - min)
                .findFirst()
                .orElse(STEPS.get(STEPS.size() - 1));
        List<Tick> ticks = new ArrayList<>();
        LocalDateTime previous = null;
        LocalDateTime first = step.floor(LocalDateTime.ofInstant(Instant.ofEpochMilli((long) (min * 1e3)), zone));
        for (LocalDateTime time = first; seconds(time) <= max; time = time.plus(step.size, step.field.getBaseUnit())) {
            // A time that the clock skips has no tick, but a day always has.
            if (seconds(time) >= min
                    && (step.field.isDateBased()
                            || !zone.getRules().getValidOffsets(time).isEmpty())) {
                ticks.add(new Tick(
                        seconds(time),
                        DateTimeFormatter.ofPattern(pattern(step, time, previous), Locale.ENGLISH)
                                .format(time)));
                previous = time;
            }
        }
        return ticks;
    }

    @Override
    public Axis padded() {
        return new TimeAxis(min - PADDING * (max - min), max + PADDING * (max - min), type, zone);
    }

    /** The first tick of each day, or of each year, says which it is. */
    private String pattern(Step step, LocalDateTime time, @Nullable LocalDateTime previous) {
        boolean isNewYear = previous == null || previous.getYear() != time.getYear();
        if (step.field == ChronoField.EPOCH_DAY) {
            return step.pattern + (isNewYear ? " uuuu" : "");
        }
        boolean isNewDay = previous == null || !previous.toLocalDate().equals(time.toLocalDate());
        return step.field.isTimeBased() && isNewDay && !type.equals(DataType.TIME)
                ? (isNewYear ? "d MMM uuuu " : "d MMM ") + step.pattern
                : step.pattern;
    }

    private double seconds(LocalDateTime time) {
        return time.atZone(zone).toInstant().toEpochMilli() / 1e3;
    }

    private static List<Step> steps(ChronoField field, String pattern, int... sizes) {
        return IntStream.of(sizes)
                .mapToObj(size -> new Step(field, size, pattern))
                .toList();
    }
}
