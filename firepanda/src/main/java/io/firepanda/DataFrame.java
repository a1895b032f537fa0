package io.firepanda;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.display.TableMarkup;
import io.firepanda.internal.display.TableText;
import io.firepanda.internal.frame.AddedColumns;
import io.firepanda.internal.frame.Dependencies;
import io.firepanda.internal.frame.Query;
import io.firepanda.internal.session.HeldExport;
import io.firepanda.internal.session.HeldTable;
import io.firepanda.internal.session.Session;
import io.firepanda.internal.storage.Table;
import io.firepanda.internal.values.Records;
import io.firepanda.types.Schema;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/**
 * An immutable table in memory. Closing it is optional: its memory also goes when it becomes unreachable, or when its
 * {@link Firepanda} closes. Using it after either close throws {@link IllegalStateException}.
 */
public final class DataFrame extends Frame<DataFrame> implements AutoCloseable {

    private final HeldTable held;
    private final Query query;

    DataFrame(HeldTable held, List<String> warnings) {
        this.held = held;
        this.query = Query.of(held, Dependencies.warning(warnings));
    }

    /** A frame that holds a copy of some vectors. */
    static DataFrame copyOf(Session session, Schema schema, Vector[] columns) {
        return session.call(operation -> new DataFrame(
                new HeldTable(session, Table.of(schema, columns, columns[0].size(), session.memory())), List.of()));
    }

    HeldTable held() {
        return held;
    }

    @Override
    Query query() {
        held.table();
        return query;
    }

    @Override
    DataFrame finish(Query result) {
        return new LazyFrame(result).collect();
    }

    @Override
    public Schema schema() {
        return held.schema();
    }

    @Override
    public List<String> warnings() {
        return List.copyOf(query.dependencies().warnings());
    }

    /** A query that reads this frame, so that a chain of verbs is optimized as a whole. */
    public LazyFrame lazy() {
        return new LazyFrame(query());
    }

    /** The number of rows. */
    public long rowCount() {
        return held.rowCount();
    }

    @Override
    public DataFrame tail(long rows) {
        return slice(Math.max(0, rowCount() - rows), rows);
    }

    @Override
    public DataFrame withColumns(Expr... expressions) {
        HeldTable added =
                AddedColumns.of(held, Expr.trees(List.of(expressions)), Expr.dependencies(List.of(expressions)));
        return added != null ? new DataFrame(added, warnings()) : super.withColumns(expressions);
    }

    /** The values of one column. */
    public FrameColumn column(String name) {
        return new FrameColumn(held, Row.indexOf(schema(), name));
    }

    /** The rows, in order. They are copied to the heap as the stream advances. */
    public Stream<Row> rows() {
        return Row.read(batches(), Row.reader(schema(), held.session().conversions()));
    }

    /** As {@link #toList}, making the objects as the stream advances. */
    public <T> Stream<T> stream(Class<T> type) {
        return Row.read(batches(), Records.reader(schema(), type, held.session().conversions()));
    }

    /**
     * The rows as records, beans or objects with an all-arguments constructor. Their properties match columns by name, whatever the
     * case, spaces and punctuation, so that {@code airportName} matches {@code airport_name} and {@code Airport Name}. Each
     * needs a column, and other columns are passed over. For a frame of one column, the class may also be that of its values.
     * A value that does not fit exactly is an error.
     */
    public <T> List<T> toList(Class<T> type) {
        return stream(type).toList();
    }

    /** The rows as {@link Row#toMap} gives them. */
    public List<Map<String, @Nullable Object>> toMaps() {
        return rows().map(Row::toMap).toList();
    }

    /** The row at a position, counted from 0. */
    public Row row(long index) {
        Objects.checkIndex(index, rowCount());
        return new Row(
                schema(),
                held.read(index, IntStream.range(0, schema().size()).toArray()),
                0,
                held.session().conversions());
    }

    /** The value of a frame of one row and one column, as {@link Row#get(int)} gives it. */
    public @Nullable Object item() {
        return item(Object.class);
    }

    /** The value of a frame of one row and one column, as an object of a class that holds it exactly. NULL is null, and for a primitive class an error. */
    public <T> @Nullable T item(Class<T> type) {
        if (rowCount() != 1 || schema().size() != 1) {
            throw new BindingException(
                    "item() needs a frame of 1 row and 1 column, not of " + new TableText(held).shape());
        }
        return row(0).get(schema().field(0).name(), type);
    }

