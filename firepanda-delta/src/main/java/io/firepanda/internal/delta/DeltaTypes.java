package io.firepanda.internal.delta;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.delta.log.Actions;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Between our types and those of a table's {@code schemaString}. */
final class DeltaTypes {
    private static final Map<String, DataType> PRIMITIVES = Map.ofEntries(
            Map.entry("boolean", DataType.BOOLEAN),
            Map.entry("byte", DataType.TINYINT),
            Map.entry("short", DataType.SMALLINT),
            Map.entry("integer", DataType.INTEGER),
            Map.entry("long", DataType.BIGINT),
            Map.entry("float", DataType.FLOAT),
            Map.entry("double", DataType.DOUBLE),
            Map.entry("string", DataType.VARCHAR),
            Map.entry("binary", DataType.BLOB),
            Map.entry("date", DataType.DATE),
            Map.entry("timestamp", DataType.TIMESTAMPTZ),
            Map.entry("timestamp_ntz", DataType.TIMESTAMP));

    /** For a type that Delta lacks, one that holds its values. */
    private static final Map<DataType, DataType> SUBSTITUTES = Map.of(
            DataType.NULL,
            DataType.INTEGER,
            DataType.UTINYINT,
            DataType.SMALLINT,
            DataType.USMALLINT,
            DataType.INTEGER,
            DataType.UINTEGER,
            DataType.BIGINT,
            DataType.UBIGINT,
            DataType.decimal(20, 0),
            DataType.HUGEINT,
            DataType.decimal(DataType.MAX_PRECISION, 0),
            DataType.UUID,
            DataType.VARCHAR,
            DataType.JSON,
            DataType.VARCHAR,
            DataType.TIMESTAMP_S,
            DataType.TIMESTAMP,
            DataType.TIMESTAMP_MS,
            DataType.TIMESTAMP);

    private static final Pattern DECIMAL =
            Pattern.compile("decimal\\(\\s*([1-9]|[12]\\d|3[0-8])\\s*,\\s*(\\d{1,2})\\s*\\)");

    private DeltaTypes() {}

    /** Our type, in which {@code names} names each field of a struct. */
    static DataType read(JsonNode type, Function<JsonNode, String> names) {
        Matcher decimal = DECIMAL.matcher(type.asText());
        if (PRIMITIVES.containsKey(type.asText())) {
            return PRIMITIVES.get(type.asText());
        } else if (decimal.matches() && Integer.parseInt(decimal.group(2)) <= Integer.parseInt(decimal.group(1))) {
            return DataType.decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
        } else if (type.asText().equals("void")) {
            return DataType.INTEGER;
        }
        return switch (type.path("type").asText()) {
            case "array" -> DataType.list(read(type.path("elementType"), names));
            case "map" -> DataType.map(read(type.path("keyType"), names), read(type.path("valueType"), names));
            case "struct" -> DataType.struct(fields(type, names));
            default ->
                throw new UnsupportedFeatureException(
                        "The Delta type " + type.path("type").asText(type.asText()) + " is not supported");
        };
    }

    static List<Field> fields(JsonNode struct, Function<JsonNode, String> names) {
        List<Field> fields = struct.path("fields")
                .valueStream()
                .map(field -> new Field(names.apply(field), read(field.path("type"), names)))
                .toList();
        if (fields.isEmpty()
                || fields.stream()
                                .map(field -> Identifiers.fold(field.name()))
                                .distinct()
                                .count()
                        < fields.size()) {
            throw new DataException("its schema has a struct with no field, or with one name twice");
        }
        return fields;
    }

    /** The schema of a table with these columns. */
    static ObjectNode write(Schema schema, Set<Integer> notNull) {
        ObjectNode struct = Actions.object().put("type", "struct");
        ArrayNode fields = struct.putArray("fields");
        for (int index = 0; index < schema.size(); index++) {
            Field column = schema.field(index);
            if (schema.indexOf(column.name()) != index) {
                throw new BindingException(
                        "A Delta table cannot have two columns named " + Identifiers.quote(column.name()));
            }
            fields.add(field(column, !notNull.contains(index), column.name()));
        }
        return struct;
    }

    private static ObjectNode field(Field field, boolean isNullable, String column) {
        ObjectNode json = Actions.object().put("name", field.name());
        json.set("type", write(field.type(), column));
        return json.put("nullable", isNullable).set("metadata", Actions.object());
    }

    private static JsonNode write(DataType given, String column) {
        DataType type = given.kind() == DataType.Kind.ENUM ? DataType.VARCHAR : SUBSTITUTES.getOrDefault(given, given);
        ObjectNode nested = Actions.object();
        if (type.kind() == DataType.Kind.DECIMAL) {
            return nested.textNode("decimal(" + type.precision() + "," + type.scale() + ")");
        } else if (type.kind() == DataType.Kind.MAP) {
            nested.put("type", "map").set("keyType", write(type.keyType(), column));
            nested.set("valueType", write(type.valueType(), column));
            return nested.put("valueContainsNull", true);
        } else if (Lane.of(type) == Lane.LIST) {
            nested.put("type", "array").set("elementType", write(type.elementType(), column));
            return nested.put("containsNull", true);
        } else if (type.kind() == DataType.Kind.STRUCT
                && !type.isTuple()
                && !type.fields().isEmpty()) {
            nested.put("type", "struct")
                    .putArray("fields")
                    .addAll(Lists.map(type.fields(), field -> field(field, true, column)));
            return nested;
        }
        return PRIMITIVES.entrySet().stream()
                .filter(primitive -> primitive.getValue().equals(type))
                .findFirst()
                .map(primitive -> nested.textNode(primitive.getKey()))
                .orElseThrow(() -> new UnsupportedFeatureException(
                        "The type " + type + " is not supported in a Delta table. Cast the column "
                                + Identifiers.quote(column) + " to another"));
    }
}
