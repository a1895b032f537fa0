package io.firepanda.internal.spark.task;

import io.firepanda.internal.core.source.TableSource;

/** A source that is only read: the plan around it is already optimized, so it need tell nothing of its rows. */
public interface ReadOnlySource extends TableSource {
    @Override
    default Object version() {
        return "";
    }

    @Override
    default long rowCount() {
        return 1;
    }

    @Override
    default boolean isRowCountExact() {
        return false;
    }
}
