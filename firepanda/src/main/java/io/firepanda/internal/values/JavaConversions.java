package io.firepanda.internal.values;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Lists;
import io.firepanda.types.DataType;
import java.net.URI;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.Currency;
import java.util.Date;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The classes that stand for no type themselves, and are stored as objects of a class that does: a program's own, and a few of the
 * JDK's. It is immutable.
 */
public final class JavaConversions {
    /** What applies where no instance is known, as in a literal. A subclass comes before its superclass. */
    public static final JavaConversions BUILT_IN = new JavaConversions(List.of(
            Conversion.of(URI.class, String.class, URI::toString, URI::create),
            Conversion.of(Currency.class, String.class, Currency::getCurrencyCode, Currency::getInstance),
            new Conversion(
                    YearMonth.class,
                    LocalDate.class,
                    month -> ((YearMonth) month).atDay(1),
                    Object.class,
                    JavaConversions::month),
            sqlDate(java.sql.Date.class, LocalDate.class, instant -> new java.sql.Date(exactMillis(instant))),
            sqlDate(Time.class, LocalTime.class, instant -> new Time(exactMillis(instant))),
            sqlDate(Timestamp.class, LocalDateTime.class, JavaConversions::timestamp),
            new Conversion(
                    Date.class,
                    Instant.class,
                    date -> SqlDates.instant((Date) date),
                    Object.class,
                    value -> new Date(exactMillis(instant(value, Date.class))))));

    /**
     * Both directions for one class.
     *
     * @param readAs the class of what {@code fromStored} takes, which may be wider than {@code stored}
     */
    record Conversion(
            Class<?> type,
            Class<?> stored,
            Function<Object, ? extends @Nullable Object> toStored,
            Class<?> readAs,
            Function<Object, ? extends @Nullable Object> fromStored) {
        static <T, S> Conversion of(
                Class<T> type,
                Class<S> stored,
                Function<? super T, ? extends @Nullable S> toStored,
                Function<? super S, ? extends @Nullable T> fromStored) {
            @SuppressWarnings("unchecked")
            Class<S> boxed = (Class<S>) ToJava.boxed(stored);
            return new Conversion(
                    type,
                    boxed,
                    object -> toStored.apply(type.cast(object)),
                    boxed,
                    value -> fromStored.apply(boxed.cast(value)));
        }

        @Nullable
        Object store(Object object) {
            try {
                return toStored.apply(object);
            } catch (RuntimeException e) {
                throw new DataException(
                        "The " + type.getSimpleName() + " " + object + " cannot be stored: " + reason(e), e);
            }
        }

        @Nullable
        Object restore(Object value) {
            try {
                return fromStored.apply(value);
            } catch (RuntimeException e) {
                throw new DataException(
                        "The value '" + value + "' cannot be read as " + type.getSimpleName() + ": " + reason(e), e);
            }
        }

        private static String reason(RuntimeException error) {
            return Objects.requireNonNullElse(
                    error.getMessage(), error.getClass().getSimpleName());
        }
    }

    private final List<Conversion> conversions;
    private final ClassValue<DataType> composites = new ClassValue<>() {
        @Override
        protected DataType computeValue(Class<?> type) {
            return DeclaredTypes.of(type, List.of(), JavaConversions.this);
        }
    };

    private JavaConversions(List<Conversion> conversions) {
        this.conversions = conversions;
    }

    /** These and one more, which goes before any other for its class. */
    public <T, S> JavaConversions with(
            Class<T> type,
            Class<S> stored,
            Function<? super T, ? extends @Nullable S> toStored,
            Function<? super S, ? extends @Nullable T> fromStored) {
        if (DeclaredTypes.coversBuiltIn(type)) {
            throw new BindingException(
                    "The class " + type.getName() + " has a type already, and cannot be given a conversion");
        }
        JavaConversions more = new JavaConversions(Lists.concat(
                List.of(Conversion.of(type, stored, requireNonNull(toStored), requireNonNull(fromStored))),
                conversions));
        Set<Conversion> chain = new HashSet<>();
        for (Conversion next = more.forWriting(type); next != null; next = more.forWriting(next.stored())) {
            if (!chain.add(next)) {
                throw new BindingException("The conversion of " + type.getName() + " leads back to itself");
            }
        }
        return more;
    }

    /** The conversion that makes objects of this very class. */
    @Nullable
    Conversion forReading(Class<?> type) {
        for (Conversion conversion : conversions) {
            if (conversion.type() == type) {
                return conversion;
            }
        }
        return null;
    }

    /** The conversion of this class, or else of one that it extends. */
    @Nullable
    Conversion forWriting(Class<?> type) {
        Conversion inherited = null;
        for (Conversion conversion : conversions) {
            if (conversion.type() == type) {
                return conversion;
            } else if (inherited == null && conversion.type().isAssignableFrom(type)) {
                inherited = conversion;
            }
        }
        return inherited;
    }

    /** Reads a property. Its declared class picks the conversion, since a {@code Date} may hold a {@code Timestamp}. */
    Function<Object, @Nullable Object> reader(Shape.Property property) {
        Conversion conversion = forWriting(DeclaredTypes.classOf(property.type()));
        return owner -> {
            Object value = property.read(owner);
            return conversion == null || value == null ? value : conversion.store(value);
        };
    }

    /** The type of a record or a bean, which depends on these conversions, and so is kept with them. */
    DataType typeOfComposite(Class<?> type) {
        return composites.get(type);
    }

    private static Conversion sqlDate(Class<? extends Date> type, Class<?> stored, Function<Instant, Date> make) {
        return new Conversion(
                type,
                stored,
                date -> SqlDates.local((Date) date, null),
                Object.class,
                value -> make.apply(instant(value, type)));
    }

    /** As in JDBC, a value without a zone is in the JVM's. One that has more than the class shows is refused. */
    private static Instant instant(Object value, Class<?> wanted) {
        if (wanted == Time.class) {
            if (value instanceof LocalTime time) {
                return SqlDates.instant(time.atDate(LocalDate.EPOCH), null);
            }
        } else if (value instanceof LocalDate day) {
            return SqlDates.instant(day.atStartOfDay(), null);
        } else if (value instanceof LocalDateTime time
                && (wanted != java.sql.Date.class || time.toLocalTime().equals(LocalTime.MIDNIGHT))) {
            return SqlDates.instant(time, null);
        } else if (value instanceof Instant instant && wanted != java.sql.Date.class) {
            return instant;
        }
        throw new DateTimeException(
                "the class does not hold this " + value.getClass().getSimpleName() + " exactly");
    }

    private static long exactMillis(Instant instant) {
        if (!instant.truncatedTo(ChronoUnit.MILLIS).equals(instant)) {
            throw new DateTimeException("the class holds no fraction of a millisecond");
        }
        return instant.toEpochMilli();
    }

    private static Timestamp timestamp(Instant instant) {
        Timestamp timestamp = new Timestamp(instant.toEpochMilli());
        timestamp.setNanos(instant.getNano());
        return timestamp;
    }

    /** From the first day of a month, or from text such as {@code 2026-03}. */
    private static YearMonth month(Object value) {
        if (value instanceof String text) {
            return YearMonth.parse(text);
        } else if (value instanceof LocalDateTime time && time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
            return month(time.toLocalDate());
        } else if (value instanceof LocalDate day && day.getDayOfMonth() == 1) {
            return YearMonth.from(day);
        }
        throw new DateTimeException("it is not the start of a month");
    }
}
