package io.firepanda.internal.exec.function.aggregate;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.number.Int128;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.exec.kernel.NarrowView;
import io.firepanda.internal.exec.kernel.SumOfIntegers;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;

/**
 * The sum or average of integers, decimals or points in time. Sums stay in a {@code long}, with no check, while the
 * bounds of all the input so far prove that they fit; after that they have 128 bits.
 */
final class ExactSum implements Accumulator, SumOfIntegers {
    /** Half the range of a {@code long}, which leaves room for the rounding of {@link #magnitude}. */
    private static final double NARROW_LIMIT = 0x1p62;

    private static final int FEW_GROUPS = 32;
    private static final int BANKS = 4;

    /** Rows are summed in packed form so many at a time. */
    private static final int PACKED_ROWS = 1 << 11;

    /** Enough to count those rows. */
    private static final int COUNT_BITS = 12;

    /** That many values below this have a sum that fits above the count. */
    private static final double PACKED_LIMIT = 0x1p39;

    /** The sum is unscaled, and may have more digits than the result's type allows. */
    private static final DataType STATE =
            DataType.struct(List.of(new Field("count", DataType.BIGINT), new Field("sum", DataType.HUGEINT)));

    private final Scratch packed = new Scratch();
    private final NarrowView view = new NarrowView();
    private final DataType input;
    private final boolean average;
    private final Int128 scratch = new Int128();

    /** For each group the low word of its sum and then its count, so that adding a row misses the cache once. */
    private long[] states = new long[0];

    /** Empty while the sums are narrow. */
    private long[] high = new long[0];

    private boolean wide;
    private int groupCount;

    /** No narrow sum is further from zero than this. */
    private double magnitude;

    ExactSum(DataType input, boolean average) {
        this.input = input;
        this.average = average;
    }

    private static int sumAt(int group) {
        return 2 * group;
    }

    private static int countAt(int group) {
        return 2 * group + 1;
    }

    @Override
    public void ensureGroups(int groupCount) {
        this.groupCount = groupCount;
        states = Vector.grown(states, Vector.pairs(groupCount));
        high = wide ? Vector.grown(high, groupCount) : high;
    }

    @Override
    public boolean clear() {
        Arrays.fill(states, 0, 2 * groupCount, 0);
        high = new long[0];
        wide = false;
        magnitude = 0;
        groupCount = 0;
        return true;
    }

    @Override
    public void update(Vector[] arguments, int[] groups, int count) {
        if (!(arguments[0] instanceof LongVector longs)) {
            updateWithInt128(arguments[0].asInt128(), groups, count);
            return;
        }
        long[] values = longs.values();
        boolean narrow = staysNarrow(largest(longs) * count);
        if (groupCount <= FEW_GROUPS && count > FEW_GROUPS && largest(longs) < PACKED_LIMIT) {

            for (int first = 0; first < count; first += PACKED_ROWS) {
                int from = first;
                long[] partials = packed.clearedLongs(BANKS * groupCount);
                OutOfLine.run(() -> pack(values, groups, from, Math.min(count, from + PACKED_ROWS), partials));
                OutOfLine.run(() -> addPacked(partials, narrow));
            }
        } else {
            OutOfLine.run(narrow ? () -> updateNarrow(values, groups, count) : () -> updateWide(values, groups, count));
        }
    }

    /** Wide decimals, such as earlier sums, mostly have small values. */
    private void updateWithInt128(Int128Vector values, int[] groups, int count) {
        if (!wide && view.read(values, count)) {
            view.measure(count);
            if (staysNarrow(-(double) view.min() * count)) {
                OutOfLine.run(() -> updateNarrow(values.low(), groups, count));
                return;
            }
        }
        widen();
        OutOfLine.run(() -> {
            for (int row = 0; row < count; row++) {
                addWide(groups[row], values.high()[row], values.low()[row], 1);
            }
        });
    }

    private void updateNarrow(long[] values, int[] groups, int count) {
        long[] pairs = states;
        for (int row = 0; row < count; row++) {
            int group = groups[row];
            pairs[countAt(group)]++;
            pairs[sumAt(group)] += values[row];
        }
    }

    private void updateWide(long[] values, int[] groups, int count) {
        for (int row = 0; row < count; row++) {
            addWide(groups[row], values[row] >> 63, values[row], 1);
        }
    }

