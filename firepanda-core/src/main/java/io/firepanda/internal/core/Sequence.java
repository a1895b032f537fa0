package io.firepanda.internal.core;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.name.Identifiers;
import org.jspecify.annotations.Nullable;

/** The counter of CREATE SEQUENCE. It is outside transactions: a number that was given out is not taken back. */
public final class Sequence {
    private final String name;
    private final Options options;
    private long next;
    private boolean isExhausted;
    private @Nullable Long last;

    /** With {@code cycles}, the counter starts over at the other end once it has passed one. */
    public record Options(long start, long increment, long min, long max, boolean cycles) {}

    public Sequence(String name, Options options) {
        this.name = name;
        this.options = options;
        this.next = options.start;
    }

    public Options options() {
        return options;
    }

    public synchronized long next() {
        if (isExhausted) {
            throw new DataException("The sequence " + Identifiers.quote(name) + " has reached its "
                    + (options.increment > 0 ? "maximum of " + options.max : "minimum of " + options.min));
        }
        long value = next;
        long room = options.increment > 0 ? options.max - value : value - options.min;
        if (Long.compareUnsigned(room, Math.abs(options.increment)) >= 0) {
            next = value + options.increment;
        } else {
            next = options.increment > 0 ? options.min : options.max;
            isExhausted = !options.cycles;
        }
        last = value;
        return value;
    }

    /** The number that was given out last, if any was. */
    public synchronized @Nullable Long last() {
        return last;
    }

    /** Makes a number the next, or with {@code isTaken} the last. */
    public synchronized void set(long value, boolean isTaken) {
        if (value < options.min || value > options.max) {
            throw new DataException("The sequence " + Identifiers.quote(name) + " goes from " + options.min + " to "
                    + options.max + ", and so cannot be set to " + value);
        }
        next = value;
        isExhausted = false;
        if (isTaken) {
            next();
        }
    }
}
