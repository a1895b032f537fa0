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

    private final GroupTable items;

    /** A bit for the hash of each item. Most rows of a filter are no item, and this tells so without a branch. */
    private final long[] sieve;

    private final Vector candidates;
    private final Scratch candidateRows = new Scratch();
    private final long[] bitmap;
    private final long min;
    private final long span;
    private final boolean hasNullItem;

    Membership(DataType type, List<Value> constants) {
        Vector values = Vector.of(type);
        constants.stream().filter(item -> !item.isNull()).forEach(item -> values.set(values.addRow(), item.payload()));
        hasNullItem = values.size() < constants.size();
        items = new GroupTable(List.of(type));
        items.findOrAdd(new Vector[] {values}, values.size());
        candidates = Vector.of(type);
        sieve = new long[2 * Integer.highestOneBit(1 + values.size() * (SIEVE_BITS_PER_ITEM / Long.SIZE))];
        long[] hashes = new long[values.size()];
        Keys.hash(new Vector[] {values}, 0, hashes.length, hashes);
        for (long hash : hashes) {
            sieve[ModularBitmap.wordOf(hash, sieve)] |= 1L << hash;
        }
        LongVector integers = values instanceof LongVector longs ? longs : new LongVector(DataType.BIGINT);
        integers.tightenBounds();
        min = integers.min();
        span = integers.max() - min;
        bitmap = new long
                [integers.size() == 0 || span < 0 || span >= MAX_SPAN
                        ? 0
                        : 2 * Integer.highestOneBit((int) span / Long.SIZE + 1)];
        for (int row = 0; bitmap.length > 0 && row < integers.size(); row++) {
            bitmap[ModularBitmap.wordOf(integers.values()[row], bitmap)] |= 1L << integers.values()[row];
        }
    }

    @Override
    public void apply(Vector[] arguments, Vector out, int count) {
        long[] result = out.asLongs().values();
        if (bitmap.length > 0) {
            long[] values = arguments[0].asLongs().values();
            for (int row = 0; row < count; row++) {
                result[row] = ModularBitmap.test(values[row], bitmap) & Selections.within(values[row], min, span);
            }
        } else {
            lookUp(arguments, result, count);
        }
        for (int row = 0; hasNullItem && row < count; row++) {
            if (result[row] == 0) {
                out.setNull(row);
            }
        }
        out.asLongs().setBounds(0, 1);
    }

    private void lookUp(Vector[] arguments, long[] result, int count) {
        Keys.hash(arguments, 0, count, result);
        int[] rows = candidateRows.ints(count);
        int passed = 0;
        for (int row = 0; row < count; row++) {
            rows[passed] = row;
            passed += (int) ModularBitmap.test(result[row], sieve);
            result[row] = 0;
        }
        candidates.gather(arguments[0], rows, passed);
        int[] found = OutOfLine.get(() -> items.find(new Vector[] {candidates}, candidates.size()));
        for (int index = 0; index < passed; index++) {
            result[rows[index]] = ~found[index] >>> 31;
        }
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
