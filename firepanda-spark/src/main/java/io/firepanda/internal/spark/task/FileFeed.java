package io.firepanda.internal.spark.task;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.ColumnStatistics;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.source.FileSource;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.Splits;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.io.FileFormats;
import io.firepanda.internal.session.Operation;
import io.firepanda.internal.session.UnionWidening;
import io.firepanda.types.Schema;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Some splits of files, which the task opens again.
 *
 * @param ownPaths the files of its splits, if they can be read without the others; otherwise none
 * @param stamps for each split, that of its file as the driver saw it
 */
public record FileFeed(
        String format,
        Map<String, String> options,
        Shipped<String[]> allPaths,
        List<String> ownPaths,
        List<Split> splits,
        List<String> stamps)
        implements Feed {

    @Override
    public TableSource open(Schema schema, TaskRun task) {
        if (splits.isEmpty()) {
            return new PageSource(schema, List.of());
        }
        FileSource files = reopen(schema, task.context());
        return new Portion(
                files,
                IntStream.range(0, splits.size())
                        .mapToObj(index -> files.adopt(splits.get(index), stamps.get(index), task.context()))
                        .toList());
    }

    /** Some files alone may have other columns than all have together, as under {@code union_by_name}. */
    private FileSource reopen(Schema schema, QueryContext context) {
        FileSource own = ownPaths.isEmpty() ? null : openPaths(ownPaths, context);
        FileSource files =
                own != null && own.schema().equals(schema) ? own : openPaths(List.of(allPaths.get()), context);
        if (!files.schema().equals(schema)) {
            throw new DataException("Cannot read " + FileReference.withoutSecrets(allPaths.get()[0])
                    + ": the driver found the columns " + schema + ", and an executor finds " + files.schema());
        }
        return files;
    }

    private FileSource openPaths(List<String> paths, QueryContext context) {
        return FileFormats.open(
                new FileReference(format, paths, options), Operation.SQL_TYPES, new UnionWidening(), context);
    }

    /** Paths may be signed URLs. */
    @Override
    public String toString() {
        return splits.size() + " splits of " + format;
    }

    /** The filter of a join's keys can still rule some of the splits out. */
    private record Portion(FileSource files, List<Split> own) implements ReadOnlySource {
        @Override
        public Schema schema() {
            return files.schema();
        }

        @Override
        public Splits splits(List<ScanPredicate> predicates, QueryContext context) {
            return Splits.of(own.stream()
                    .filter(split -> predicates.stream()
                            .noneMatch(predicate -> predicate.excludes(statistics(split, predicate.column()))))
                    .toList());
        }

        @Override
        public ColumnStatistics statistics(Split split, int column) {
            return files.statistics(split, column);
        }

        @Override
        public Scan scan(int[] columns, QueryContext context) {
            return files.scan(columns, context);
        }
    }
}
