package io.firepanda.internal.core.hash;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Interner;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Packs a row's keys into one number, in mixed radix, for as long as they fit. An integer's digit is its distance from
 * the least seen, and a string's its number among the distinct ones; 0 is NULL. Ranges start from the first batch's
 * bounds and at least double when they are outgrown, so the codes seldom change.
 */
final class KeyPacker {
    /** Past this many distinct values, numbering strings first costs more than hashing the whole key. */
    private static final int MAX_DISTINCT_STRINGS = 1 << 17;

    /** Long strings must be hashed and compared either way, so numbering them pays only while they stay in the cache. */
    private static final int MAX_PLAIN_BYTES = 1 << 18;

    /**
     * A dictionary of so few entries is numbered whole when it is first seen. That must not depend on the batch, since admitting
     * keys for a second time must change nothing.
     */
    private static final int MAX_ENTRIES_NUMBERED_WHOLE = 256;

    private static final long MAX_MAGNITUDE = 1L << 60;

    /** What a batch did to the packing. */
    enum Fit {
        SAME,
        CHANGED,
        IMPOSSIBLE
    }

    private final List<Digit> digits;

    private KeyPacker(List<Digit> digits) {
        this.digits = digits;
    }

    static @Nullable KeyPacker of(List<DataType> types) {
        List<Digit> digits = new ArrayList<>();
        for (DataType type : types) {
            switch (Lane.of(type)) {
                case LONG -> digits.add(new IntegerDigit());
                case BYTES -> digits.add(new StringDigit(type));
                default -> {
                    return null;
                }
            }
        }
        return new KeyPacker(digits);
    }

    /** Widens the digits to hold these keys. */
    Fit admit(Vector[] keys, int count) {
        boolean changed = false;
        for (int key = 0; key < keys.length; key++) {
            Digit digit = digits.get(key);
            Vector values = keys[key];
            Fit fit = OutOfLine.get(() -> digit.admit(values, count));
            if (fit == Fit.IMPOSSIBLE) {
                return fit;
            }
            changed |= fit == Fit.CHANGED;
        }
        return !changed ? Fit.SAME : codeCount() < 0 ? Fit.IMPOSSIBLE : Fit.CHANGED;
    }

    /** How many codes there are, or -1 if a {@code long} cannot count them. */
    long codeCount() {
        long product = 1;
        for (Digit digit : digits) {
            if (digit.radix > Long.MAX_VALUE / product) {
                return -1;
            }
            product *= digit.radix;
        }
        return product;
    }

    /** Codes the keys that were last admitted. */
    void pack(Vector[] keys, int count, long[] codes) {
        Arrays.fill(codes, 0, count, 0);
        for (int key = 0; key < keys.length; key++) {
            Digit digit = digits.get(key);
            Vector values = keys[key];
            OutOfLine.run(() -> digit.append(values, count, codes));
        }
    }

    /** Codes keys without admitting them. One that was never admitted may get -1. */
    void packKnown(Vector[] keys, int count, long[] codes) {
        Arrays.fill(codes, 0, count, 0);
        for (int key = 0; key < keys.length; key++) {
            Digit digit = digits.get(key);
            for (int row = 0; row < count; row++) {
                long value = keys[key].isNull(row) ? 0 : digit.lookUp(keys[key], row);
                codes[row] = (value | codes[row]) < 0 ? -1 : codes[row] * digit.radix + value;
            }
        }
    }

    long retainedBytes() {
        long bytes = 0;
        for (Digit digit : digits) {
            bytes += digit.retainedBytes();
        }
        return bytes;
    }

    private abstract static class Digit {
        long radix = 1;

        abstract Fit admit(Vector key, int count);

        abstract void append(Vector key, int count, long[] codes);

        /** The digit of a non-NULL value, or -1 if it has none. */
        abstract long lookUp(Vector key, int row);

        long retainedBytes() {
            return 0;
        }
    }

    private static final class IntegerDigit extends Digit {
        private long min = 1;
        private long max = 0;

        @Override
        Fit admit(Vector key, int count) {
            LongVector longs = key.asLongs();
            if ((longs.min() >= min && longs.max() <= max)
                    || OutOfLine.get(() -> Selections.areAllWithin(longs.values(), count, min, max))) {
                return Fit.SAME;
            }
            long least = Long.MAX_VALUE;
            long greatest = Long.MIN_VALUE;
            long[] values = longs.values();
            for (int row = 0; row < count; row++) {
                if (!key.isNull(row)) {
                    least = Math.min(least, values[row]);
                    greatest = Math.max(greatest, values[row]);
                }
            }
            // Stated bounds that the values come near are taken whole, so that later batches need not be read.
            if (least <= greatest
                    && (double) longs.max() - (double) longs.min() <= 2 * ((double) greatest - (double) least)) {
                least = longs.min();
                greatest = longs.max();
            }
            if (least > greatest || (least >= min && greatest <= max)) {
                return Fit.SAME;
            }
            if (least < -MAX_MAGNITUDE || greatest > MAX_MAGNITUDE) {
                return Fit.IMPOSSIBLE;
            }
            long span = radix - 1;
            min = span == 0 ? least : least < min ? Math.max(-MAX_MAGNITUDE, Math.min(least, min - span)) : min;
            max = span == 0 ? greatest : greatest > max ? Math.min(MAX_MAGNITUDE, Math.max(greatest, max + span)) : max;
            radix = max - min + 2;
            return Fit.CHANGED;
        }

