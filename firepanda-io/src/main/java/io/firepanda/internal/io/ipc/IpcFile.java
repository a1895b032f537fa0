package io.firepanda.internal.io.ipc;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.core.source.Splits;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.format.OpenFile;
import io.firepanda.internal.io.format.SharedInput;
import io.firepanda.types.Schema;
import java.util.List;
import java.util.stream.IntStream;

/** An Arrow file or stream whose batches have been found. Each batch is a list of its columns. */
record IpcFile(DataFile file, ArrayType row, List<List<StoredArray>> batches) implements OpenFile {
    @Override
    public Schema schema() {
        return new Schema(row.type().fields());
    }

    @Override
    public long rowCount() {
        return batches.stream().mapToLong(batch -> batch.get(0).length()).sum();
    }

    @Override
    public boolean isRowCountExact() {
        return true;
    }

    @Override
    public Splits splits(List<ScanPredicate> predicates, QueryContext context) {
        return Splits.of(IntStream.range(0, batches.size())
                .mapToObj(index -> new RecordBatchReader.RecordBatchSplit(
                        index, batches.get(index).get(0).length()))
                .toList());
    }

    @Override
    public Scan scan(int[] columns, QueryContext context) {
        SharedInput input = new SharedInput(file);
        return () -> new RecordBatchReader(this, columns, input, context);
    }
}
