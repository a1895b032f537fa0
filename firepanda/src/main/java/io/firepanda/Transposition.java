package io.firepanda;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.display.TableText;
import io.firepanda.internal.values.Columns;
import io.firepanda.internal.values.JavaConversions;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Turns a frame's rows into columns. */
final class Transposition {
    /** A frame of millions of columns would exhaust the heap with their bookkeeping, which no limit counts. */
    private static final int MAX_COLUMNS = 100_000;

    private static final String OLD_NAMES = "column";

    private Transposition() {}

    static DataFrame numbered(DataFrame frame) {
        return of(
                frame,
                frame.schema().names(),
                IntStream.range(0, width(frame))
                        .mapToObj(row -> OLD_NAMES + "_" + row)
                        .toList());
    }

    static DataFrame namedBy(DataFrame frame, String namesColumn) {
        int index = Row.indexOf(frame.schema(), namesColumn);
        List<String> names = new ArrayList<>();
        new TableText(frame.held(), new int[] {index}).forEachRow(0, width(frame), cells -> {
            String name = cells.get(0);
            if (name == null || name.isEmpty()) {
                throw new DataException("Row " + names.size() + " of " + Identifiers.quote(namesColumn)
                        + " has no value to name a column by");
            }
            names.add(name);
        });
        List<String> others = new ArrayList<>(frame.schema().names());
        others.remove(index);
        if (others.isEmpty()) {
            throw new BindingException("transpose needs a column of values beside " + Identifiers.quote(namesColumn));
        }
        return of(frame, others, names);
    }

    private static int width(DataFrame frame) {
        if (frame.rowCount() > MAX_COLUMNS) {
            throw new LimitExceededException(
                    "transpose takes at most " + MAX_COLUMNS + " rows, not " + frame.rowCount());
        }
        return (int) frame.rowCount();
    }

    private static DataFrame of(DataFrame frame, List<String> oldNames, List<String> newNames) {
        DataType type = commonType(frame, oldNames);
        Set<String> taken = new HashSet<>(Set.of(OLD_NAMES));
        List<Field> fields = new ArrayList<>(List.of(new Field(OLD_NAMES, DataType.VARCHAR)));
        for (String name : newNames) {
            if (!taken.add(Identifiers.fold(name))) {
                throw new DataException("transpose would give two columns the name " + Identifiers.quote(name));
            }
            fields.add(new Field(name, type));
        }
        List<Vector> columns = new ArrayList<>(
                List.of(Columns.typed(OLD_NAMES, DataType.VARCHAR, oldNames, JavaConversions.BUILT_IN)));
        try (DataFrame cast = frame.select(oldNames.stream()
                .map(name -> Exprs.col(name).cast(type).as(name))
                .toArray(Expr[]::new))) {
            cast.held().batches().forEachOrdered(batch -> {
                for (int row = 0; row < batch[0].size(); row++) {
                    Vector column = Vector.of(type);
                    for (Vector source : batch) {
                        column.append(source, row, 1);
                    }
                    columns.add(column);
                }
            });
        }
        return DataFrame.copyOf(frame.held().session(), new Schema(fields), columns.toArray(Vector[]::new));
    }

    /** The type of a UNION ALL of one column of each type, which is bound and never run. */
    private static DataType commonType(DataFrame frame, List<String> names) {
        Set<DataType> seen = new HashSet<>();
        return names.stream()
                .filter(name -> seen.add(frame.column(name).type()))
                .map(name -> frame.lazy().select(name))
                .reduce(LazyFrame::concat)
                .orElseThrow()
                .schema()
                .field(0)
                .type();
    }
}
