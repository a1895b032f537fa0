package io.firepanda.internal.core.hash;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Numbers distinct keys from 0 in the order in which they first come, and keeps them. NULL is a key like any other.
 *
 * <p>It adapts to the data. A clustered key needs no index at all. Keys that pack into a small range index an array, and those that pack into a {@code long}
 * are compared as one. Any others are found by a 64-bit hash and then checked a column at a time.
 */
public final class GroupTable {
    /** An array of this many slots is always used: 4 MB, of which only the touched lines reach the cache. */
    private static final int ALWAYS_DIRECT = 1 << 20;

    /** A hashed group takes 32 to 64 bytes, so an array with this many slots a group is no larger. */
    private static final int SLOTS_PER_GROUP = 16;

    /** Keeps a tiny input from paying for a large array. */
    private static final int SLOTS_PER_ROW = 64;

    private static final int MAX_DIRECT = 1 << 29;

    private final Vector[] keys;
    private final Vector[] newKeys;
    private final Scratch rowCodes = new Scratch();
    private final Scratch rowGroups = new Scratch();
    private final Scratch addedRows = new Scratch();
    private final Scratch checkedRows = new Scratch();
    private final Scratch checkedGroups = new Scratch();
    private @Nullable KeyPacker packer;
    private CodeIndex index;
    private int size;

    /** The hash of each group, once keys that are costly to hash are found by it. */
    private long @Nullable [] hashes;

    /** While one integer key only ever rises, each change of value is a new group, and the index stays empty. */
    private boolean rising;

    private long rowsSeen;

    public GroupTable(List<DataType> types) {
        keys = Vector.of(types);
        newKeys = Vector.of(types);
        packer = KeyPacker.of(types);
        rising = types.size() == 1 && Lane.of(types.get(0)) == Lane.LONG;
        index = packer == null ? new CodeIndex.Hashed(size) : new CodeIndex.Direct(1);
    }

    /** A table for about {@code expected} keys that a hash has picked out of many, which are neither dense nor few. */
    public static GroupTable forScatteredKeys(List<DataType> types, int expected) {
        GroupTable table = new GroupTable(types);
        table.rising = false;
        table.packer = null;
        table.index = new CodeIndex.Hashed(expected);
        return table;
    }

    /** Empties a table that {@link #forScatteredKeys} made, and keeps its arrays for the next keys. */
    public void clear() {
        ((CodeIndex.Hashed) index).clear();
        Stream.of(keys).forEach(key -> key.reset(0));
        size = 0;
    }

    /** The size of the index that keys which have only risen so far would need as soon as one did not. */
    public long deferredBytes() {
        return rising ? (long) Integer.BYTES * SLOTS_PER_GROUP * size : 0;
    }

    public int size() {
        return size;
    }

    /** The key of each group. */
    public Vector[] keys() {
        return keys;
    }

    /** Whether there is one integer key, in whose order the groups are. */
    public boolean isRising() {
        return rising;
    }

    /** Whether the keys have only risen, or fill their range well enough to index an array. */
    public boolean isDense() {
        return index instanceof CodeIndex.Direct;
    }

    /** Whether the keys have turned out too many or too wide to pack. */
    public boolean isHashed() {
        return packer == null;
    }

    /** The group of each row, new ones added. The array lasts until the next call. */
    public int[] findOrAdd(Vector[] input, int count) {
        rowsSeen += count;
        if (keepsRising(input, count)) {
            return OutOfLine.get(() -> addRuns(input, count));
        }
        startIndexing();
        OutOfLine.run(() -> adaptTo(input, count));
        long[] codes = rowCodes.longs(count);
        if (packer != null) {
            packer.pack(input, count, codes);
        } else {
            Keys.hash(input, 0, count, codes);
        }
        return findOrAddCodes(input, count, codes);
    }

