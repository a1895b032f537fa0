package io.firepanda.internal.plan.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.time.Timestamps;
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

    private ValueJson() {}

    static JsonNode write(Value value) {
        Object payload = value.payload();
        if (payload == null) {
            return Members.NODES.nullNode();
        }
        return switch (value.type().kind()) {
            case NULL -> Members.NODES.nullNode();
            case BOOLEAN -> Members.NODES.booleanNode(value.asLong() != 0);
            case TINYINT, SMALLINT, INTEGER, DATE, TIME -> Members.NODES.numberNode(value.asLong());
            case BIGINT, HUGEINT, DECIMAL, TIMESTAMP, TIMESTAMPTZ ->
                text(new BigDecimal(value.unscaled(), value.type().scale()).toPlainString());
            case FLOAT, DOUBLE -> text(Double.toString(value.asDouble()));
            case VARCHAR -> text(value.asString());
            case BLOB ->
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
        return switch (type.kind()) {
            case NULL -> throw element.problem("null is expected");
            case BOOLEAN -> Value.of(element.bool());
            case TINYINT, SMALLINT, INTEGER, DATE -> exact(element, type, BigInteger.valueOf(element.longInteger()));
            case TIME -> {
                long micros = element.longInteger();
                element.expect(micros >= 0 && micros <= Timestamps.MICROS_PER_DAY, "a time of day");
                yield new Value(type, micros);
            }
            case BIGINT, HUGEINT, DECIMAL, TIMESTAMP, TIMESTAMPTZ -> {
                element.expect(element.text().matches("-?\\d{1,40}(\\.\\d{1,40})?"), "a plain decimal number");
                BigDecimal number = new BigDecimal(element.text());
                yield exact(element, type, number.movePointRight(type.scale()).toBigIntegerExact());
            }
            case FLOAT -> new Value(type, (double) (float) Double.parseDouble(element.text()));
            case DOUBLE -> new Value(type, Double.parseDouble(element.text()));
            case VARCHAR -> Value.varchar(element.text());
            case BLOB ->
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

    private static Value exact(Element element, DataType type, BigInteger digits) {
        element.expect(
                requireNonNull(ValueRange.of(type)).contains(new ValueRange(digits, digits)),
                "a value of type " + type);
        return Value.exact(type, digits);
    }

    private static Value nested(Element element, DataType type) {
        List<Element> items = element.list(item -> item);
        element.expect(
                type.kind() == DataType.Kind.LIST
                        || items.size() == type.fields().size(),
                "a value for each field");
        List<@Nullable Object> payloads = new ArrayList<>();
        items.forEach(item ->
                payloads.add(read(item, itemType(type, payloads.size())).payload()));
        return new Value(type, payloads);
    }

    private static DataType itemType(DataType type, int index) {
        return type.kind() == DataType.Kind.LIST
                ? type.elementType()
                : type.fields().get(index).type();
    }
}