    /**
     * The values as {@code matrix[row][column]}, each rounded to the nearest {@code double}. Columns must be numbers, or booleans,
     * which give 0 and 1. A NULL is an error: {@link #dropNulls} or {@link #fillNull} first.
     */
    public double[][] toDoubleMatrix() {
        return Matrices.doubles(this);
    }

    /** As {@link #toDoubleMatrix}, with the nearest {@code float}s. A finite value beyond their range is an error. */
    public float[][] toFloatMatrix() {
        return Matrices.floats(this);
    }

    /**
     * A row for each column, and a column for each row. The first column, {@code column}, has the old names, and the others are named
     * {@code column_0}, {@code column_1} and so on. All values take the type that {@link #concat} would give them.
     */
    public DataFrame transpose() {
        return Transposition.numbered(this);
    }

    /** As {@link #transpose()}, where one column gives the new columns their names. Its values must differ, and not be NULL. */
    public DataFrame transpose(String namesColumn) {
        return Transposition.namedBy(this, namesColumn);
    }

    /**
     * A frame for each value of a column, with all columns and its rows in order. The map is unmodifiable, and in the order in which the
     * values first appear. A key is as {@link Row#get(int)} gives it, so NULL is the key null.
     */
    public Map<@Nullable Object, DataFrame> partitionBy(String key) {
        return FramePartitions.of(this, List.of(key), row -> row.get(0));
    }

    /** As {@link #partitionBy(String)}, with keys of a class that holds them exactly. */
    public <K> Map<@Nullable K, DataFrame> partitionBy(String key, Class<K> type) {
        return FramePartitions.<@Nullable K>of(this, List.of(key), row -> row.get(key, type));
    }

    /** As {@link #partitionBy(List)}. */
    public Map<List<@Nullable Object>, DataFrame> partitionBy(String first, String second, String... more) {
        return partitionBy(Lists.concat(List.of(first, second), List.of(more)));
    }

    /** As {@link #partitionBy(String)}, where a key is the list of these columns' values. */
    public Map<List<@Nullable Object>, DataFrame> partitionBy(List<String> keys) {
        return FramePartitions.of(this, keys, Row::toList);
    }

    /**
     * The rows as Arrow batches, which share this frame's memory where they can, and so must not be written to. The reader
     * outlives the frame, and the caller must close it. Once the {@link Firepanda} has closed it loads no further batch, but the
     * loaded one stays readable.
     */
    public ArrowReader toArrow() {
        return held.session().call(operation -> new HeldExport(held));
    }

    /** All rows as a GitHub Markdown table. */
    public String toMarkdown() {
        StringJoiner lines = new StringJoiner("\n", "", "\n");
        new TableMarkup(held).markdown(lines::add);
        return lines.toString();
    }

    /** All rows as an HTML {@code table} of the class {@code firepanda}, with the types and the shape. All text is escaped. */
    public String toHtml() {
        StringJoiner lines = new StringJoiner("\n", "", "\n");
        new TableMarkup(held).html(lines::add);
        return lines.toString();
    }

    /** As {@link #toString}, with all columns, at most so many rows, and cells cut at a width. */
    public String toText(int maxRows, int maxCellWidth) {
        return toText(maxRows, maxCellWidth, Integer.MAX_VALUE);
    }

    /** As {@link #toText(int, int)}, without the middle columns where a line would be longer than {@code maxWidth}. */
    public String toText(int maxRows, int maxCellWidth, int maxWidth) {
        if (maxRows < 0 || maxCellWidth < 1) {
            throw new BindingException("A table cannot show " + maxRows + " rows with cells of width " + maxCellWidth);
        }
        return new TableText(held).box(maxRows, maxCellWidth, maxWidth);
    }

    @Override
    String preview(int maxRows) {
        return toText(maxRows, TableText.SHOWN_CELL_WIDTH, TableText.SHOWN_WIDTH);
    }

    private Stream<Vector[]> batches() {
        return held.batches(IntStream.range(0, schema().size()).toArray());
    }

    /** Frees the frame's memory, but for what a registered name or a running query still holds. */
    @Override
    public void close() {
        held.close();
    }

    /** An aligned table of the first and last rows, with the types and the shape. Middle columns are left out to fit 120 characters. */
    @Override
    public String toString() {
        return held.isOpen() ? preview(TableText.SHOWN_ROWS) : "DataFrame" + schema() + ", closed";
    }
}
