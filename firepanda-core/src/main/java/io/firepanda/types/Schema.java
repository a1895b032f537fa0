package io.firepanda.types;

import java.util.List;
import java.util.stream.Collectors;

/** The names and types of a frame's columns, in order. */
public record Schema(List<Field> fields) {
    public Schema {
        fields = List.copyOf(fields);
    }

    /** A schema of the given columns. */
    public static Schema of(Field... fields) {
        return new Schema(List.of(fields));
    }

    /** The number of columns. */
    public int size() {
        return fields.size();
    }

    /** The column at a position, counted from 0. */
    public Field field(int index) {
        return fields.get(index);
    }

    /** The names of the columns. */
    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    /** The types of the columns. */
    public List<DataType> types() {
        return fields.stream().map(Field::type).toList();
    }

    /** The position of the first column with this name, in any letter case, or -1. */
    public int indexOf(String name) {
        for (int index = 0; index < fields.size(); index++) {
            if (fields.get(index).name().equalsIgnoreCase(name)) {
                return index;
            }
        }
        return -1;
    }

    @Override
    public String toString() {
        return fields.stream().map(Field::toString).collect(Collectors.joining(", ", "(", ")"));
    }
}
