package io.firepanda.internal.core.vector;

import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * STRUCT: a vector for each field, sized with this one. Under a NULL struct the fields are undefined, so a reader of
 * one field adds the struct's NULLs to the field's.
 */
public final class StructVector extends Vector {
    private final Vector[] fields;

    public StructVector(DataType type) {
        super(type);
        fields = Vector.of(type.fields().stream().map(Field::type).toList());
    }

    public int fieldCount() {
        return fields.length;
    }

    public Vector field(int index) {
        return fields[index];
    }

    /** Nobody changes the array. */
    public Vector[] fields() {
        return fields;
    }

    @Override
    void forget() {
        for (Vector field : fields) {
            field.reset(0);
        }
    }

    @Override
    void prepareResize(int rows) {
        for (Vector field : fields) {
            field.resize(rows);
        }
    }

    @Override
    void grow(int newCapacity) {
        // The fields have grown in prepareResize.
    }

    @Override
    void gatherValues(Vector source, int[] rows, int count) {
        for (int index = 0; index < fields.length; index++) {
            fields[index].gather(source.asStruct().fields[index], rows, count);
        }
    }

    @Override
    void copyValue(int row, Vector source, int sourceRow) {
        for (int index = 0; index < fields.length; index++) {
            fields[index].copy(row, source.asStruct().fields[index], sourceRow);
        }
    }

    @Override
    Object box(int row) {
        List<@Nullable Object> items = new ArrayList<>(fields.length);
        for (Vector field : fields) {
            items.add(field.get(row));
        }
        return Collections.unmodifiableList(items);
    }

    @Override
    void unbox(int row, Object payload) {
        for (int index = 0; index < fields.length; index++) {
            fields[index].set(row, ((List<?>) payload).get(index));
        }
    }

    @Override
    int compareValues(int row, Vector other, int otherRow) {
        for (int index = 0; index < fields.length; index++) {
            int order = fields[index].compare(row, other.asStruct().fields[index], otherRow);
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    @Override
    long hashValue(int row) {
        long hash = 0;
        for (Vector field : fields) {
            hash = Hashes.combine(hash, field.hash(row));
        }
        return hash;
    }

    @Override
    long valueBytes() {
        long bytes = 0;
        for (Vector field : fields) {
            bytes += field.retainedBytes();
        }
        return bytes;
    }

    @Override
    void appendValues(int start, Vector source, int offset, int count) {
        if (source.mayHaveNulls() || source == this) {
            super.appendValues(start, source, offset, count);
            return;
        }
        for (int index = 0; index < fields.length; index++) {
            fields[index].resize(start);
            fields[index].append(source.asStruct().fields[index], offset, count);
        }
    }
}
