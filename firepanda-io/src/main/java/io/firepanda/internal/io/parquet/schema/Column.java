package io.firepanda.internal.io.parquet.schema;

import io.firepanda.internal.core.source.FieldSelection;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.Type;

/** A column of a Parquet file, or a part of a nested one. */
public sealed interface Column {
    DataType type();

    Levels levels();

    /** The leaves in the file's order. Any one's levels tell the shape of this column. */
    List<Leaf> leaves();

    /** The same column, with an {@link Unread} for each field of its structs that is not selected. */
    default Column selecting(FieldSelection selection) {
        return this;
    }

    /**
     * What a leaf's levels say of a column above it, or of the leaf itself.
     *
     * @param depth the number of lists around the column; a higher repetition level continues one of its values
     * @param slot the least definition level at which it has a row: below it, a list around it is empty or NULL
     * @param defined the least definition level at which that row is not NULL
     */
    record Levels(int depth, int slot, int defined) {}

    /** What the stored bits need to become a value of the leaf's type. */
    enum Meaning {
        AS_STORED,
        UNSIGNED,
        SECONDS,
        MILLIS,
        NANOS,
        /** From a writer that stores infinity as the extreme counts. */
        NANOS_OR_INFINITY,
        UUID,
        /** Parquet has no unit of seconds. */
        SECONDS_AS_MILLIS
    }

    /**
     * Values that are stored together.
     *
     * @param index the position among all leaves of the file, which is that of its chunk in a row group
     * @param length the bytes of each INT96 or FIXED_LEN_BYTE_ARRAY value; 0 for other types
     */
    record Leaf(int index, List<String> path, DataType type, Levels levels, Type physical, int length, Meaning meaning)
            implements Column {
        @Override
        public List<Leaf> leaves() {
            return List.of(this);
        }

        public String name() {
            return String.join(".", path);
        }

        public boolean isStoredAsBytes() {
            return physical == Type.BYTE_ARRAY || length > 0;
        }
    }

    /** A field that a query does not use. It has no leaves, and is read as NULL. */
    record Unread(DataType type, Levels levels) implements Column {
        @Override
        public List<Leaf> leaves() {
            return List.of();
        }
    }

    record ListOf(DataType type, Levels levels, Column element) implements Column {
        @Override
        public List<Leaf> leaves() {
            return element.leaves();
        }
    }

    record StructOf(DataType type, Levels levels, List<Column> fields) implements Column {
        @Override
        public List<Leaf> leaves() {
            return fields.stream().flatMap(field -> field.leaves().stream()).toList();
        }

        @Override
        public Column selecting(FieldSelection selection) {
            List<Column> selected = new ArrayList<>();
            for (Column field : fields) {
                FieldSelection wanted = selection.of(selected.size());
                selected.add(wanted == null ? new Unread(field.type(), field.levels()) : field.selecting(wanted));
            }
            return new StructOf(type, levels, selected);
        }

        /** Without the fields, at any depth of structs, that a schema does not name. It stays whole if none would be left. */
        public StructOf narrowedTo(Schema wanted) {
            List<Field> names = new ArrayList<>();
            List<Column> kept = new ArrayList<>();
            for (int index = 0; index < fields.size(); index++) {
                String name = type.fields().get(index).name();
                if (wanted.indexOf(name) >= 0) {
                    DataType shape = wanted.field(wanted.indexOf(name)).type();
                    Column field = fields.get(index) instanceof StructOf inner && shape.kind() == DataType.Kind.STRUCT
                            ? inner.narrowedTo(new Schema(shape.fields()))
                            : fields.get(index);
                    kept.add(field);
                    names.add(new Field(name, field.type()));
                }
            }
            return kept.isEmpty() ? this : new StructOf(DataType.struct(names), levels, kept);
        }
    }
}