        @Override
        void append(Vector key, int count, long[] codes) {
            long[] values = key.asLongs().values();
            long base = min - 1;
            long scale = radix;
            if (key.mayHaveNulls()) {
                boolean[] nulls = key.nulls();
                for (int row = 0; row < count; row++) {
                    codes[row] = codes[row] * scale + (values[row] - base & Selections.maskUnless(nulls[row]));
                }
            } else {
                for (int row = 0; row < count; row++) {
                    codes[row] = codes[row] * scale + (values[row] - base);
                }
            }
        }

        @Override
        long lookUp(Vector key, int row) {
            long value = key.asLongs().values()[row];
            return value < min || value > max ? -1 : value - min + 1;
        }
    }

    private static final class StringDigit extends Digit {
        private final Interner interner;
        private final Scratch rowDigits = new Scratch();
        private final Scratch freshEntries = new Scratch();
        private final BytesVector freshStrings;
        private @Nullable BytesVector dictionary;

        /** For each entry of the dictionary its digit, or 0 until a row uses it. */
        private int[] entryDigits = new int[0];

        /** Whether all entries have their digits, so that those of the rows need not be written out. */
        private boolean knowsAllEntries;

        StringDigit(DataType type) {
            interner = new Interner(type);
            freshStrings = new BytesVector(type);
        }

        @Override
        Fit admit(Vector key, int count) {
            BytesVector strings = key.asBytes();
            int[] digits = rowDigits.ints(count);
            BytesVector entries = strings.dictionary();
            if (entries == null) {
                interner.internAll(strings, 0, count, digits);
                for (int row = 0; row < count; row++) {
                    digits[row]++;
                }
            } else {
                translate(strings, entries, count, digits);
            }
            if (interner.size() < radix) {
                return Fit.SAME;
            }
            radix = 2L * Integer.highestOneBit(interner.size());
            return interner.size() > MAX_DISTINCT_STRINGS
                            || (entries == null && interner.entries().data().length > MAX_PLAIN_BYTES)
                    ? Fit.IMPOSSIBLE
                    : Fit.CHANGED;
        }

        private void translate(BytesVector strings, BytesVector entries, int count, int[] digits) {
            if (entries != dictionary) {
                dictionary = entries;
                entryDigits = new int[entries.size()];
                knowsAllEntries = entries.size() <= MAX_ENTRIES_NUMBERED_WHOLE;
                if (knowsAllEntries) {
                    Arrays.setAll(entryDigits, entry -> intern(entries, entry));
                }
            }
            if (isReadByEntry(strings)) {
                return;
            }
            int[] codes = strings.codes();
            int[] known = entryDigits;
            if (!lookUpAll(known, codes, count, digits)) {
                OutOfLine.run(() -> numberNewEntries(entries, codes, count));
                lookUpAll(known, codes, count, digits);
            }
            if (strings.mayHaveNulls()) {
                clearNulls(strings.nulls(), count, digits);
            }
        }

        /** Gives a digit to each entry that a row uses and that has none. They are interned together, so that their cache misses overlap. */
        private void numberNewEntries(BytesVector entries, int[] codes, int count) {
            int[] known = entryDigits;
            int[] fresh = freshEntries.ints(count);
            int found = 0;
            for (int row = 0; row < count; row++) {
                int isNew = known[codes[row]] - 1 >>> 31;
                fresh[found] = codes[row];
                known[codes[row]] |= isNew;
                found += isNew;
            }
            int[] numbers = rowDigits.ints(count);
            freshStrings.gather(entries, fresh, found);
            interner.internAll(freshStrings, 0, found, numbers);
            for (int index = 0; index < found; index++) {
                known[fresh[index]] = 1 + numbers[index];
            }
        }

        private boolean isReadByEntry(BytesVector strings) {
            return knowsAllEntries && strings.dictionary() != null && !strings.mayHaveNulls();
        }

        /** False if some entry has no digit yet. */
        private static boolean lookUpAll(int[] known, int[] codes, int count, int[] digits) {
            int unknown = 0;
            for (int row = 0; row < count; row++) {
                int digit = known[codes[row]];
                digits[row] = digit;
                unknown |= digit - 1;
            }
            return unknown >= 0;
        }

        private static void clearNulls(boolean[] nulls, int count, int[] digits) {
            for (int row = 0; row < count; row++) {
                digits[row] &= Selections.maskUnless(nulls[row]);
            }
        }

        private int intern(BytesVector strings, int row) {
            return 1 + interner.intern(strings.data(), strings.start(row), strings.length(row));
        }

        @Override
        void append(Vector key, int count, long[] codes) {
            long scale = radix;
            if (isReadByEntry(key.asBytes())) {
                appendByEntry(key.asBytes().codes(), entryDigits, scale, count, codes);
                return;
            }
            int[] digits = rowDigits.ints(count);
            for (int row = 0; row < count; row++) {
                codes[row] = codes[row] * scale + digits[row];
            }
        }

        private static void appendByEntry(int[] entries, int[] digits, long scale, int count, long[] codes) {
            for (int row = 0; row < count; row++) {
                codes[row] = codes[row] * scale + digits[entries[row]];
            }
        }

        @Override
        long lookUp(Vector key, int row) {
            BytesVector strings = key.asBytes();
            int number = interner.find(strings.data(), strings.start(row), strings.length(row));
            return number < 0 ? -1 : number + 1;
        }

        @Override
        long retainedBytes() {
            return interner.retainedBytes();
        }
    }
}
