package io.firepanda.internal.io.parquet.read;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.scan.ColumnStatistics;
import io.firepanda.internal.core.scan.Scan;
import io.firepanda.internal.core.scan.ScanPredicate;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.format.OpenFile;
import io.firepanda.internal.io.parquet.schema.Column;
import io.firepanda.internal.io.parquet.schema.SchemaReader;
import io.firepanda.types.Schema;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;

/** A Parquet file whose footer has been read. Its statistics skip row groups and feed estimates, but prove no range. */
public final class ParquetFile implements OpenFile {
    private final DataFile file;
    private final FileMetaData metadata;
    private final List<Column> columns;
    private final Schema schema;
    private final long rowCount;
    private final Map<Integer, OptionalLong> distinctCounts = new ConcurrentHashMap<>();

    /** Reads the footer. If {@code isBinaryText}, a byte array without an annotation is VARCHAR. */
    public ParquetFile(DataFile file, boolean isBinaryText) throws IOException {
        this.file = file;
        try {
            metadata = Footer.read(file);
            Column.StructOf row = SchemaReader.read(metadata.getSchema(), isBinaryText);
            columns = row.fields();
            schema = new Schema(row.type().fields());
            rowCount = Footer.checkedRowCount(metadata, row.leaves());
        } catch (DataException e) {
            throw file.corrupt(String.valueOf(e.getMessage()));
        }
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
    public boolean isRowCountExact() {
        return true;
    }

    @Override
    public OptionalLong distinctCount(int column) {
        return distinctCounts.computeIfAbsent(column, this::spanOf);
    }

    /** Keys and dates tend to fill their range, so its width is a fair guess at their number. */
    private OptionalLong spanOf(int column) {
        if (Lane.of(schema.field(column).type()) != Lane.LONG || rowCount == 0) {
            return OptionalLong.empty();
        }
        double least = Double.POSITIVE_INFINITY;
        double greatest = Double.NEGATIVE_INFINITY;
        for (RowGroup group : metadata.getRow_groups()) {
            ColumnStatistics statistics = ChunkStatistics.of(metadata, group, columns.get(column));
            if (statistics.min() == null || statistics.max() == null) {
                return OptionalLong.empty();
            }
            least = Math.min(least, (double) statistics.min().asLong());
            greatest = Math.max(greatest, (double) statistics.max().asLong());
        }
        return OptionalLong.of(Math.min(rowCount, (long) (greatest - least + 1)));
    }

    @Override
    public Scan open(int[] projection, List<ScanPredicate> predicates, QueryContext context) {
        List<RowGroup> filled = metadata.getRow_groups().stream()
                .filter(group -> group.getNum_rows() > 0)
                .toList();
        List<RowGroup> wanted = filled.stream()
                .filter(group -> predicates.stream().noneMatch(predicate -> excludes(predicate, group)))
                .toList();
        return new RowGroupScan(
                file,
                IntStream.of(projection).mapToObj(columns::get).toList(),
                wanted,
                filled.size() - wanted.size(),
                context);
    }

    private boolean excludes(ScanPredicate predicate, RowGroup group) {
        ColumnStatistics statistics = ChunkStatistics.of(metadata, group, columns.get(predicate.column()));
        return statistics.nullCount() == group.getNum_rows() || predicate.excludes(statistics);
    }
}
