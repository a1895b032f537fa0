package io.firepanda;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.frame.Links;
import io.firepanda.internal.frame.Query;
import io.firepanda.internal.frame.TableText;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.session.HeldTable;
import io.firepanda.internal.values.Records;
import io.firepanda.types.Interval;
import io.firepanda.types.Schema;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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
        Relation table = new Relation.Stored(new Source.Stored(held.table(), null));
        this.query = Query.of(
                held.session(),
                table,
                held.schema(),
                Links.owning(List.of(held)).plus(Links.warning(warnings)));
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
        return List.copyOf(query.links().warnings());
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

    /** The values of one column. */
    public FrameColumn column(String name) {
        return new FrameColumn(held, Row.indexOf(schema(), name));
    }

    /** The rows, in order. They are copied to the heap as the stream advances. */
    public Stream<Row> rows() {
        return held.batches(IntStream.range(0, schema().size()).toArray())
                .flatMap(batch -> IntStream.range(0, batch[0].size()).mapToObj(row -> new Row(schema(), batch, row)));
    }

    /**
     * The rows as records, whose components match columns by name, with snake_case matching camelCase. For a frame of
     * one column, the class may also be that of its values. A value that does not fit exactly is an error.
     */
    public <T> List<T> toList(Class<T> type) {
        if (type.isRecord() && type != Interval.class) {
            Function<IntFunction<Value>, T> maker = Records.maker(type, schema().names());
            return rows().map(row -> maker.apply(row::value)).toList();
        } else if (schema().size() != 1) {
            throw new BindingException(
                    "Rows of " + schema().size() + " columns can be read as records, but not as " + type.getName());
        }
        return new FrameColumn(held, 0).toList(type);
    }

    /** Frees the frame's memory, but for what a registered name or a running query still holds. */
    @Override
    public void close() {
        held.close();
    }

    /** An aligned table of the first and last rows, with the types and the shape. */
    @Override
    public String toString() {
        return held.isOpen()
                ? new TableText(held).box(SHOWN_ROWS, SHOWN_CELL_WIDTH)
                : "DataFrame" + schema() + ", closed";
    }
}