    /**
     * With few groups, consecutive rows often add to the same sum, and the CPU must do those additions one after another.
     * So each group has four partial sums, used in rotation. Each keeps its row count in its low bits.
     */
    private static void pack(long[] values, int[] groups, int from, int to, long[] partials) {
        int row = from;
        for (; row < to - (BANKS - 1); row += BANKS) {
            partials[BANKS * groups[row]] += (values[row] << COUNT_BITS) + 1;
            partials[BANKS * groups[row + 1] + 1] += (values[row + 1] << COUNT_BITS) + 1;
            partials[BANKS * groups[row + 2] + 2] += (values[row + 2] << COUNT_BITS) + 1;
            partials[BANKS * groups[row + 3] + 3] += (values[row + 3] << COUNT_BITS) + 1;
        }
        for (; row < to; row++) {
            partials[BANKS * groups[row]] += (values[row] << COUNT_BITS) + 1;
        }
    }

    private void addPacked(long[] partials, boolean narrow) {
        for (int group = 0; group < groupCount; group++) {
            int at = BANKS * group;
            long total = partials[at] + partials[at + 1] + partials[at + 2] + partials[at + 3];
            long rows = total & ((1 << COUNT_BITS) - 1);
            add(narrow, group, total >> 63, total >> COUNT_BITS, rows);
        }
    }

    @Override
    public void updateOneGroup(Vector[] arguments, int[] groups, int count) {
        if (!(arguments[0] instanceof LongVector longs)) {
            update(arguments, groups, count);
            return;
        }
        long[] values = longs.values();
        long sum = 0;
        for (int row = 0; row < count; row++) {
            sum += values[row];
        }
        widen();
        if (largest(longs) * count < NARROW_LIMIT) {
            addWide(groups[0], sum >> 63, sum, count);
            return;
        }
        // The sum above may have wrapped. The sum of the values' upper 32 bits cannot, and subtracting it from the
        // wrapped sum leaves the exact sum of their lower 32 bits.
        long upper = 0;
        for (int row = 0; row < count; row++) {
            upper += values[row] >> Integer.SIZE;
        }
        addWide(groups[0], upper >> Integer.SIZE, upper << Integer.SIZE, count);
        addWide(groups[0], 0, sum - (upper << Integer.SIZE), 0);
    }

    @Override
    public boolean needsSums() {
        return true;
    }

    @Override
    public void addTotals(long[] totals, int stride, int column, int groups) {
        double largest = 0;
        for (int group = 0; group < groups; group++) {
            largest = Math.max(largest, Math.abs((double) totals[stride * group + column]));
        }
        boolean narrow = staysNarrow(largest);
        for (int group = 0; group < groups; group++) {
            long sum = totals[stride * group + column];
            add(narrow, group, sum >> 63, sum, totals[stride * group]);
        }
    }

    @Override
    public void merge(Accumulator source, int[] sourceGroups, int[] groups, int count) {
        ExactSum from = (ExactSum) source;
        int merged = from.wide || wide ? 0 : mergeNarrow(from, sourceGroups, groups, count);
        if (merged < count) {
            widen();
            mergeWide(from, sourceGroups, groups, merged, count);
        }
    }

    /**
     * Stops before a sum that may not stay narrow, and gives how many it has merged. A source may be a sum that it has
     * just made.
     */
    private int mergeNarrow(ExactSum from, int[] sourceGroups, int[] groups, int count) {
        long bits = 0;
        int index = 0;
        for (; index < count; index++) {
            long sum = states[sumAt(groups[index])] + from.states[sumAt(sourceGroups[index])];
            long size = sum ^ (sum >> 63);
            if (size >= (long) NARROW_LIMIT / 2) {
                break;
            }
            bits |= size;
            states[sumAt(groups[index])] = sum;
            states[countAt(groups[index])] += from.states[countAt(sourceGroups[index])];
        }
        magnitude = Math.max(magnitude, bits + 1.0);
        return index;
    }

    private void mergeWide(ExactSum from, int[] sourceGroups, int[] groups, int first, int count) {
        for (int index = first; index < count; index++) {
            int group = sourceGroups[index];
            addWide(groups[index], from.highOf(group), from.states[sumAt(group)], from.states[countAt(group)]);
        }
    }

    @Override
    public DataType stateType() {
        return STATE;
    }

    @Override
    public void exportStates(int firstGroup, int count, Vector out) {
        long[] counts = out.asStruct().field(0).asLongs().values();
        Int128Vector sums = out.asStruct().field(1).asInt128();
        for (int row = 0; row < count; row++) {
            counts[row] = states[countAt(firstGroup + row)];
            sums.set(row, highOf(firstGroup + row), states[sumAt(firstGroup + row)]);
        }
    }