    /** As {@link #findOrAdd(Vector[], int)}, for keys that are some groups of another table, whose hashes it may know. */
    public int[] findOrAdd(Vector[] input, int count, GroupTable source, int[] sourceGroups) {
        long[] known = source.hashes;
        if (known == null || packer != null) {
            return findOrAdd(input, count);
        }
        long[] codes = rowCodes.longs(count);
        for (int row = 0; row < count; row++) {
            codes[row] = known[sourceGroups[row]];
        }
        return findOrAddCodes(input, count, codes);
    }

    private int[] findOrAddCodes(Vector[] input, int count, long[] codes) {
        int[] groups = rowGroups.ints(count);
        int[] newRows = addedRows.ints(count);
        int added = OutOfLine.getAsInt(() -> index.findOrAdd(codes, count, size, groups, newRows));
        store(input, newRows, added, codes);
        if (packer == null && added < count && mayCollide(input)) {
            OutOfLine.run(() -> resolveCollisions(input, count, codes, groups, newRows, added));
        }
        return groups;
    }

    /** Writes the {@link Keys#hash} of {@code count} groups from {@code first} on. */
    public void hash(int first, int count, long[] out) {
        if (hashes != null) {
            System.arraycopy(hashes, first, out, 0, count);
        } else {
            Keys.hash(keys, first, count, out);
        }
    }

    /** The group of each row, or -1. The array lasts until the next call. */
    public int[] find(Vector[] input, int count) {
        startIndexing();
        long[] codes = rowCodes.longs(count);
        int[] groups = rowGroups.ints(count);
        if (packer != null) {
            packer.packKnown(input, count, codes);
            index.find(codes, count, groups);
        } else {
            Keys.hash(input, 0, count, codes);
            index.find(codes, count, groups);
            if (mayCollide(input)) {
                resolveCollisions(input, count, codes, groups, null, 0);
            }
        }
        return groups;
    }

    /** Adds the rows' keys, and selects the first row of each that is new. */
    public int selectNew(Vector[] input, int count, int[] out) {
        int before = size;
        int[] groups = findOrAdd(input, count);
        boolean[] taken = addedRows.clearedFlags(size - before);
        int selected = 0;
        for (int row = 0; row < count; row++) {
            if (groups[row] >= before && !taken[groups[row] - before]) {
                taken[groups[row] - before] = true;
                out[selected++] = row;
            }
        }
        return selected;
    }

    public long retainedBytes() {
        long bytes = index.retainedBytes()
                + (hashes == null ? 0 : (long) Long.BYTES * hashes.length)
                + (packer == null ? 0 : packer.retainedBytes());
        for (Vector key : keys) {
            bytes += key.retainedBytes();
        }
        return bytes;
    }

    /** Whether these rows too can be added without an index. */
    public boolean keepsRising(Vector[] input, int count) {
        if (!rising) {
            return false;
        }
        LongVector key = input[0].asLongs();
        long[] values = key.values();
        boolean rises = count > 0 && !key.mayHaveNulls() && (size == 0 || values[0] >= lastKey());
        for (int row = 1; rises && row < count; row++) {
            rises = values[row] >= values[row - 1];
        }
        return rises;
    }

    private long lastKey() {
        return keys[0].asLongs().values()[size - 1];
    }

    private int[] addRuns(Vector[] input, int count) {
        long[] values = input[0].asLongs().values();
        int[] groups = rowGroups.ints(count);
        int[] newRows = addedRows.ints(count);
        long previous = size == 0 ? ~values[0] : lastKey();
        int lastGroup = size - 1;
        int added = 0;
        for (int row = 0; row < count; row++) {
            long change = values[row] ^ previous;
            newRows[added] = row;
            added += (int) ((change | -change) >>> 63);
            groups[row] = lastGroup + added;
            previous = values[row];
        }
        store(input, newRows, added, values);
        return groups;
    }

    private void startIndexing() {
        if (rising) {
            rising = false;
            adaptTo(keys, size);
        }
    }

