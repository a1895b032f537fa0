package io.firepanda.internal.exec.function.json;

import io.firepanda.internal.core.json.JsonDocument;
import io.firepanda.internal.core.json.JsonText;
import io.firepanda.internal.core.vector.ByteBuilder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The shape that some JSON values have in common, as {@code json_structure} gives it. Values that have none are
 * "JSON".
 */
final class Structure {
    private static final String MIXED = "JSON";
    private static final List<String> NUMBERS = List.of("UBIGINT", "BIGINT", "HUGEINT", "DOUBLE");

    private final Map<String, Structure> members = new LinkedHashMap<>();
    private String type = "NULL";

    static Structure of(JsonDocument document) {
        Structure structure = new Structure();
        structure.add(document, 0);
        return structure;
    }

    private void add(JsonDocument document, int value) {
        String own = JsonText.typeName(document, value);
        if (type.equals("NULL") || own.equals("NULL") || type.equals(own)) {
            type = own.equals("NULL") ? type : own;
        } else if (NUMBERS.contains(type) && NUMBERS.contains(own)) {
            type = type.equals("DOUBLE") || own.equals("DOUBLE") ? "DOUBLE" : "HUGEINT";
        } else {
            type = MIXED;
        }
        if (!type.equals(MIXED)) {
            document.forEachMember(
                    value,
                    member -> members.computeIfAbsent(
                                    own.equals("ARRAY")
                                            ? ""
                                            : new String(document.text(member - 1), StandardCharsets.UTF_8),
                                    key -> new Structure())
                            .add(document, member));
        }
    }

    void write(ByteBuilder out) {
        if (type.equals("ARRAY")) {
            members.getOrDefault("", new Structure()).write(out.append('['));
            out.append(']');
        } else if (type.equals("OBJECT") && !members.isEmpty()) {
            int first = out.append('{').length();
            members.forEach((key, member) -> {
                byte[] name = key.getBytes(StandardCharsets.UTF_8);
                JsonText.string(name, 0, name.length, out.length() == first ? out : out.append(','));
                member.write(out.append(':'));
            });
            out.append('}');
        } else {
            out.append('"').append(type.equals("OBJECT") ? MIXED : type).append('"');
        }
    }
}
