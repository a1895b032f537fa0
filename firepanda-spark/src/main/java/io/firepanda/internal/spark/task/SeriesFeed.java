package io.firepanda.internal.spark.task;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.SplitReader;
import io.firepanda.internal.core.source.Splits;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.types.DataType;
import io.firepanda.types.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One BIGINT column of {@code count} numbers in equal steps. */
public record SeriesFeed(long first, long step, long count) implements Feed, Split {
    @Override
    public TableSource open(Schema schema, TaskRun task) {
        return new ReadOnlySource() {
            @Override
            public Schema schema() {
                return schema;
            }

            @Override
            public Splits splits(List<ScanPredicate> predicates, QueryContext context) {
                return Splits.of(List.of(SeriesFeed.this));
            }

            @Override
            public Scan scan(int[] columns, QueryContext context) {
                return Reader::new;
            }
        };
    }

    private final class Reader implements SplitReader {
        private final LongVector values = new LongVector(DataType.BIGINT);
        private long done;

        @Override
        public void open(Split split) {
            done = 0;
        }

        @Override
        public @Nullable Batch next() {
            int rows = (int) Math.min(Batch.CAPACITY, count - done);
            long next = first + done * step;
            done += rows;
            return rows == 0 ? null : new VectorBatch(values.resetToSeries(next, step, rows)).withSize(rows);
        }
    }
}
