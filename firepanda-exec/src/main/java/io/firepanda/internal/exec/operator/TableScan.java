package io.firepanda.internal.exec.operator;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.source.ColumnStatistics;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.SplitReader;
import io.firepanda.internal.core.source.Splits;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.exec.order.RunningBound;
import io.firepanda.internal.exec.pipeline.BatchCursor;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.MorselSource;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a {@link TableSource}, a split for each morsel. */
public final class TableScan {
    private TableScan() {}

    /** The first key of a top-n above the scan, as a column of the source. */
    public record TopKey(int column, RunningBound bound) {}

    /** @param remarks is told what the source says of its splits */
    public static Flow flow(
            TableSource table,
            List<Integer> columns,
            List<ScanPredicate> predicates,
            @Nullable TopKey topKey,
            QueryContext context,
            Consumer<String> remarks) {
        return Flow.of(() -> {
            TableSource source = table.latest(context);
            Object version = source.version();
            Splits splits = source.splits(predicates, context);
            remarks.accept(splits.remark());
            double weight = splits.list().stream().mapToDouble(Split::weight).sum();
            Scan scan = source.scan(
                    columns.stream().mapToInt(Integer::intValue).toArray(),
                    context.settings().isEnabled(Settings.CHUNK_INDEXES) ? predicates : List.of(),
                    context);
            List<ColumnStatistics> ofTopKey = topKey == null
                    ? List.of()
                    : Lists.map(splits.list(), split -> source.statistics(split, topKey.column));
            int[] order = topKey == null
                    ? IntStream.range(0, splits.list().size()).toArray()
                    : IntStream.range(0, ofTopKey.size())
                            .boxed()
                            .sorted(Comparator.comparing(ofTopKey::get, topKey.bound.mostPromisingFirst()))
                            .mapToInt(Integer::intValue)
                            .toArray();
            IntPredicate isSkipped = split -> topKey != null && topKey.bound.excludes(ofTopKey.get(split));
            return new MorselSource(
                    order.length,
                    (long) weight,
                    () -> reader(scan.newReader(), splits.list(), order, isSkipped),
                    () -> {
                        scan.close();
                        if (!source.version().equals(version)) {
                            throw new DataException("A source changed while it was being read: its version was "
                                    + version + ", and is now " + source.version());
                        }
                    });
        });
    }

    private static MorselSource.Reader reader(
            SplitReader reader, List<? extends Split> splits, int[] order, IntPredicate isSkipped) {
        return new MorselSource.Reader() {
            @Override
            public BatchCursor open(int morsel) {
                if (isSkipped.test(order[morsel])) {
                    return () -> null;
                }
                reader.open(splits.get(order[morsel]));
                return reader::next;
            }

            @Override
            public int placeOf(int morsel) {
                return order[morsel];
            }

            @Override
            public void close() {
                reader.close();
            }
        };
    }
}
