package io.firepanda.internal.exec.operator;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.ScanHints;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.SplitReader;
import io.firepanda.internal.core.source.Splits;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.exec.order.RunningBound;
import io.firepanda.internal.exec.pipeline.BatchCursor;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.MorselSource;
import java.util.List;
import java.util.function.Consumer;

/** Reads a {@link TableSource}, a split for each morsel. */
public final class TableScan {
    private TableScan() {}

    /**
     * @param bounds a split that all of them exclude is skipped
     * @param remarks is told what the source says of its splits
     */
    public static Flow flow(
            TableSource table,
            List<Integer> columns,
            ScanHints hints,
            List<RunningBound> bounds,
            QueryContext context,
            Consumer<String> remarks) {
        return Flow.of(() -> {
            TableSource source = table.latest(context);
            Object version = source.version();
            Splits splits = source.splits(hints.predicates(), context);
            remarks.accept(splits.remark());
            double weight = splits.list().stream().mapToDouble(Split::weight).sum();
            Scan scan = source.scan(
                    columns.stream().mapToInt(Integer::intValue).toArray(),
                    context.settings().isEnabled(Settings.CHUNK_INDEXES)
                            ? hints
                            : new ScanHints(List.of(), hints.fields()),
                    context);
            SplitOrder order = new SplitOrder(source, splits.list(), bounds);
            return new MorselSource(
                    splits.list().size(), (long) weight, () -> reader(scan.newReader(), splits.list(), order), () -> {
                        scan.close();
                        if (!source.version().equals(version)) {
                            throw new DataException("A source changed while it was being read: its version was "
                                    + version + ", and is now " + source.version());
                        }
                    });
        });
    }

    private static MorselSource.Reader reader(SplitReader reader, List<? extends Split> splits, SplitOrder order) {
        return new MorselSource.Reader() {
            @Override
            public BatchCursor open(int morsel) {
                if (order.isSkipped(order.splitAt(morsel))) {
                    return () -> null;
                }
                reader.open(splits.get(order.splitAt(morsel)));
                return reader::next;
            }

            @Override
            public int placeOf(int morsel) {
                return order.splitAt(morsel);
            }

            @Override
            public void close() {
                reader.close();
            }
        };
    }
}
