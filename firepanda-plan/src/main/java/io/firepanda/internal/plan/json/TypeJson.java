package io.firepanda.internal.plan.json;

import com.fasterxml.jackson.databind.JsonNode;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Types, fields and columns in JSON. */
final class TypeJson {
    static final int MAX_BINDING = 999_999;

    private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d{1,2}),(\\d{1,2})\\)");
    private static final Pattern COLUMN_ID = Pattern.compile("(\\d{1,6})\\.(\\d{1,9})");

    private TypeJson() {}

    static JsonNode write(DataType type) {
        if (type.kind() == DataType.Kind.LIST) {
            return new Members().put("list", write(type.elementType())).json();
        } else if (type.kind() == DataType.Kind.ARRAY) {
            return new Members()
                    .put("array", write(type.elementType()))
                    .put("length", type.arrayLength())
                    .json();
        } else if (type.kind() == DataType.Kind.MAP) {
            return new Members()
                    .put("map", write(type.keyType()))
                    .put("to", write(type.valueType()))
                    .json();
        } else if (type.kind() == DataType.Kind.ENUM) {
            return new Members()
                    .put("enum", Members.array(type.labels(), Members.NODES::textNode))
                    .json();
        } else if (type.kind() == DataType.Kind.STRUCT) {
            return new Members()
                    .put("struct", Members.array(type.fields(), TypeJson::write))
                    .json();
        }
        return Members.NODES.textNode(
                TypeDescriptor.of(type).isSimple() ? type.kind().name() : type.toString());
    }

    static DataType type(Element element) {
        if (element.has("list")) {
            return DataType.list(type(element.get("list")));
        }
        if (element.has("array")) {
            return DataType.array(
                    type(element.get("array")), element.get("length").integer());
        }
        if (element.has("map")) {
            return DataType.map(type(element.get("map")), type(element.get("to")));
        }
        if (element.has("enum")) {
            return DataType.enumOf(element.list("enum", Element::text));
        }
        if (element.has("struct")) {
            return DataType.struct(element.list("struct", TypeJson::field));
        }
        Matcher decimal = DECIMAL.matcher(element.text());
        if (decimal.matches()) {
            return DataType.decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
        }
        DataType simple = TypeDescriptor.simpleType(element.text());
        if (simple == null) {
            throw element.problem(element.text() + " is not a type");
        }
        return simple;
    }

    static JsonNode write(Field field) {
        return new Members()
                .put("name", field.name())
                .put("type", write(field.type()))
                .json();
    }

    static Field field(Element element) {
        return new Field(element.get("name").text(), type(element.get("type")));
    }

    static JsonNode write(Column column) {
        return new Members()
                .put("id", write(column.id()))
                .put("label", column.label())
                .put("type", write(column.type()))
                .json();
    }

    static Column column(Element element) {
        return new Column(columnId(element.get("id")), element.get("label").text(), type(element.get("type")));
    }

    static JsonNode write(ColumnId id) {
        return Members.NODES.textNode(id.binding() + "." + id.index());
    }

    static ColumnId columnId(Element element) {
        Matcher id = COLUMN_ID.matcher(element.text());
        element.expect(id.matches(), "a column id such as \"2.0\"");
        return new ColumnId(Integer.parseInt(id.group(1)), Integer.parseInt(id.group(2)));
    }
}
