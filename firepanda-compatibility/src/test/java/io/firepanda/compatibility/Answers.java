package io.firepanda.compatibility;

import io.firepanda.DataFrame;
import io.firepanda.LazyFrame;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A result as lines of text, made from its Java objects: the schema, and then each row. */
final class Answers {
    /** Tells any two doubles apart. {@code Double.toString} would too, but differs between JDKs. */
    private static final MathContext EVERY_BIT = new MathContext(17);

    /** Leaves a computation free to round in another order. */
    private static final MathContext COMPUTED = new MathContext(12);

    private Answers() {}

    /** The rows of a file: exact, and in their order. */
    static List<String> stored(LazyFrame query) {
        return lines(query, EVERY_BIT);
    }

    /** The rows of a plan, sorted. A case shows an order by a LIMIT or a window. */
    static List<String> computed(LazyFrame query) {
        List<String> lines = lines(query, COMPUTED);
        lines.subList(1, lines.size()).sort(null);
        return lines;
    }

    private static List<String> lines(LazyFrame query, MathContext digits) {
        try (DataFrame result = query.collect()) {
            List<String> lines = new ArrayList<>();
            lines.add(result.schema().fields().stream()
                    .map(field -> field.name() + " " + field.type())
                    .collect(Collectors.joining(", ")));
            result.rows().forEach(row -> lines.add(text(row.toList(), digits)));
            return lines;
        }
    }

    private static String text(Object value, MathContext digits) {
        if (value instanceof List<?> items) {
            return items.stream().map(item -> text(item, digits)).collect(Collectors.joining(", ", "[", "]"));
        } else if (value instanceof Map<?, ?> fields) {
            return fields.entrySet().stream()
                    .map(field -> field.getKey() + ": " + text(field.getValue(), digits))
                    .collect(Collectors.joining(", ", "{", "}"));
        } else if (value instanceof String string) {
            return '"' + string.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r") + '"';
        } else if (value instanceof byte[] bytes) {
            return "0x" + HexFormat.of().formatHex(bytes);
        } else if (value instanceof Double || value instanceof Float) {
            double number = ((Number) value).doubleValue();
            return Double.isFinite(number) && number != 0
                    ? new BigDecimal(number, digits).stripTrailingZeros().toString()
                    : Double.toString(number);
        }
        return String.valueOf(value);
    }
}
