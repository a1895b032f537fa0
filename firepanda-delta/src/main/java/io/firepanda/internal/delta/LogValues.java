package io.firepanda.internal.delta;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.source.ColumnStatistics;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.core.text.TextParser;
import io.firepanda.internal.delta.log.Actions;
import io.firepanda.internal.delta.log.AddFile;
import io.firepanda.internal.io.format.OpenFile;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values that a log has of a file: those of its partition, and the bounds of its columns. */
final class LogValues {
    /** As in Spark, only so many columns have statistics, and a string's are only so long. */
    private static final int MAX_COLUMNS = 32;

    private static final int MAX_CHARACTERS = 32;

    /** Some writers pass a decimal's bounds through a double, which keeps so many digits. */
    private static final int MAX_TRUSTED_DIGITS = 15;

    /** A timestamp's bounds are cut to milliseconds. */
    private static final long CUT_MICROS = 999;

    private static final String LAST_CHARACTER = Character.toString(Character.MAX_CODE_POINT);
    private static final Pattern PLAIN_TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\d( [\\d:.]+(\\+00)?)?");

    private LogValues() {}

    static boolean canPartition(DataType type) {
        return !type.isNested() && !type.equals(DataType.BLOB);
    }

    /** A timestamp without an offset is in UTC. */
    static Value partition(JsonNode text, Field column) {
        if (text.asText("").isEmpty()) {
            return Value.nullOf(column.type());
        }
        Value value = column.type().equals(DataType.BLOB)
                ? new Value(
                        DataType.BLOB,
                        new String(text.asText().getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1))
                : TextParser.parse(text.asText(), column.type());
        if (value == null) {
            throw new DataException("its log has the value '" + text.asText() + "' for the partition column " + column);
        }
        return value;
    }

    static @Nullable String partitionText(Value value, String column) {
        if (value.isNull()) {
            return null;
        }
        String text = TextFormatter.format(value, ZoneOffset.UTC);
        if (text.isEmpty()) {
            throw new DataException("The partition column " + Identifiers.quote(column)
                    + " cannot hold an empty string, which Delta reads as NULL");
        } else if (isTemporal(value.type()) && !PLAIN_TIME.matcher(text).matches()) {
            throw new DataException("The partition column " + Identifiers.quote(column) + " cannot hold " + text
                    + ", which is outside the years 1 to 9999");
        } else if (value.payload() instanceof Double number && !Double.isFinite(number)) {
            return number.toString();
        }
        return value.type().equals(DataType.TIMESTAMPTZ) ? iso(text) : text;
    }

    private static boolean isTemporal(DataType type) {
        return type.equals(DataType.DATE) || isTimestamp(type);
    }

    static boolean isTimestamp(DataType type) {
        return type.equals(DataType.TIMESTAMP) || type.equals(DataType.TIMESTAMPTZ);
    }

    private static String iso(String text) {
        return text.replace(' ', 'T').replace("+00", "Z");
    }

    /** Bounds that hold for a column, under its physical name, whoever wrote them. The count of NULLs includes deleted rows. */
    static ColumnStatistics statistics(AddFile file, Field column) {
        JsonNode noted = file.statistics();
        DataType type = column.type();
        JsonNode nulls = noted.path("nullCount").path(column.name());

        boolean isBounded = !type.isNested()
                && !type.equals(DataType.BLOB)
                && (type.kind() != DataType.Kind.DECIMAL || type.precision() <= MAX_TRUSTED_DIGITS);
        Value min = isBounded ? bound(noted.path("minValues").path(column.name()), type) : null;
        // Writers leave NaN out of the maximum, though it is SQL's greatest value.
        Value max = isBounded && !type.isFloatingPoint()
                ? bound(noted.path("maxValues").path(column.name()), type)
                : null;
        if (min != null && min.payload() instanceof Double number) {
            // It may be the shortest text of a FLOAT, in a column that has since become DOUBLE.
            min = Double.isFinite(number)
                    ? new Value(type, (double) Math.nextDown(Math.nextDown(number.floatValue())))
                    : null;
        }
        if (max != null && isTimestamp(type)) {
            max = max.asLong() < Long.MAX_VALUE - CUT_MICROS ? new Value(type, max.asLong() + CUT_MICROS) : null;
        } else if (max != null && type.equals(DataType.VARCHAR)) {
            // It may be only a prefix, perhaps with a last character that the writer took for the greatest.
            max = Value.varchar(
                    max.asString().replaceFirst("[\\x7F\\x{FFFD}]\\z", "") + LAST_CHARACTER + LAST_CHARACTER);
        }
        return new ColumnStatistics(min, max, nulls.isIntegralNumber() ? nulls.asLong() : -1);
    }

    private static @Nullable Value bound(JsonNode value, DataType type) {
        return value.isNull() || !value.isValueNode() ? null : TextParser.parse(value.asText(), type);
    }

    /** The statistics of a file that has just been written. */
    static String statisticsOf(OpenFile file) {
        ObjectNode noted = Actions.object().put("numRecords", file.rowCount());
        ObjectNode least = noted.putObject("minValues");
        ObjectNode greatest = noted.putObject("maxValues");
        ObjectNode nulls = noted.putObject("nullCount");
        for (int column = 0; column < Math.min(MAX_COLUMNS, file.schema().size()); column++) {
            String name = file.schema().field(column).name();
            ColumnStatistics own = file.likelyStatistics(column);
            if (own.nullCount() >= 0) {
                nulls.put(name, own.nullCount());
            }
            JsonNode min = json(own.min(), false);
            JsonNode max = json(own.max(), true);
            if (min != null && max != null) {
                least.set(name, min);
                greatest.set(name, max);
            }
        }
        return noted.toString();
    }

    private static @Nullable JsonNode json(@Nullable Value bound, boolean isMaximum) {
        if (bound == null || bound.type().equals(DataType.BLOB)) {
            return null;
        }
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        String text = TextFormatter.format(bound, ZoneOffset.UTC);
        if (bound.payload() instanceof Double number) {
            return Double.isFinite(number) ? nodes.numberNode(number) : null;
        } else if (bound.type().isNumeric()) {
            return new DecimalNode(new BigDecimal(text));
        } else if (isTemporal(bound.type())) {
            return PLAIN_TIME.matcher(text).matches() ? nodes.textNode(iso(text)) : null;
        } else if (bound.type().equals(DataType.BOOLEAN)) {
            return nodes.booleanNode(bound.asLong() != 0);
        } else if (text.codePointCount(0, text.length()) <= MAX_CHARACTERS) {
            return nodes.textNode(text);
        }
        int end = text.offsetByCodePoints(0, MAX_CHARACTERS);
        return isMaximum && text.startsWith(LAST_CHARACTER, end)
                ? null
                : nodes.textNode(text.substring(0, end) + (isMaximum ? LAST_CHARACTER : ""));
    }
}
