package io.firepanda.internal.io.json;

import io.firepanda.internal.io.text.Columns;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What the JSON values at one place become.
 *
 * @param keys of a struct's fields, as they are in the file
 * @param children a struct's fields, or a list's element
 */
record Target(DataType type, Way way, List<String> keys, List<Target> children) {
    static final Target JSON = new Target(DataType.VARCHAR, Way.AS_JSON, List.of(), List.of());

    enum Way {
        /** As the survey read it. */
        GUESSED,
        /** By a cast from a string's content, or from any other value's JSON. */
        CAST,
        /** It stays JSON text. */
        AS_JSON
    }

    static Target of(DataType type) {
        return type.kind() == DataType.Kind.LIST
                ? list(of(type.elementType()))
                : new Target(type, Way.CAST, List.of(), List.of());
    }

    static Target list(Target element) {
        return new Target(DataType.list(element.type), Way.CAST, List.of(), List.of(element));
    }

    static Target struct(List<String> keys, List<Target> members) {
        List<String> names = Columns.distinct(keys);
        List<Field> fields = IntStream.range(0, keys.size())
                .mapToObj(index -> new Field(names.get(index), members.get(index).type))
                .toList();
        return new Target(DataType.struct(fields), Way.CAST, keys, members);
    }
}
