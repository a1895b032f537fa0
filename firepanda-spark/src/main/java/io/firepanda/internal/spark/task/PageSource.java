package io.firepanda.internal.spark.task;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.Splits;
import io.firepanda.internal.exec.spill.Page;
import io.firepanda.types.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows that a task has received. They are one split, since a task has one thread. */
record PageSource(Schema schema, List<Page> pages) implements ReadOnlySource {
    private record AllPages() implements Split {}

    @Override
    public Splits splits(List<ScanPredicate> predicates, QueryContext context) {
        return Splits.of(List.of(new AllPages()));
    }

    @Override
    public Scan scan(int[] columns, QueryContext context) {
        return () -> new PageReader(schema.types(), columns, split -> pages);
    }

    /** Two inputs of a plan are two sources, even when both are empty. */
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(this);
    }
}
