package io.firepanda.internal.io;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.ColumnStatistics;
import io.firepanda.internal.core.source.FieldSelection;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.ScanHints;
import io.firepanda.internal.core.source.ScanPredicate;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.Splits;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.format.OpenFile;
import io.firepanda.types.DataType;
import io.firepanda.types.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * One file as a part of a table.
 *
 * @param positions for each of the table's columns its position in the file, or -1 where it is a constant
 * @param constants by position in the table, the values that come from the path, and NULL for a column the file lacks
 * @param widened by position in the table, how to get its type where the file has another. The file's bounds and the
 *     table's predicates then say nothing of each other: as text, 10 is below 9
 */
public record FilePart(
        DataFile file,
        OpenFile content,
        List<Integer> positions,
        Map<Integer, Value> constants,
        Map<Integer, Conversion> widened) {
    /** A file whose values come this often on average is unlikely to lack many that the others have. */
    private static final int MIN_REPEATS_TO_SEE_ALL = 10;

    /** From a column's type in a file to that in the table. */
    public interface Conversion {
        /** For one thread. The vector that it gives lasts until the next call. */
        UnaryOperator<Vector> open(QueryContext context);
    }

    /** Where a file stores a column, or -1. One of the type NULL stores nothing. */
    static int position(Schema stored, String name) {
        int position = stored.indexOf(name);
        return position < 0 || stored.field(position).type().equals(DataType.NULL) ? -1 : position;
    }

    ColumnStatistics statistics(int column) {
        Value constant = constants.get(column);
        if (constant == null) {
            return inTableType(column, content.statistics(positions.get(column)));
        } else if (constant.isNull()) {
            return new ColumnStatistics(null, null, content.isRowCountExact() ? content.rowCount() : -1);
        }
        return new ColumnStatistics(constant, constant, 0);
    }

    ColumnStatistics likelyStatistics(int column) {
        return constants.containsKey(column)
                ? statistics(column)
                : inTableType(column, content.likelyStatistics(positions.get(column)));
    }

    public ColumnStatistics statistics(Split range, int column) {
        return constants.containsKey(column)
                ? statistics(column)
                : inTableType(column, content.statistics(range, positions.get(column)));
    }

    /** A guess for the whole table, from this file. Unless its values repeat often, each other file is taken to bring new ones. */
    public OptionalLong distinctCount(int column, long tableRows) {
        int position = positions.get(column);
        OptionalLong own = position < 0 ? OptionalLong.empty() : content.distinctCount(position);
        long rows = content.rowCount();
        if (own.isEmpty() || own.getAsLong() <= rows / MIN_REPEATS_TO_SEE_ALL) {
            return own;
        }
        return OptionalLong.of(Math.round((double) own.getAsLong() / (double) rows * (double) tableRows));
    }

    private ColumnStatistics inTableType(int column, ColumnStatistics own) {
        return widened.containsKey(column) ? ColumnStatistics.UNKNOWN : own;
    }

    /** Whether a constant rules out every row. What the file's own statistics rule out is for its scan to skip. */
    boolean isExcludedBy(ScanPredicate predicate) {
        Value constant = constants.get(predicate.column());
        return constant != null && (constant.isNull() || predicate.excludes(statistics(predicate.column())));
    }

    Splits splits(List<ScanPredicate> predicates, QueryContext context) {
        return content.splits(
                predicates.stream()
                        .filter(predicate ->
                                positions.get(predicate.column()) >= 0 && !widened.containsKey(predicate.column()))
                        .map(predicate -> predicate.on(positions.get(predicate.column())))
                        .toList(),
                context);
    }

    /** A scan of those of the table's columns that are stored in the file. */
    Scan scan(int[] columns, ScanHints hints, QueryContext context) {
        Map<Integer, FieldSelection> fields = new HashMap<>();
        hints.fields().forEach((column, wanted) -> {
            if (positions.get(column) >= 0 && !widened.containsKey(column)) {
                fields.put(positions.get(column), wanted);
            }
        });
        return content.scan(
                IntStream.of(columns)
                        .map(positions::get)
                        .filter(position -> position >= 0)
                        .toArray(),
                new ScanHints(List.of(), fields),
                context);
    }
}
