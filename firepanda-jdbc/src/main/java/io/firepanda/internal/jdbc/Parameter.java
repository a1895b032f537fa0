package io.firepanda.internal.jdbc;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.values.FromJava;
import io.firepanda.internal.values.SqlDates;
import io.firepanda.internal.values.ToJava;
import io.firepanda.types.DataType;
import io.firepanda.types.Interval;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Time;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.Date;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A parameter's value. A {@code java.sql.Timestamp} or {@code Date} stands for two things, and only the statement knows which it
 * wants: the fields that are its value, or, where that is cast to TIMESTAMPTZ, an instant.
 */
record Parameter(Value value, @Nullable Instant instant) {
    /** The calendar gives the zone of {@code java.sql}'s dates and times, and is null for the JVM's. */
    static Parameter of(@Nullable Object object, @Nullable Calendar calendar) {
        if (object instanceof Date date) {
            Object local = SqlDates.local(date, calendar);
            Instant instant = local instanceof LocalDate day
                    ? SqlDates.instant(day.atStartOfDay(), calendar)
                    : SqlDates.instant(date);
            return new Parameter(FromJava.value(local), date instanceof Time ? null : instant);
        } else if (object instanceof JdbcTypes.ListValue list) {
            return new Parameter(list.value(), null);
        } else if (object instanceof JdbcTypes.StructValue struct) {
            return new Parameter(struct.value(), null);
        } else if (object instanceof Blob || object instanceof Clob) {
            return of(LargeObjects.content(object), null);
        } else if (object instanceof OffsetDateTime time) {
            return of(SqlDates.instant(time), null);
        }
        return new Parameter(FromJava.value(object), null);
    }

    /** What is to be cast to a type. */
    Value valueFor(DataType target) {
        return target.equals(DataType.TIMESTAMPTZ) ? zoned() : value;
    }

    /** The instant if there is one, and otherwise the value. */
    Value zoned() {
        return instant == null ? value : FromJava.value(instant);
    }

    /** How far the fields are ahead of UTC; null if there is no instant, or a cast in this zone gives it anyway. */
    @Nullable
    Interval offset(ZoneId zone) {
        if (instant == null) {
            return null;
        }
        LocalDateTime fields = (LocalDateTime) requireNonNull(ToJava.object(value, LocalDateTime.class));
        List<ZoneOffset> valid = zone.getRules().getValidOffsets(fields);
        if (valid.size() == 1 && fields.toInstant(valid.get(0)).equals(instant)) {
            return null;
        }
        long micros = FromJava.value(fields).asLong() - FromJava.value(instant).asLong();
        return new Interval(0, 0, micros);
    }
}
