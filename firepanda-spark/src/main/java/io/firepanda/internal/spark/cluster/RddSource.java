package io.firepanda.internal.spark.cluster;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.Splits;
import io.firepanda.internal.spark.task.Blocks;
import io.firepanda.internal.spark.task.PageReader;
import io.firepanda.internal.spark.task.ReadOnlySource;
import io.firepanda.types.Schema;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;

/** Rows that are in Spark, as blocks. A stage reads them where they are; a local scan fetches them, a partition at a time. */
public final class RddSource implements ReadOnlySource {
    private final Schema schema;
    private final long rowCount;
    private final Function<List<Integer>, RDD<byte[]>> columns;
    private @Nullable RDD<byte[]> whole;

    private record Fetched(int partition) implements Split {}

    /** @param columns gives the blocks of some of the columns */
    public RddSource(Schema schema, long rowCount, Function<List<Integer>, RDD<byte[]>> columns) {
        this.schema = schema;
        this.rowCount = rowCount;
        this.columns = columns;
    }

    public RDD<byte[]> blocks(List<Integer> wanted) {
        return columns.apply(wanted);
    }

    private synchronized RDD<byte[]> whole() {
        if (whole == null) {
            whole = blocks(IntStream.range(0, schema.size()).boxed().toList());
        }
        return whole;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public long rowCount() {
        return rowCount;
    }

    @Override
    public Splits splits(List<ScanPredicate> predicates, QueryContext context) {
        return Splits.of(Lists.map(Read.all(whole()).partitions(), Fetched::new));
    }

    @Override
    public Scan scan(int[] wanted, QueryContext context) {
        return () -> new PageReader(
                schema.types(),
                wanted,
                split -> Lists.map(
                        Cluster.fetch(new Read(whole(), List.of(((Fetched) split).partition)), context), Blocks::page));
    }
}
