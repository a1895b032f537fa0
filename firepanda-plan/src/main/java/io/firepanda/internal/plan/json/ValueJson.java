package io.firepanda.internal.plan.json;

import com.fasterxml.jackson.databind.JsonNode;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.text.TextParser;
import io.firepanda.internal.core.type.Family;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.MapKeys;
import io.firepanda.internal.plan.function.ValueRange;
import io.firepanda.types.DataType;
import io.firepanda.types.Interval;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Constants in JSON, exactly. Whatever a reader of JSON numbers might round is written as a string. */
final class ValueJson {

    /** A double holds every whole number of this many digits. */
    private static final int MAX_NUMBER_DIGITS = 15;

    private ValueJson() {}

    static JsonNode write(Value value) {
        Object payload = value.payload();
        if (payload == null) {
            return Members.NODES.nullNode();
        }
        return switch (TypeDescriptor.of(value.type()).physical()) {
            case INT8, INT16, INT32, INT64, INT128 -> whole(value);
            case FLOAT32, FLOAT64 -> text(Double.toString(value.asDouble()));
            case UTF8 -> text(value.asString());
            case BINARY ->
                text(Base64.getEncoder().encodeToString(value.asString().getBytes(StandardCharsets.ISO_8859_1)));
            case INTERVAL -> interval((Interval) payload);
            case LIST, STRUCT -> {
                List<?> items = (List<?>) payload;
                yield Members.array(
                        IntStream.range(0, items.size()).boxed().toList(),
                        index -> write(new Value(itemType(value.type(), index), items.get(index))));
            }
        };
    }

    private static JsonNode whole(Value value) {
        if (value.type().equals(DataType.BOOLEAN)) {
            return Members.NODES.booleanNode(value.asLong() != 0);
        }
        return isNumber(value.type())
                ? Members.NODES.numberNode(value.asLong())
                : text(new BigDecimal(value.unscaled(), value.type().scale()).toPlainString());
    }

    /** Whether a type that is held as a whole number is written as a JSON number. */
    private static boolean isNumber(DataType type) {
        TypeDescriptor descriptor = TypeDescriptor.of(type);
        return descriptor.family() != Family.DECIMAL && descriptor.range().digits() <= MAX_NUMBER_DIGITS;
    }

    private static JsonNode interval(Interval interval) {
        return new Members()
                .put("months", interval.months())
                .put("days", interval.days())
                .put("micros", Long.toString(interval.micros()))
                .json();
    }

    private static JsonNode text(String text) {
        return Members.NODES.textNode(text);
    }

    static Value read(Element element, DataType type) {
        if (element.json().isNull()) {
            return Value.nullOf(type);
        }
        try {
            return readPresent(element, type);
        } catch (IllegalArgumentException | ArithmeticException problem) {
            throw element.problem(element.json() + " is not a value of type " + type);
        }
    }

    private static Value readPresent(Element element, DataType type) {
        return switch (TypeDescriptor.of(type).physical()) {
            case INT8, INT16, INT32, INT64, INT128 -> readWhole(element, type);
            case FLOAT32 -> new Value(type, (double) (float) Double.parseDouble(element.text()));
            case FLOAT64 -> new Value(type, Double.parseDouble(element.text()));
            case UTF8 -> {
                Value text = TextParser.parse(element.text(), type);
                if (text == null) {
                    throw element.problem("a value of type " + type + " is expected");
                }
                yield text;
            }
            case BINARY ->
                new Value(type, new String(Base64.getDecoder().decode(element.text()), StandardCharsets.ISO_8859_1));
            case INTERVAL ->
                new Value(
                        type,
                        new Interval(
                                element.get("months").integer(),
                                element.get("days").integer(),
                                Long.parseLong(element.get("micros").text())));
            case LIST, STRUCT -> nested(element, type);
        };
    }

    private static Value readWhole(Element element, DataType type) {
        if (type.equals(DataType.NULL)) {
            throw element.problem("null is expected");
        } else if (type.equals(DataType.BOOLEAN)) {
            return Value.of(element.bool());
        }
        BigInteger digits = isNumber(type) ? BigInteger.valueOf(element.longInteger()) : unscaled(element, type);
        ValueRange stored = ValueRange.of(type);
        element.expect(
                stored == null
                        ? TypeDescriptor.of(type).range().contains(digits)
                        : stored.contains(new ValueRange(digits, digits)),
                type.equals(DataType.TIME) ? "a time of day" : "a value of type " + type);
        element.expect(
                type.kind() != DataType.Kind.ENUM
                        || digits.intValue() < type.labels().size(),
                "the position of a label");
        return Value.exact(type, digits);
    }

    private static BigInteger unscaled(Element element, DataType type) {
        element.expect(element.text().matches("-?\\d{1,40}(\\.\\d{1,40})?"), "a plain decimal number");
        return new BigDecimal(element.text()).movePointRight(type.scale()).toBigIntegerExact();
    }

    private static Value nested(Element element, DataType type) {
        List<Element> items = element.list(item -> item);
        element.expect(
                Lane.of(type) == Lane.LIST || items.size() == type.fields().size(), "a value for each field");
        element.expect(
                type.kind() != DataType.Kind.ARRAY || items.size() == type.arrayLength(), "a value for each element");
        List<@Nullable Object> payloads = new ArrayList<>();
        items.forEach(item ->
                payloads.add(read(item, itemType(type, payloads.size())).payload()));
        Value value = new Value(type, payloads);
        if (type.kind() == DataType.Kind.MAP) {
            MapKeys.check(value.toVector().asList(), 0);
        }
        return value;
    }

    private static DataType itemType(DataType type, int index) {
        return Lane.of(type) == Lane.LIST
                ? type.elementType()
                : type.fields().get(index).type();
    }
}
