package io.firepanda.internal.core.source;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.vector.Batch;
import java.util.List;
import java.util.function.Consumer;

/** Reads a whole source on the calling thread, outside any plan. */
public final class SourceRows {
    private SourceRows() {}

    public static void forEachBatch(TableSource source, int[] columns, QueryContext context, Consumer<Batch> use) {
        try (Scan scan = source.scan(columns, context);
                SplitReader reader = scan.newReader()) {
            for (Split split : source.splits(List.of(), context).list()) {
                reader.open(split);
                for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                    use.accept(batch);
                }
            }
        } catch (ScanFailure e) {
            throw e.fault();
        }
    }
}