    private void adaptTo(Vector[] input, int count) {
        KeyPacker current = packer;
        if (current == null) {
            return;
        }
        KeyPacker.Fit fit = current.admit(input, count);
        if (fit == KeyPacker.Fit.IMPOSSIBLE) {
            packer = null;
            reindexByHash();
            return;
        }
        long affordable = Math.max(Math.min(ALWAYS_DIRECT, SLOTS_PER_ROW * rowsSeen), (long) SLOTS_PER_GROUP * size);
        boolean direct = current.codeCount() <= Math.min(MAX_DIRECT, affordable);
        if (fit == KeyPacker.Fit.CHANGED || (direct && !isDense())) {
            index = direct ? new CodeIndex.Direct((int) current.codeCount()) : new CodeIndex.Hashed(size);
            reindexByCode(current);
            current.admit(input, count);
        }
    }

    private void reindexByCode(KeyPacker current) {
        int batch = Math.min(size, Batch.CAPACITY);
        int[] rows = checkedRows.ints(batch);
        long[] codes = rowCodes.longs(batch);
        for (int first = 0; first < size; first += batch) {
            int count = Selections.run(first, Math.min(batch, size - first), rows);
            for (int key = 0; key < keys.length; key++) {
                newKeys[key].gather(keys[key], rows, count);
            }
            current.admit(newKeys, count);
            current.pack(newKeys, count, codes);
            index.findOrAdd(codes, count, first, rowGroups.ints(count), addedRows.ints(count));
        }
    }

    private void reindexByHash() {
        CodeIndex.Hashed hashed = new CodeIndex.Hashed(size);
        index = hashed;
        long[] all = new long[size];
        Keys.hash(keys, 0, size, all);
        hashes = Stream.of(keys).allMatch(LongVector.class::isInstance) ? null : all;
        OutOfLine.run(() -> hashed.addDistinct(all));
    }

    private void store(Vector[] input, int[] rows, int count, long[] codes) {
        if (hashes != null) {
            long[] grown = Vector.grown(hashes, size + count);
            for (int index = 0; index < count; index++) {
                grown[size + index] = codes[rows[index]];
            }
            hashes = grown;
        }
        for (int key = 0; count > 0 && key < keys.length; key++) {
            newKeys[key].gather(input[key], rows, count);
            keys[key].appendSharing(newKeys[key], 0, count);
        }
        size += count;
    }

    /** No two integers have the same hash, but NULL has the hash of one. */
    private boolean mayCollide(Vector[] input) {
        return !(keys.length == 1 && keys[0] instanceof LongVector)
                || keys[0].mayHaveNulls()
                || input[0].mayHaveNulls();
    }

    /**
     * Checks that each row found its own key. One whose hash belongs to another key moves on to further codes.
     *
     * @param newRows those that have made their groups, and need no check; null if keys are not to be added
     */
    private void resolveCollisions(
            Vector[] input, int count, long[] codes, int[] groups, int @Nullable [] newRows, int added) {
        int[] rows = checkedRows.ints(count);
        int[] found = checkedGroups.ints(count);
        System.arraycopy(groups, 0, found, 0, count);
        for (int index = 0; newRows != null && index < added; index++) {
            found[newRows[index]] = -1;
        }
        int pairs = Selections.whereNegative(found, false, count, rows);
        Selections.gather(groups, rows, pairs, found);
        if (Keys.keepEqual(input, rows, keys, found, pairs) == pairs) {
            return;
        }
        for (int row = 0; row < count; row++) {
            long[] code = {codes[row]};
            int[] group = {groups[row]};
            while (group[0] >= 0 && !Keys.equal(input, row, keys, group[0])) {
                code[0]++;
                if (newRows != null) {
                    store(input, new int[] {row}, index.findOrAdd(code, 1, size, group, new int[1]), codes);
                } else {
                    index.find(code, 1, group);
                }
            }
            groups[row] = group[0];
        }
    }
}
