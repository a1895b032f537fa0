package io.firepanda.internal.exec.expression;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.hash.GroupTable;
import io.firepanda.internal.core.hash.Keys;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.ModularBitmap;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.types.DataType;
import java.util.List;

/** IN. Over constants it is a lookup, whatever their number: in a bitmap for integers that lie close, and otherwise by hash. */
final class Membership implements ScalarKernel {
    /** A bitmap of this many bits stays in the L2 cache. */
    private static final long MAX_SPAN = 1 << 20;

    /** With this many bits for each item, one row in so many that is none of them is looked up all the same. */
    private static final int SIEVE_BITS_PER_ITEM = 64;

    private final Items items;
    private final boolean hasNullItem;

    /** Writes 1 for each row that is one of the items, and 0 for the others. */
    private interface Items {
        void test(Vector[] input, int count, long[] result);
    }

    Membership(DataType type, List<Value> constants) {
        Vector values = Vector.of(type);
        constants.stream().filter(item -> !item.isNull()).forEach(item -> values.set(values.addRow(), item.payload()));
        hasNullItem = values.size() < constants.size();
        if (values instanceof LongVector integers) {
            integers.tightenBounds();
        }
        items = values instanceof LongVector integers
                        && Long.compareUnsigned(integers.max() - integers.min(), MAX_SPAN) < 0
                ? inBitmap(integers)
                : byHash(values);
    }

    private static Items inBitmap(LongVector values) {
        long min = values.min();
        long span = values.max() - min;
        long[] bitmap = bitsOf(values.values(), values.size(), (int) span / Long.SIZE);
        return (input, count, result) -> {
            long[] keys = input[0].asLongs().values();
            for (int row = 0; row < count; row++) {
                result[row] = ModularBitmap.test(keys[row], bitmap) & Selections.within(keys[row], min, span);
            }
        };
    }

    private static Items byHash(Vector values) {
        GroupTable table = new GroupTable(List.of(values.type()));
        table.findOrAdd(new Vector[] {values}, values.size());
        long[] hashes = new long[values.size()];
        Keys.hash(new Vector[] {values}, 0, hashes.length, hashes);
        // Most rows of a filter are no item, and a bit for each item's hash tells so without a branch.
        long[] sieve = bitsOf(hashes, hashes.length, hashes.length * (SIEVE_BITS_PER_ITEM / Long.SIZE));
        Vector candidates = Vector.of(values.type());
        Scratch candidateRows = new Scratch();
        return (input, count, result) -> {
            Keys.hash(input, 0, count, result);
            int[] rows = candidateRows.ints(count);
            int passed = 0;
            for (int row = 0; row < count; row++) {
                rows[passed] = row;
                passed += (int) ModularBitmap.test(result[row], sieve);
                result[row] = 0;
            }
            candidates.gather(input[0], rows, passed);
            int[] found = OutOfLine.get(() -> table.find(new Vector[] {candidates}, candidates.size()));
            for (int index = 0; index < passed; index++) {
                result[rows[index]] = ~found[index] >>> 31;
            }
        };
    }

    /** A {@link ModularBitmap} of some numbers, with more words than {@code words}. */
    private static long[] bitsOf(long[] numbers, int count, int words) {
        long[] bitmap = new long[2 * Integer.highestOneBit(words + 1)];
        for (int index = 0; index < count; index++) {
            bitmap[ModularBitmap.wordOf(numbers[index], bitmap)] |= 1L << numbers[index];
        }
        return bitmap;
    }

    @Override
    public void apply(Vector[] arguments, Vector out, int count) {
        long[] result = out.asLongs().values();
        OutOfLine.run(() -> items.test(arguments, count, result));
        for (int row = 0; hasNullItem && row < count; row++) {
            if (result[row] == 0) {
                out.setNull(row);
            }
        }
        out.asLongs().setBounds(0, 1);
    }

    @Override
    public boolean toleratesNulls() {
        return true;
    }

    /** IN over items that vary by row. The input is the first argument. */
    static void amongColumns(Vector[] arguments, Vector out, int count) {
        Vector input = arguments[0];
        for (int row = 0; row < count; row++) {
            boolean found = false;
            boolean unknown = input.isNull(row);
            for (int item = 1; item < arguments.length && !found; item++) {
                unknown |= arguments[item].isNull(row);
                found = !input.isNull(row) && input.compare(row, arguments[item], row) == 0;
            }
            out.asLongs().values()[row] = found ? 1 : 0;
            if (unknown && !found) {
                out.setNull(row);
            }
        }
    }
}
