package io.firepanda.internal.core.source;

import java.io.Serializable;

/** A range of a source's rows that one worker reads. It holds positions and no data, so it can be sent to another JVM. */
public interface Split extends Serializable {
    /** About how much work it is, in rows that are in memory. By default, enough to be worth a worker. */
    default long weight() {
        return Scan.MORSEL_ROWS;
    }

    /** Whether it can only be read by a scan that reads the split before it too, as in a compressed text. */
    default boolean isContinuation() {
        return false;
    }
}
