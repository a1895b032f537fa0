package io.firepanda.internal.core.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.number.Int128;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.core.text.TextParser;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Interval;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class TypeDescriptorTest {
    /** A type of every kind, and more of the kinds that have parameters. */
    static Stream<DataType> types() {
        return Stream.concat(
                TypeDescriptor.all().stream()
                        .map(TypeDescriptor::type)
                        .filter(type -> !type.isNested() && type.kind() != DataType.Kind.ENUM),
                Stream.of(
                        DataType.enumOf(List.of("b", "a, c")),
                        DataType.map(DataType.VARCHAR, DataType.DATE),
                        DataType.array(DataType.BOOLEAN, 4),
                        DataType.decimal(18, 18),
                        DataType.decimal(19, 2),
                        DataType.decimal(38, 10),
                        DataType.list(DataType.DATE),
                        DataType.struct(List.of(new Field("a", DataType.BLOB), new Field("b", DataType.FLOAT)))));
    }

    private static List<?> payloads(DataType type) {
        TypeDescriptor descriptor = TypeDescriptor.of(type);
        Range range = descriptor.range();
        if (type.kind() == DataType.Kind.ENUM) {
            return List.of(0L, 1L);
        } else if (type.kind() == DataType.Kind.JSON) {
            return List.of("1", "{\"a\": [null]}");
        } else if (type.kind() == DataType.Kind.ARRAY) {
            return List.of(payloads(type.elementType()));
        }
        return switch (descriptor.physical()) {
            case INT8, INT16, INT32, INT64, INT128 ->
                Stream.of(range.min(), BigInteger.ZERO, BigInteger.ONE, range.max())
                        .filter(digits -> descriptor.family() != Family.NULL)
                        .map(digits -> Value.exact(type, digits).payload())
                        .toList();
            case FLOAT32 -> List.of((double) 0.1f, (double) Float.MAX_VALUE, Double.NaN);
            case FLOAT64 -> List.of(0.1, Double.MIN_VALUE, Double.NEGATIVE_INFINITY);
            case INTERVAL -> List.of(new Interval(14, -3, 1_500_001));
            case UTF8 -> List.of("", "Zoë 熊猫");
            case BINARY -> List.of("", "a\\\0ÿ");
            case LIST -> List.of(List.of(), payloads(type.elementType()));
            case STRUCT ->
                List.of(type.fields().stream()
                        .map(field -> payloads(field.type()).get(1))
                        .toList());
        };
    }

    @ParameterizedTest
    @EnumSource(DataType.Kind.class)
    void aDescriptorAgreesWithItsType(DataType.Kind kind) {
        TypeDescriptor descriptor = TypeDescriptor.all().get(kind.ordinal());
        DataType type = descriptor.type();

        assertThat(type.kind()).isEqualTo(kind);
        assertThat(TypeDescriptor.of(type).type()).isEqualTo(type);
        assertThat(type.isInteger()).isEqualTo(descriptor.family() == Family.INTEGER);
        assertThat(type.isFloatingPoint()).isEqualTo(descriptor.family() == Family.FLOATING_POINT);
        assertThat(type.isNested()).isEqualTo(descriptor.family() == Family.NESTED);
        assertThat(descriptor.java() == null).isEqualTo(type.isNested() || descriptor.isTextInJava());
        assertThat(descriptor.names()).allMatch(name -> TypeDescriptor.named(name) == descriptor);
        assertThat(TypeDescriptor.simpleType(kind.name())).isEqualTo(descriptor.isSimple() ? type : null);
        assertThat(java.sql.JDBCType.values())
                .extracting(Enum::name)
                .contains(descriptor.jdbc().name());
    }

    @ParameterizedTest
    @MethodSource("types")
    void valuesSurviveTheirText(DataType type) {
        ZoneId zone = ZoneId.of("Asia/Kolkata");
        for (Object payload : payloads(type)) {
            byte[] text = TextFormatter.format(new Value(type, payload), zone).getBytes(StandardCharsets.UTF_8);
            Vector parsed = Vector.of(type);
            parsed.reset(1);

            assertThat(TextParser.of(type, zone).parse(text, 0, text.length, parsed, 0))
                    .isTrue();
            assertThat(parsed.get(0)).isEqualTo(payload);
        }
    }

    static Stream<DataType> scalarTypes() {
        return types().filter(type -> TypeDescriptor.of(type).java() != null);
    }

    @ParameterizedTest
    @MethodSource("scalarTypes")
    void valuesSurviveAsJavaObjects(DataType type) {
        JavaMapping java = TypeDescriptor.of(type).java();
        for (Object payload : payloads(type)) {
            Object object = java.toJava(payload);

            assertThat(object).isInstanceOf(java.javaClass());
            // Java has no 24:00.
            assertThat(java.toPayload(object))
                    .isEqualTo(object.equals(LocalTime.MAX) ? Timestamps.MICROS_PER_DAY - 1 : payload);
        }
    }

    @Test
    void aDecimalRefusesDigitsThatItCannotHold() {
        JavaMapping java = TypeDescriptor.of(DataType.decimal(4, 2)).java();

        assertThatThrownBy(() -> java.toPayload(new BigDecimal("100"))).isInstanceOf(ArithmeticException.class);
        assertThatThrownBy(() -> java.toPayload(new BigDecimal("0.001"))).isInstanceOf(ArithmeticException.class);
    }

    @ParameterizedTest
    @MethodSource("scalarTypes")
    void aRangeHoldsItsEndsAndNothingPastThem(DataType type) {
        Range range = TypeDescriptor.of(type).range();
        for (BigInteger end : List.of(range.min(), range.max())) {
            for (int step = -1; step <= 1; step++) {
                BigInteger number = end.add(BigInteger.valueOf(step));
                boolean isInside = number.compareTo(range.min()) >= 0 && number.compareTo(range.max()) <= 0;
                if (number.bitLength() < 2 * Long.SIZE) {
                    assertThat(new Int128().set(number).fits(range)).isEqualTo(isInside);
                }
            }
        }
    }
}
