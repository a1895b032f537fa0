package io.firepanda.internal.core.source;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a value that a query reads: the whole of it, or of a struct only some fields.
 *
 * @param fields by position, what is read of each field that is read at all; empty for the whole value
 */
public record FieldSelection(Map<Integer, FieldSelection> fields) {
    public static final FieldSelection WHOLE = new FieldSelection(Map.of());

    public boolean isWhole() {
        return fields.isEmpty();
    }

    /** What is read of one field; null if nothing is. */
    public @Nullable FieldSelection of(int field) {
        return isWhole() ? WHOLE : fields.get(field);
    }

    /** The selection of a struct that reads this of one field, and no other. */
    public FieldSelection asField(int field) {
        return new FieldSelection(Map.of(field, this));
    }

    public FieldSelection union(FieldSelection other) {
        if (isWhole() || other.isWhole()) {
            return WHOLE;
        }
        Map<Integer, FieldSelection> both = new HashMap<>(fields);
        other.fields.forEach((field, read) -> both.merge(field, read, FieldSelection::union));
        return new FieldSelection(both);
    }
}
