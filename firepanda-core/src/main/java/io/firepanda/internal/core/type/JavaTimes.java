package io.firepanda.internal.core.type;

import io.firepanda.internal.core.time.Dates;
import io.firepanda.internal.core.time.Timestamps;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.concurrent.TimeUnit;

/** Days and microseconds to {@code java.time} and back. The infinities are the MIN and MAX of their classes. */
public final class JavaTimes {
    private static final long NANOS_PER_MICRO = 1000;

    private JavaTimes() {}

    static LocalDate date(long days) {
        return Dates.isFinite(days) ? LocalDate.ofEpochDay(days) : days > 0 ? LocalDate.MAX : LocalDate.MIN;
    }

    static long days(LocalDate date) {
        return date.equals(LocalDate.MAX) || date.equals(LocalDate.MIN)
                ? Long.signum(date.toEpochDay()) * Dates.INFINITY
                : Math.toIntExact(date.toEpochDay());
    }

    /** Java has no 24:00, so that is the last instant before it. */
    static LocalTime time(long micros) {
        return micros == Timestamps.MICROS_PER_DAY ? LocalTime.MAX : LocalTime.ofNanoOfDay(micros * NANOS_PER_MICRO);
    }

    static LocalDateTime timestamp(long micros) {
        return Timestamps.isFinite(micros)
                ? LocalDateTime.ofInstant(instant(micros), ZoneOffset.UTC)
                : micros > 0 ? LocalDateTime.MAX : LocalDateTime.MIN;
    }

    static Instant instant(long micros) {
        if (!Timestamps.isFinite(micros)) {
            return micros > 0 ? Instant.MAX : Instant.MIN;
        }
        return Instant.ofEpochSecond(
                Math.floorDiv(micros, Timestamps.MICROS_PER_SECOND),
                Math.floorMod(micros, Timestamps.MICROS_PER_SECOND) * NANOS_PER_MICRO);
    }

    static long micros(LocalTime time) {
        return micros(time.toSecondOfDay(), time.getNano());
    }

    static long micros(LocalDateTime local) {
        long seconds = local.toEpochSecond(ZoneOffset.UTC);
        return local.equals(LocalDateTime.MAX) || local.equals(LocalDateTime.MIN)
                ? Long.signum(seconds) * Timestamps.INFINITY
                : micros(seconds, local.getNano());
    }

    static long micros(Instant instant) {
        long seconds = instant.getEpochSecond();
        return instant.equals(Instant.MAX) || instant.equals(Instant.MIN)
                ? Long.signum(seconds) * Timestamps.INFINITY
                : micros(seconds, instant.getNano());
    }

    /** Digits finer than a microsecond are cut off, as by {@code truncatedTo(ChronoUnit.MICROS)}. */
    public static long micros(long seconds, int nanos) {
        return Math.addExact(Math.multiplyExact(seconds, Timestamps.MICROS_PER_SECOND), nanos / NANOS_PER_MICRO);
    }

    static LocalDateTime timestamp(long count, TimeUnit unit) {
        long perSecond = unit.convert(1, TimeUnit.SECONDS);
        return !Timestamps.isFinite(count)
                ? timestamp(count)
                : LocalDateTime.ofEpochSecond(
                        Math.floorDiv(count, perSecond),
                        (int) unit.toNanos(Math.floorMod(count, perSecond)),
                        ZoneOffset.UTC);
    }

    /** Digits finer than the unit are cut off. */
    static long count(LocalDateTime local, TimeUnit unit) {
        if (local.equals(LocalDateTime.MAX) || local.equals(LocalDateTime.MIN)) {
            return micros(local);
        }
        long whole = unit == TimeUnit.NANOSECONDS
                ? Math.multiplyExact(micros(local), NANOS_PER_MICRO)
                : Math.floorDiv(micros(local), unit.toMicros(1));
        return Math.addExact(whole, unit == TimeUnit.NANOSECONDS ? local.getNano() % NANOS_PER_MICRO : 0);
    }
}
