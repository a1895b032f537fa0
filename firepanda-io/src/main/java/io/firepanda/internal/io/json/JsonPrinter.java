package io.firepanda.internal.io.json;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.StructVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.text.Columns;
import io.firepanda.types.DataType;
import io.firepanda.types.Schema;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Prints values as JSON. Numbers keep all their digits, and what JSON has no type for is a string as a cast prints it. */
public final class JsonPrinter {
    private final DataType type;
    private final boolean isTuple;
    private final boolean isStrict;
    private final TextFormatter formatter;
    private final List<JsonPrinter> children;

    /** What goes before each field of a struct. */
    private final List<byte[]> prefixes = new ArrayList<>();

    /** For files, where NaN and the infinities are bare words, which read back as numbers. */
    JsonPrinter(DataType type, ZoneId zone) {
        this(type, zone, false);
    }

    private JsonPrinter(DataType type, ZoneId zone, boolean isStrict) {
        this(type, type.isTuple() ? null : Columns.distinct(fields(type).names()), zone, isStrict);
    }

    /** A struct without {@code keys} is an array. */
    private JsonPrinter(DataType type, @Nullable List<String> keys, ZoneId zone, boolean isStrict) {
        this.type = type;
        this.isTuple = keys == null;
        this.isStrict = isStrict;
        this.formatter = TextFormatter.of(type.isNested() ? DataType.NULL : type, zone);
        List<DataType> types = type.kind() == DataType.Kind.LIST
                ? List.of(type.elementType())
                : fields(type).types();
        this.children = types.stream()
                .map(child -> new JsonPrinter(child, zone, isStrict))
                .toList();
        for (int field = 0; field < fields(type).size(); field++) {
            String key = keys == null
                    ? ""
                    : '"' + new String(JsonStringEncoder.getInstance().quoteAsString(keys.get(field))) + "\":";
            prefixes.add(((prefixes.isEmpty() ? "" : ",") + key).getBytes(StandardCharsets.UTF_8));
        }
    }

    /** A printer of rows as objects with these keys, in standard JSON, where NaN and the infinities must be strings. */
    public static JsonPrinter strict(Schema schema, List<String> keys, ZoneId zone) {
        return new JsonPrinter(DataType.struct(schema.fields()), keys, zone, true);
    }

    private static Schema fields(DataType type) {
        return new Schema(type.kind() == DataType.Kind.STRUCT ? type.fields() : List.of());
    }

    /** Prints each row of a batch on a line, as this printer's struct. */
    void printLines(Batch batch, ByteBuilder out) {
        Vector[] columns =
                IntStream.range(0, children.size()).mapToObj(batch::column).toArray(Vector[]::new);
        IntFunction<Vector> fields = column -> columns[column];
        for (int row = 0; row < batch.size(); row++) {
            printStruct(fields, row, out);
            out.append('\n');
        }
    }

    /** Prints one row of the vectors of this printer's struct. */
    public void printStruct(IntFunction<Vector> fields, int row, ByteBuilder out) {
        out.append(isTuple ? '[' : '{');
        for (int field = 0; field < children.size(); field++) {
            out.append(prefixes.get(field), 0, prefixes.get(field).length);
            children.get(field).print(fields.apply(field), row, out);
        }
        out.append(isTuple ? ']' : '}');
    }

    private void print(Vector vector, int row, ByteBuilder out) {
        if (vector.isNull(row)) {
            out.append("null");
        } else if (vector instanceof StructVector struct) {
            printStruct(struct::field, row, out);
        } else if (vector instanceof ListVector list) {
            out.append('[');
            for (int index = 0; index < list.length(row); index++) {
                children.get(0).print(list.elements(), list.start(row) + index, index == 0 ? out : out.append(','));
            }
            out.append(']');
        } else if (vector instanceof DoubleVector doubles && !Double.isFinite(doubles.values()[row])) {
            if (isStrict) {
                printString(vector, row, out);
            } else {
                out.append(Double.toString(doubles.values()[row]));
            }
        } else if (type.kind() == DataType.Kind.DECIMAL && type.precision() == type.scale()) {
            // A cast prints these as .5, which JSON does not allow.
            out.append(new BigDecimal(Value.at(vector, row).unscaled(), type.scale()).toPlainString());
        } else if (type.isNumeric() || type.kind() == DataType.Kind.BOOLEAN) {
            formatter.format(vector, row, out);
        } else {
            printString(vector, row, out);
        }
    }

    private void printString(Vector vector, int row, ByteBuilder out) {
        int start = out.append('"').length();
        formatter.format(vector, row, out);
        escape(out, start);
        out.append('"');
    }

    private static void escape(ByteBuilder out, int start) {
        byte[] data = out.bytes();
        for (int at = start; at < out.length(); at++) {
            if (data[at] == '"' || data[at] == '\\' || (data[at] >= 0 && data[at] < ' ')) {
                byte[] rest = JsonStringEncoder.getInstance()
                        .quoteAsUTF8(new String(data, at, out.length() - at, StandardCharsets.UTF_8));
                out.truncate(at);
                out.append(rest, 0, rest.length);
                return;
            }
        }
    }
}
