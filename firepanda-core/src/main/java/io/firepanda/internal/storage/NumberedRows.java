package io.firepanda.internal.storage;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.ColumnStatistics;
import io.firepanda.internal.core.source.FetchableSource;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.Splits;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A version's rows with their ids as a last column, which is how a statement tells which rows it changes. */
final class NumberedRows extends VersionRows {
    private final Schema schema;
    private final int idColumn;

    NumberedRows(TableVersion version) {
        super(version);
        this.idColumn = version.schema().size();
        this.schema = new Schema(Lists.concat(version.schema().fields(), List.of(new Field("rowid", DataType.BIGINT))));
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public boolean hasExactStatistics() {
        return false;
    }

    @Override
    public ColumnStatistics statistics(int column) {
        return column == idColumn ? new ColumnStatistics(null, null, 0) : super.statistics(column);
    }

    @Override
    public ColumnStatistics statistics(Split split, int column) {
        return column == idColumn ? ColumnStatistics.UNKNOWN : super.statistics(split, column);
    }

    @Override
    boolean isKey(int column) {
        return column == idColumn || super.isKey(column);
    }

    @Override
    public Splits splits(List<ScanPredicate> predicates, QueryContext context) {
        return super.splits(
                predicates.stream()
                        .filter(predicate -> predicate.column() != idColumn)
                        .toList(),
                context);
    }

    @Override
    Vector[] read(List<Integer> columns, long[] ids) {
        return columns.stream()
                .map(column -> column == idColumn ? vectorOf(ids) : version.read(List.of(column), ids)[0])
                .toArray(Vector[]::new);
    }

    static Vector vectorOf(long[] ids) {
        LongVector vector = new LongVector(DataType.BIGINT);
        vector.reset(ids.length);
        System.arraycopy(ids, 0, vector.values(), 0, ids.length);
        return vector;
    }

    @Override
    public Scan scan(int[] columns, QueryContext context) {
        Table table = table();
        int[] positions = IntStream.of(columns)
                .map(column -> column == idColumn ? FetchableSource.ROW_ID : column)
                .toArray();
        return () -> new ChunkReader(
                table, positions, Map.of(), chunk -> ids(version.segments().get(chunk)));
    }

    private static ChunkReader.Numbering ids(Segment segment) {
        if (segment.live().size() == segment.live().span()) {
            return (offset, count, out) -> out.resetToSeries(segment.firstId() + offset, 1, count);
        }
        int[] offsets = segment.live().toArray();
        return (offset, count, out) -> {
            out.reset(count);
            for (int row = 0; row < count; row++) {
                out.values()[row] = segment.firstId() + offsets[offset + row];
            }
        };
    }
}
