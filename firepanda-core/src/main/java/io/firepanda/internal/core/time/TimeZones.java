package io.firepanda.internal.core.time;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.name.Identifiers;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Conversions between instants and the wall clock of a zone. Infinities pass through; failures are {@link Timestamps#INVALID}. */
public final class TimeZones {
    private TimeZones() {}

    /** Read only when a zone is first named, as loading the database takes time. */
    private static final class Names {
        static final Map<String, String> BY_FOLDED_NAME = new HashMap<>();

        static {
            ZoneId.SHORT_IDS.forEach((name, id) -> BY_FOLDED_NAME.put(Identifiers.fold(name), id));
            ZoneId.getAvailableZoneIds().forEach(id -> BY_FOLDED_NAME.put(Identifiers.fold(id), id));
        }
    }

    /** The zone of this name, in any letter case, or of an offset such as {@code UTC+2}. */
    public static @Nullable ZoneId find(String name) {
        if (name.equalsIgnoreCase("UTC")) {
            return ZoneOffset.UTC;
        }
        if (name.matches("(?i)(UTC|GMT)[+-](\\d|(0\\d|1[0-7])(:?[0-5]\\d)?)")) {
            return ZoneOffset.of(name.substring("UTC".length()));
        }
        String id = Names.BY_FOLDED_NAME.get(Identifiers.fold(name));
        return id == null ? null : ZoneId.of(id);
    }

    public static ZoneId require(String name) {
        ZoneId zone = find(name);
        if (zone == null) {
            throw new DataException("Unknown time zone '" + name + "'");
        }
        return zone;
    }

    /** Whether a zone is UTC at all times, under whatever name. */
    public static boolean isUtc(ZoneId zone) {
        return zone.normalized().equals(ZoneOffset.UTC);
    }

    public static int offsetSeconds(long instant, ZoneId zone) {
        if (zone instanceof ZoneOffset fixed) {
            return fixed.getTotalSeconds();
        }
        long seconds = Math.floorDiv(instant, Timestamps.MICROS_PER_SECOND);
        return zone.getRules().getOffset(Instant.ofEpochSecond(seconds)).getTotalSeconds();
    }

    public static long toLocal(long instant, ZoneId zone) {
        return Timestamps.isFinite(instant)
                ? Timestamps.shift(instant, offsetSeconds(instant, zone) * Timestamps.MICROS_PER_SECOND)
                : instant;
    }

    /** A time that the clock skips or repeats is read as the later of its two instants. */
    public static long toInstant(long local, ZoneId zone) {
        if (!Timestamps.isFinite(local)) {
            return local;
        }
        if (zone instanceof ZoneOffset fixed) {
            return Timestamps.shift(local, -fixed.getTotalSeconds() * Timestamps.MICROS_PER_SECOND);
        }
        long seconds = Math.floorDiv(local, Timestamps.MICROS_PER_SECOND);
        long instant = LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC)
                .atZone(zone)
                .withLaterOffsetAtOverlap()
                .toEpochSecond();
        return Timestamps.shift(local, (instant - seconds) * Timestamps.MICROS_PER_SECOND);
    }

    /** As {@link #plus}, but an interval with a negative part has its time applied first, as TIMESTAMPTZ does. */
    public static long plusReversibly(long instant, long months, long days, long micros, ZoneId zone) {
        return (months | days | micros) >= 0
                ? plus(instant, months, days, micros, zone)
                : plus(plus(instant, 0, 0, micros, zone), months, days, 0, zone);
    }

    /** Adds months and days on the zone's calendar, and then microseconds as elapsed time. */
    public static long plus(long instant, long months, long days, long micros, ZoneId zone) {
        if (zone.equals(ZoneOffset.UTC) || (months | days) == 0) {
            return Timestamps.plus(instant, months, days, micros);
        }
        long local = Timestamps.plus(toLocal(instant, zone), months, days, 0);
        return Timestamps.checked(Timestamps.plus(toInstant(local, zone), 0, 0, micros));
    }
}
