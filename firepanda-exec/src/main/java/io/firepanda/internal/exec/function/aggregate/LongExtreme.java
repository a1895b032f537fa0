package io.firepanda.internal.exec.function.aggregate;

import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.exec.kernel.FoldAccumulator;
import io.firepanda.types.DataType;
import java.util.Arrays;

/** {@code min} or {@code max} in the LONG lane. {@code min} is the maximum of the bitwise complements, so one loop serves both. */
final class LongExtreme extends FoldAccumulator {
    private final long flip;
    private long[] best = new long[0];
    private boolean[] seen = new boolean[0];

    LongExtreme(DataType type, boolean greatest) {
        super(type);
        flip = greatest ? 0 : -1;
    }

    @Override
    public void ensureGroups(int groupCount) {
        best = Vector.grown(best, groupCount);
        if (seen.length < best.length) {
            Arrays.fill(best, seen.length, best.length, Long.MIN_VALUE);
            seen = Arrays.copyOf(seen, best.length);
        }
    }

    @Override
    public boolean clear() {
        Arrays.fill(best, Long.MIN_VALUE);
        Arrays.fill(seen, false);
        return true;
    }

    @Override
    public void update(Vector[] arguments, int[] groups, int count) {
        long[] values = arguments[0].asLongs().values();
        for (int row = 0; row < count; row++) {
            int group = groups[row];
            best[group] = Math.max(best[group], values[row] ^ flip);
            seen[group] = true;
        }
    }

    @Override
    public void updateOneGroup(Vector[] arguments, int[] groups, int count) {
        long[] values = arguments[0].asLongs().values();
        long max = best[groups[0]];
        for (int row = 0; row < count; row++) {
            max = Math.max(max, values[row] ^ flip);
        }
        best[groups[0]] = max;
        seen[groups[0]] = true;
    }

    @Override
    public void merge(Accumulator source, int[] sourceGroups, int[] groups, int count) {
        LongExtreme from = (LongExtreme) source;
        for (int index = 0; index < count; index++) {
            best[groups[index]] = Math.max(best[groups[index]], from.best[sourceGroups[index]]);
            seen[groups[index]] |= from.seen[sourceGroups[index]];
        }
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        for (int row = 0; row < count; row++) {
            out.asLongs().values()[row] = best[firstGroup + row] ^ flip;
            if (!seen[firstGroup + row]) {
                out.setNull(row);
            }
        }
    }

    @Override
    public long retainedBytes() {
        return (Long.BYTES + 1L) * best.length;
    }
}
