package io.firepanda.internal.io.parquet.read;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.ColumnStatistics;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.ScanHints;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.Splits;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.format.OpenFile;
import io.firepanda.internal.io.format.SharedInput;
import io.firepanda.internal.io.parquet.read.RowGroupReader.RowGroupSplit;
import io.firepanda.internal.io.parquet.schema.Column;
import io.firepanda.internal.io.parquet.schema.SchemaReader;
import io.firepanda.types.DataType;
import io.firepanda.types.Schema;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;

/** A Parquet file whose footer has been read. Its statistics skip row groups and guide the optimizer, but prove no range. */
public final class ParquetFile implements OpenFile {
    private final DataFile file;
    private final FileMetaData metadata;
    private final List<Column> columns;
    private final Schema schema;
    private final long rowCount;
    private final List<RowGroupSplit> filled;
    private final Map<Integer, ColumnStatistics> likelyStatistics = new ConcurrentHashMap<>();
    private final Map<Integer, OptionalLong> distinctCounts = new ConcurrentHashMap<>();

    /** Reads the footer. If {@code isBinaryText}, a byte array without an annotation is VARCHAR. */
    public ParquetFile(DataFile file, boolean isBinaryText, boolean isExact) throws IOException {
        this.file = file;
        try {
            metadata = Footer.read(file);
            Column.StructOf row = SchemaReader.read(metadata, isBinaryText, isExact);
            columns = row.fields();
            schema = new Schema(row.type().fields());
            rowCount = Footer.checkedRowCount(metadata, row.leaves());
            filled = IntStream.range(0, metadata.getRow_groupsSize())
                    .mapToObj(index -> new RowGroupSplit(index, new BitSet()))
                    .filter(split -> group(split).getNum_rows() > 0)
                    .toList();
        } catch (DataException e) {
            throw file.corrupt(String.valueOf(e.getMessage()));
        }
    }

    private ParquetFile(ParquetFile whole, Column.StructOf row) {
        file = whole.file;
        metadata = whole.metadata;
        rowCount = whole.rowCount;
        filled = whole.filled;
        columns = row.fields();
        schema = new Schema(row.type().fields());
    }

    /** The file with only those of its columns, and of the fields of their structs, that {@code wanted} names too. */
    public ParquetFile narrowedTo(Schema wanted) {
        return new ParquetFile(
                this,
                new Column.StructOf(DataType.struct(schema.fields()), new Column.Levels(0, 0, 0), columns)
                        .narrowedTo(wanted));
    }

    @Override
    public DataFile file() {
        return file;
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
    public ColumnStatistics likelyStatistics(int column) {
        return likelyStatistics.computeIfAbsent(
                column,
                key -> filled.stream()
                        .map(split -> ChunkStatistics.of(metadata, group(split), columns.get(column)))
                        .reduce(ColumnStatistics::merge)
                        .orElse(ColumnStatistics.UNKNOWN));
    }

    @Override
    public ColumnStatistics statistics(Split split, int column) {
        return ChunkStatistics.of(metadata, group((RowGroupSplit) split), columns.get(column));
    }

    @Override
    public OptionalLong distinctCount(int column) {
        return distinctCounts.computeIfAbsent(column, key -> DistinctSample.estimate(this, column, filled));
    }

    @Override
    public Splits splits(List<ScanPredicate> predicates, QueryContext context) {
        BitSet kept = new BitSet();
        filled.stream()
                .filter(split -> predicates.stream().noneMatch(predicate -> excludes(predicate, group(split))))
                .forEach(split -> kept.set(split.index()));
        List<RowGroupSplit> wanted =
                kept.stream().mapToObj(index -> new RowGroupSplit(index, kept)).toList();
        return Splits.skipping(wanted, filled.size() - wanted.size(), filled.size(), "row groups");
    }

    @Override
    public Scan scan(int[] projection, QueryContext context) {
        return scan(projection, ScanHints.NONE, context);
    }

    @Override
    public Scan scan(int[] projection, ScanHints hints, QueryContext context) {
        List<Column> projected = IntStream.of(projection)
                .mapToObj(column -> columns.get(column).selecting(hints.fieldsOf(column)))
                .toList();
        SharedInput input = new SharedInput(file);
        ReadAhead readAhead = new ReadAhead(file, metadata, projected, context);
        return () -> new RowGroupReader(file, metadata, projected, input, readAhead, context);
    }

    /** The number in the file of a split's first row, from 0. */
    public long firstRow(Split split) {
        return metadata.getRow_groups().stream()
                .limit(((RowGroupSplit) split).index())
                .mapToLong(RowGroup::getNum_rows)
                .sum();
    }

    /** The names of the columns and struct fields that have an id, by that id. */
    public Map<Integer, String> namesById() {
        return metadata.getSchema().stream()
                .filter(SchemaElement::isSetField_id)
                .collect(
                        Collectors.toMap(SchemaElement::getField_id, SchemaElement::getName, (first, second) -> first));
    }

    private RowGroup group(RowGroupSplit split) {
        return metadata.getRow_groups().get(split.index());
    }

    private boolean excludes(ScanPredicate predicate, RowGroup group) {
        ColumnStatistics statistics = ChunkStatistics.of(metadata, group, columns.get(predicate.column()));
        return statistics.nullCount() == group.getNum_rows() || predicate.excludes(statistics);
    }
}
