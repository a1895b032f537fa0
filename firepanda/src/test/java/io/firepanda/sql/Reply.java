package io.firepanda.sql;

import io.firepanda.DataFrame;
import io.firepanda.Firepanda;
import io.firepanda.LazyFrame;
import io.firepanda.errors.FirepandaException;
import io.firepanda.internal.access.Internals;
import io.firepanda.internal.display.TableText;
import io.firepanda.internal.sql.SqlStatement;
import io.firepanda.types.DataType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a statement gave, as lines of text: nothing, an error, or a line of types and then one for each row. */
public record Reply(List<String> lines) {
    static final Reply NOTHING = new Reply(List.of());

    private static final String ERROR = "error: ";
    private static final MathContext DOUBLE_DIGITS = new MathContext(12);

    /** Runs a statement on firepanda. An error's kind is its class, without "Exception". */
    public static Reply of(Firepanda instance, String sql) {
        return of(instance, sql, () -> {});
    }

    /** The same, with a step between {@code query()} and the collecting of its rows. */
    static Reply of(Firepanda instance, String sql, Runnable beforeCollecting) {
        try {
            if (!SqlStatement.parse(sql).get(0).returnsRows()) {
                instance.execute(sql);
                return NOTHING;
            }
            LazyFrame query = instance.query(sql);
            beforeCollecting.run();
            try (DataFrame result = query.collect()) {
                List<List<String>> rows = new ArrayList<>();
                new TableText(Internals.table(result)).forEachRow(0, result.rowCount(), rows::add);
                return of(
                        sql,
                        result.schema().types().stream().map(DataType::toString).toList(),
                        rows);
            }
        } catch (FirepandaException e) {
            return error(e.getClass().getSimpleName().replace("Exception", ""));
        }
    }

    /** Rows are sorted, unless the query has an outermost ORDER BY. */
    static Reply of(String sql, List<String> types, List<List<String>> rows) {
        Stream<String> lines = rows.stream()
                .map(row -> IntStream.range(0, types.size())
                        .mapToObj(column -> cell(types.get(column), row.get(column)))
                        .collect(Collectors.joining(" | ")));
        return new Reply(Stream.concat(Stream.of(String.join(" | ", types)), isOrdered(sql) ? lines : lines.sorted())
                .toList());
    }

    static Reply error(String kind) {
        return new Reply(List.of(ERROR + kind));
    }

    public boolean isError() {
        return lines.size() == 1 && lines.get(0).startsWith(ERROR);
    }

    /** Doubles keep twelve digits, since the last ones depend on the order of a sum. */
    private static String cell(String type, String text) {
        if (text == null || text.isBlank() || text.equals("NULL")) {
            return text == null ? "NULL" : "'" + text + "'";
        } else if (type.equals("DOUBLE") && text.length() > DOUBLE_DIGITS.getPrecision()) {
            return new BigDecimal(text)
                    .round(DOUBLE_DIGITS)
                    .stripTrailingZeros()
                    .toString();
        }
        return TableText.shown(text, Integer.MAX_VALUE);
    }

    private static boolean isOrdered(String sql) {
        String outermost = sql.replaceAll("'[^']*'", "");
        for (String previous = ""; !previous.equals(outermost); ) {
            previous = outermost;
            outermost = outermost.replaceAll("\\([^()]*\\)", "");
        }
        return outermost.toUpperCase(Locale.ROOT).contains("ORDER BY");
    }
}
