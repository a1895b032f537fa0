package io.firepanda;

import io.firepanda.errors.BindingException;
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
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.vector.ipc.ArrowReader;

/**
 * An immutable table in memory. Closing it is optional: its memory also goes when it becomes unreachable, or when its
 * {@link Firepanda} closes. Using it after either close throws {@link IllegalStateException}.
 */
public final class DataFrame extends Frame<DataFrame> implements AutoCloseable {
    private static final int SHOWN_ROWS = 20;
    private static final int SHOWN_CELL_WIDTH = 40;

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
        return Row.read(batches(), Row.reader(schema()));
    }

    /** As {@link #toList}, making the objects as the stream advances. */
    public <T> Stream<T> stream(Class<T> type) {
        return Row.read(batches(), Records.reader(schema(), type));
    }

    /**
     * The rows as records or beans, whose components or setters match columns by name, with snake_case matching camelCase. Each
     * needs a column, and other columns are passed over. For a frame of one column, the class may also be that of its values.
     * A value that does not fit exactly is an error.
     */
    public <T> List<T> toList(Class<T> type) {
        return stream(type).toList();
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

    /** As {@link #toString}, with at most so many rows, and cells cut at a width. */
    public String toText(int maxRows, int maxCellWidth) {
        if (maxRows < 0 || maxCellWidth < 1) {
            throw new BindingException("A table cannot show " + maxRows + " rows with cells of width " + maxCellWidth);
        }
        return new TableText(held).box(maxRows, maxCellWidth);
    }

    private Stream<Vector[]> batches() {
        return held.batches(IntStream.range(0, schema().size()).toArray());
    }

    /** Frees the frame's memory, but for what a registered name or a running query still holds. */
    @Override
    public void close() {
        held.close();
    }

    /** An aligned table of the first and last rows, with the types and the shape. */
    @Override
    public String toString() {
        return held.isOpen() ? toText(SHOWN_ROWS, SHOWN_CELL_WIDTH) : "DataFrame" + schema() + ", closed";
    }
}
