package io.firepanda.source;

import io.firepanda.DataFrame;
import io.firepanda.types.Schema;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Rows in a list, read through the public interface alone. It drops every row that a filter lets it, and notes what it is asked. */
public final class ListSource implements TableSource<Integer> {
    private final Schema schema;
    private final List<Object[]> rows;
    private final int splitRows;

    final Set<List<String>> projections = ConcurrentHashMap.newKeySet();
    final Set<ColumnRange> filters = ConcurrentHashMap.newKeySet();
    final AtomicInteger openCursors = new AtomicInteger();

    /** A copy of a frame's rows, in about five splits. */
    public ListSource(DataFrame frame) {
        schema = frame.schema();
        rows = frame.rows()
                .map(row -> IntStream.range(0, schema.size()).mapToObj(row::get).toArray())
                .toList();
        splitRows = rows.size() / 5 + 1;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public List<Integer> splits(List<ColumnRange> ranges) {
        filters.addAll(ranges);
        return IntStream.iterate(0, first -> first < rows.size(), first -> first + splitRows)
                .boxed()
                .toList();
    }

    @Override
    public RowCursor open(Integer first, List<String> columns, List<ColumnRange> ranges) {
        projections.add(columns);
        openCursors.incrementAndGet();
        int[] positions = columns.stream().mapToInt(schema::indexOf).toArray();
        Iterator<Object[]> wanted = rows.subList(first, Math.min(rows.size(), first + splitRows)).stream()
                .filter(row -> ranges.stream().allMatch(range -> passes(row[schema.indexOf(range.column())], range)))
                .iterator();
        return new RowCursor() {
            @Override
            public boolean next(RowWriter out) {
                if (!wanted.hasNext()) {
                    return false;
                }
                Object[] row = wanted.next();
                for (int column = 0; column < positions.length; column++) {
                    out.set(column, row[positions[column]]);
                }
                return true;
            }

            @Override
            public void close() {
                openCursors.decrementAndGet();
            }
        };
    }

    @SuppressWarnings("unchecked")
    private static boolean passes(Object value, ColumnRange range) {
        return value != null
                && (range.min() == null || ((Comparable<Object>) value).compareTo(range.min()) >= 0)
                && (range.max() == null || ((Comparable<Object>) value).compareTo(range.max()) <= 0);
    }
}
