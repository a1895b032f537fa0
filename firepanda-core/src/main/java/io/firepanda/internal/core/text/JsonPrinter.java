package io.firepanda.internal.core.text;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.json.JsonDocument;
import io.firepanda.internal.core.json.JsonText;
import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.StructVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Prints values as JSON. What JSON has no type for is a string, as a cast prints it. It serves one thread. */
public final class JsonPrinter {
    /** A double holds every decimal of so many digits. */
    private static final int DOUBLE_DIGITS = 15;

    /** How numbers are written. */
    public enum Numbers {
        /** With all their digits. NaN and the infinities are bare words, which read back as numbers. */
        FOR_FILES,
        /** Likewise, but NaN and the infinities are strings, as the standard requires. */
        STANDARD,
        /** As the JSON functions write them. */
        SHORTEST
    }

    private final DataType type;
    private final boolean isTuple;
    private final Numbers numbers;
    private final TextFormatter formatter;
    private final List<JsonPrinter> children;
    private final JsonDocument document = new JsonDocument();

    /** What goes before each field of a struct. */
    private final List<byte[]> prefixes = new ArrayList<>();

    public JsonPrinter(DataType type, Numbers numbers, ZoneId zone) {
        this.type = type;
        this.isTuple = type.isTuple();
        this.numbers = numbers;
        this.formatter = TextFormatter.of(type, zone);
        this.children = !type.isNested()
                ? List.of()
                : NestedFormatter.memberTypes(type)
                        .map(child -> new JsonPrinter(child, numbers, zone))
                        .toList();
        for (Field field : type.kind() == DataType.Kind.STRUCT ? type.fields() : List.<Field>of()) {
            String key = isTuple
                    ? ""
                    : '"' + new String(JsonStringEncoder.getInstance().quoteAsString(field.name())) + "\":";
            prefixes.add(((prefixes.isEmpty() ? "" : ",") + key).getBytes(StandardCharsets.UTF_8));
        }
    }

    /** A printer of rows as objects with these keys. */
    public static JsonPrinter ofRows(Schema schema, List<String> keys, Numbers numbers, ZoneId zone) {
        return new JsonPrinter(
                DataType.struct(IntStream.range(0, keys.size())
                        .mapToObj(column ->
                                new Field(keys.get(column), schema.field(column).type()))
                        .toList()),
                numbers,
                zone);
    }

    /** Prints each row of a batch on a line, as this printer's struct. */
    public void printLines(Batch batch, ByteBuilder out) {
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

    public void print(Vector vector, int row, ByteBuilder out) {
        if (vector.isNull(row)) {
            out.append("null");
        } else if (vector instanceof StructVector struct) {
            printStruct(struct::field, row, out);
        } else if (type.kind() == DataType.Kind.MAP) {
            printMap(vector.asList(), row, out);
        } else if (vector instanceof ListVector list) {
            out.append('[');
            for (int index = 0; index < list.length(row); index++) {
                children.get(0).print(list.elements(), list.start(row) + index, index == 0 ? out : out.append(','));
            }
            out.append(']');
        } else if (type.isNumeric() || type.kind() == DataType.Kind.BOOLEAN) {
            printNumber(vector, row, out);
        } else if (type.kind() == DataType.Kind.JSON) {
            BytesVector text = vector.asBytes();
            JsonText.write(document.parse(text.data(), text.start(row), text.length(row)), 0, out);
        } else {
            printString(vector, row, out);
        }
    }

    private void printMap(ListVector maps, int row, ByteBuilder out) {
        StructVector entries = maps.elements().asStruct();
        out.append('{');
        for (int entry = maps.start(row); entry < maps.start(row) + maps.length(row); entry++) {
            children.get(0).printString(entries.field(0), entry, entry == maps.start(row) ? out : out.append(','));
            children.get(1).print(entries.field(1), entry, out.append(':'));
        }
        out.append('}');
    }

    private void printNumber(Vector vector, int row, ByteBuilder out) {
        boolean isDecimal = type.kind() == DataType.Kind.DECIMAL;
        if (vector instanceof DoubleVector doubles
                && (numbers == Numbers.SHORTEST || !Double.isFinite(doubles.values()[row]))) {
            if (numbers == Numbers.STANDARD) {
                printString(vector, row, out);
            } else {
                JsonText.number(doubles.values()[row], out);
            }
        } else if (isDecimal && numbers == Numbers.SHORTEST && type.precision() <= DOUBLE_DIGITS) {
            JsonText.number(vector.asLongs().values()[row] / Decimals.powerOfTenAsDouble(type.scale()), out);
        } else if (isDecimal && type.precision() == type.scale()) {
            // A cast prints these as .5, which JSON does not allow.
            out.append(new BigDecimal(Value.at(vector, row).unscaled(), type.scale()).toPlainString());
        } else {
            formatter.format(vector, row, out);
        }
    }

    private void printString(Vector vector, int row, ByteBuilder out) {
        int start = out.append('"').length();
        formatter.format(vector, row, out);
        JsonText.escape(out, start);
        out.append('"');
    }
}
