package io.firepanda.internal.core.memory;

/** Lets a test make an instance fail where it could fail in real use, by throwing or by cancelling the query. */
@FunctionalInterface
public interface Faults {
    /** A kind of place at which a query can fail. */
    enum Point {
        ALLOCATION,
        SPILL_WRITE,
        CANCEL_CHECK
    }

    /** Called, on any thread, just before the step that may fail. */
    void at(Point point);
}