    @Override
    public void importStates(Vector exported, int[] groups, int count) {
        long[] rows = exported.asStruct().field(0).asLongs().values();
        long[] highs = exported.asStruct().field(1).asInt128().high();
        long[] lows = exported.asStruct().field(1).asInt128().low();
        double added = 0;
        for (int row = 0; row < count; row++) {
            added += highs[row] == lows[row] >> 63 ? Math.abs((double) lows[row]) : NARROW_LIMIT;
        }
        boolean narrow = staysNarrow(added);
        for (int row = 0; row < count; row++) {
            add(narrow, groups[row], highs[row], lows[row], rows[row]);
        }
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        if (wide || average) {
            OutOfLine.run(() -> finishAny(firstGroup, count, out));
            return;
        }
        if (OutOfLine.get(() -> copySums(firstGroup, count, out.asInt128().low()))) {
            OutOfLine.run(() -> flagEmpty(firstGroup, count, out.nulls()));
        }
        out.asInt128().extendSigns(count);
    }

    /** True if some of the groups have no rows. */
    private boolean copySums(int firstGroup, int count, long[] sums) {
        long signs = 0;
        for (int row = 0; row < count; row++) {
            sums[row] = states[sumAt(firstGroup + row)];
            signs |= states[countAt(firstGroup + row)] - 1;
        }
        return signs < 0;
    }

    private void flagEmpty(int firstGroup, int count, boolean[] flags) {
        for (int row = 0; row < count; row++) {
            flags[row] |= states[countAt(firstGroup + row)] == 0;
        }
    }

    private void finishAny(int firstGroup, int count, Vector out) {
        for (int row = 0; row < count; row++) {
            int group = firstGroup + row;
            if (states[countAt(group)] == 0) {
                out.setNull(row);
            } else if (!average) {
                if (!scratch.set(high[group], states[sumAt(group)]).fits(out.type())) {
                    throw overflow();
                }
                out.asInt128().set(row, highOf(group), states[sumAt(group)]);
            } else if (out instanceof DoubleVector doubles) {
                doubles.values()[row] = mean(group);
            } else {
                // As in DuckDB, an average before 1970 is rounded towards that year.
                RoundingMode rounding = highOf(group) < 0 ? RoundingMode.DOWN : RoundingMode.HALF_DOWN;
                out.asLongs().values()[row] = total(group)
                        .divide(BigDecimal.valueOf(states[countAt(group)]), 0, rounding)
                        .longValue();
            }
        }
    }

    @Override
    public long retainedBytes() {
        return Long.BYTES * ((long) states.length + high.length);
    }

    /** Rounded once, so that it does not depend on how the rows were shared among workers. */
    private double mean(int group) {
        double divisor = states[countAt(group)] * Decimals.powerOfTenAsDouble(input.scale());
        boolean exact = highOf(group) == states[sumAt(group)] >> 63
                && Math.abs((double) states[sumAt(group)]) < Decimals.MAX_EXACT_DOUBLE
                && divisor < Decimals.MAX_EXACT_DOUBLE;
        return exact
                ? states[sumAt(group)] / divisor
                : total(group)
                        .divide(BigDecimal.valueOf(states[countAt(group)]), MathContext.DECIMAL128)
                        .doubleValue();
    }

    private BigDecimal total(int group) {
        return new BigDecimal(scratch.set(highOf(group), states[sumAt(group)]).toBigInteger(), input.scale());
    }

    private long highOf(int group) {
        return wide ? high[group] : states[sumAt(group)] >> 63;
    }

    private double largest(LongVector values) {
        return Math.max(-(double) Math.max(values.min(), Decimals.min(input)), (double)
                Math.min(values.max(), Decimals.max(input)));
    }

    private boolean staysNarrow(double added) {
        magnitude += added;
        if (magnitude >= NARROW_LIMIT) {
            widen();
        }
        return !wide;
    }

    private void widen() {
        if (!wide) {
            high = new long[states.length / 2];
            Arrays.setAll(high, group -> states[sumAt(group)] >> 63);
            wide = true;
        }
    }

    private void add(boolean narrow, int group, long addedHigh, long addedLow, long rows) {
        if (narrow) {
            states[sumAt(group)] += addedLow;
            states[countAt(group)] += rows;
        } else {
            addWide(group, addedHigh, addedLow, rows);
        }
    }

    private void addWide(int group, long addedHigh, long addedLow, long rows) {
        long sumLow = states[sumAt(group)] + addedLow;
        long sumHigh = high[group] + addedHigh + Int128.carry(states[sumAt(group)], addedLow, sumLow);
        if (((high[group] ^ sumHigh) & (addedHigh ^ sumHigh)) < 0) {
            throw overflow();
        }
        states[sumAt(group)] = sumLow;
        high[group] = sumHigh;
        states[countAt(group)] += rows;
    }

    private DataException overflow() {
        return new DataException("Overflow in the sum of " + input + " values");
    }
}
