package io.firepanda.internal.storage;

import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Vector;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A column chunk, and newer values for a few of its rows. Whoever makes one holds a reference on both chunks.
 *
 * @param rows the rows that have newer values, in ascending order
 * @param patch those values; null if there are none
 */
@SuppressWarnings("ArrayRecordComponent")
record EditedColumn(ColumnChunk base, int[] rows, @Nullable ColumnChunk patch) {
    /**
     * Each update copies the patch, and a full one costs a rewrite of the chunk. The two are about equal near its
     * square root.
     */
    private static final int MAX_PATCH_ROWS = 256;

    static EditedColumn of(ColumnChunk base) {
        return new EditedColumn(base, new int[0], null);
    }

    EditedColumn retain() {
        base.retain();
        if (patch != null) {
            patch.retain();
        }
        return this;
    }

    void release() {
        base.release();
        if (patch != null) {
            patch.release();
        }
    }

    /** The column with new values in some rows, which ascend. */
    EditedColumn with(int[] changed, Vector values, MemoryPool memory) {
        if (rows.length + changed.length > Math.min(MAX_PATCH_ROWS, base.size() / 2)) {
            Vector all = read(null);
            overwrite(all, changed, values);
            return of(store(all, memory));
        }
        int[] union = IntStream.concat(
                        IntStream.of(rows), IntStream.of(changed).filter(row -> Arrays.binarySearch(rows, row) < 0))
                .toArray();
        Arrays.sort(union);
        Vector patched = read(union);
        for (int index = 0; index < changed.length; index++) {
            patched.copy(Arrays.binarySearch(union, changed[index]), values, index);
        }
        ColumnChunk stored = store(patched, memory);
        return new EditedColumn(base.retain(), union, stored);
    }

    /** A plain column of some rows, or with null of all. */
    EditedColumn rewritten(int @Nullable [] kept, MemoryPool memory) {
        return kept == null && patch == null ? retain() : of(store(read(kept), memory));
    }

    /** A chunk needs a list's elements in the order of their rows, which overwriting has upset. */
    static ColumnChunk store(Vector values, MemoryPool memory) {
        if (!values.type().isNested()) {
            return ColumnChunk.of(values, memory);
        }
        Vector ordered = Vector.of(values.type());
        ordered.append(values);
        return ColumnChunk.of(ordered, memory);
    }

    /** A new vector of some rows in any order, or with null of all, which the caller may change. */
    Vector read(int @Nullable [] wanted) {
        Vector values = Vector.of(base.type());
        if (wanted == null) {
            base.read(0, base.size(), values);
        } else {
            base.gather(0, wanted, wanted.length, values);
        }
        if (values instanceof BytesVector || values.type().isNested()) {
            Vector borrowed = values;
            values = Vector.of(base.type());
            values.appendSharing(borrowed, 0, borrowed.size());
        }
        if (patch != null) {
            Vector newer = Vector.of(base.type());
            patch.read(0, patch.size(), newer);
            if (wanted == null) {
                overwrite(values, rows, newer);
            }
            for (int index = 0; wanted != null && index < wanted.length; index++) {
                int place = Arrays.binarySearch(rows, wanted[index]);
                if (place >= 0) {
                    values.copy(index, newer, place);
                }
            }
        }
        return values;
    }

    private static void overwrite(Vector target, int[] rows, Vector values) {
        for (int index = 0; index < rows.length; index++) {
            target.copy(rows[index], values, index);
        }
    }
}
