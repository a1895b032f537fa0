package io.firepanda.internal.plan.json;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.type.Family;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Interval;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EveryTypeJsonTest {
    @ParameterizedTest
    @EnumSource(DataType.Kind.class)
    void aTypeAndItsValuesSurviveAPlan(DataType.Kind kind) throws JsonProcessingException {
        TypeDescriptor descriptor = TypeDescriptor.all().get(kind.ordinal());
        DataType inList =
                DataType.list(kind == DataType.Kind.ENUM ? DataType.enumOf(List.of("a", "b")) : descriptor.type());
        DataType type = DataType.struct(List.of(new Field("values", inList)));
        Value value = new Value(type, List.of(payloads(descriptor)));

        assertThat(TypeJson.type(reparsed(TypeJson.write(type)))).isEqualTo(type);
        assertThat(ValueJson.read(reparsed(ValueJson.write(value)), type)).isEqualTo(value);
    }

    private static List<?> payloads(TypeDescriptor descriptor) {
        if (descriptor.family() == Family.NULL) {
            return Collections.singletonList(null);
        } else if (descriptor.isTextInJava()) {
            return List.of(descriptor.family() == Family.ENUM ? (Object) 1L : "[1]");
        } else if (descriptor.type().kind() == DataType.Kind.ARRAY) {
            return List.of(Collections.singletonList(null));
        }
        return switch (descriptor.physical()) {
            case INT8, INT16, INT32, INT64, INT128 ->
                Stream.of(descriptor.range().min(), descriptor.range().max())
                        .map(digits -> Value.exact(descriptor.type(), digits).payload())
                        .toList();
            case FLOAT32, FLOAT64 -> List.of((double) 0.1f, -0.0, Double.NaN);
            case INTERVAL -> List.of(new Interval(1, -2, Long.MAX_VALUE));
            case UTF8, BINARY -> List.of("", "\"\0ÿ");
            case LIST, STRUCT -> List.of(List.of());
        };
    }

    private static Element reparsed(JsonNode json) throws JsonProcessingException {
        return new Element(new ObjectMapper().readTree(json.toString()), "");
    }
}
