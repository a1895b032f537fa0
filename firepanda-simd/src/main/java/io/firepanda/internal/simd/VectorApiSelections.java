package io.firepanda.internal.simd;

import io.firepanda.internal.core.vector.SimdSelections;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * Tests a block of rows into one word of bits, and lists the bits that are set from a table. It keeps to the part of the API that
 * JDK 17 has too, so that it builds there: that has no {@code compress}, and reads memory off the heap through other classes.
 */
public final class VectorApiSelections implements SimdSelections {
    private static final VectorSpecies<Long> WORDS = LongVector.SPECIES_256;
    private static final VectorSpecies<Integer> ROWS = IntVector.SPECIES_256;
    private static final int VECTOR_BYTES = 32;

    /** Eight entries for each value of a byte: the places of its set bits, and then zeros. */
    private static final int[] SET_BITS = IntStream.range(0, 1 << Byte.SIZE)
            .flatMap(bits -> IntStream.of(
                    Arrays.copyOf(BitSet.valueOf(new long[] {bits}).stream().toArray(), Byte.SIZE)))
            .toArray();

    @Override
    public boolean suitsProcessor() {
        return LongVector.SPECIES_PREFERRED.vectorByteSize() >= VECTOR_BYTES;
    }

    @Override
    public int between(long[] words, int width, long min, long max, int count, int[] out) {
        return switch (width) {
            case Byte.BYTES -> bytesBetween(words, (byte) min, (byte) max, count, out);
            case Short.BYTES -> shortsBetween(words, (short) min, (short) max, count, out);
            case Integer.BYTES -> intsBetween(words, (int) min, (int) max, count, out);
            default -> longsBetween(words, min, max, count, out);
        };
    }

    private static int bytesBetween(long[] words, byte min, byte max, int count, int[] out) {
        int kept = 0;
        for (int first = 0; first < count; first += BLOCK_ROWS) {
            long hits = 0;
            for (int row = 0; row < BLOCK_ROWS; row += VECTOR_BYTES) {
                ByteVector lanes = load(words, first + row).reinterpretAsBytes();
                hits |= lanes.max(min).min(max).eq(lanes).toLong() << row;
            }
            kept = append(hits, first, out, kept);
        }
        return kept;
    }

    private static int shortsBetween(long[] words, short min, short max, int count, int[] out) {
        int kept = 0;
        for (int first = 0; first < count; first += BLOCK_ROWS) {
            long hits = 0;
            for (int row = 0; row < BLOCK_ROWS; row += VECTOR_BYTES / Short.BYTES) {
                ShortVector lanes = load(words, (first + row) * Short.BYTES).reinterpretAsShorts();
                hits |= lanes.max(min).min(max).eq(lanes).toLong() << row;
            }
            kept = append(hits, first, out, kept);
        }
        return kept;
    }

    private static int intsBetween(long[] words, int min, int max, int count, int[] out) {
        int kept = 0;
        for (int first = 0; first < count; first += BLOCK_ROWS) {
            long hits = 0;
            for (int row = 0; row < BLOCK_ROWS; row += VECTOR_BYTES / Integer.BYTES) {
                IntVector lanes = load(words, (first + row) * Integer.BYTES).reinterpretAsInts();
                hits |= lanes.max(min).min(max).eq(lanes).toLong() << row;
            }
            kept = append(hits, first, out, kept);
        }
        return kept;
    }

    private static int longsBetween(long[] words, long min, long max, int count, int[] out) {
        int kept = 0;
        for (int first = 0; first < count; first += BLOCK_ROWS) {
            long hits = 0;
            for (int row = 0; row < BLOCK_ROWS; row += VECTOR_BYTES / Long.BYTES) {
                hits |= within(LongVector.fromArray(WORDS, words, first + row), min, max - min) << row;
            }
            kept = append(hits, first, out, kept);
        }
        return kept;
    }

    @Override
    public int within(double[] values, long least, long width, int count, int[] out) {
        int kept = 0;
        for (int first = 0; first < count; first += BLOCK_ROWS) {
            long hits = 0;
            for (int row = 0; row < BLOCK_ROWS; row += VECTOR_BYTES / Double.BYTES) {
                LongVector bits = DoubleVector.fromArray(DoubleVector.SPECIES_256, values, first + row)
                        .reinterpretAsLongs();
                LongVector flips =
                        bits.lanewise(VectorOperators.ASHR, Long.SIZE - 1).lanewise(VectorOperators.LSHR, 1);
                hits |= within(bits.lanewise(VectorOperators.XOR, flips), least, width) << row;
            }
            kept = append(hits, first, out, kept);
        }
        return kept;
    }

    @Override
    public int whereFlag(boolean[] flags, boolean wanted, int count, int[] out) {
        int kept = 0;
        for (int first = 0; first < count; first += BLOCK_ROWS) {
            long clear = 0;
            for (int row = 0; row < BLOCK_ROWS; row += VECTOR_BYTES) {
                clear |= ByteVector.fromBooleanArray(ByteVector.SPECIES_256, flags, first + row)
                                .eq((byte) 0)
                                .toLong()
                        << row;
            }
            kept = append(wanted ? ~clear : clear, first, out, kept);
        }
        return kept;
    }

    private static LongVector load(long[] words, int firstByte) {
        return LongVector.fromArray(WORDS, words, firstByte / Long.BYTES);
    }

    /** Adding the least {@code long} to both sides makes a signed comparison an unsigned one. */
    private static long within(LongVector lanes, long least, long width) {
        return lanes.add(Long.MIN_VALUE - least)
                .compare(VectorOperators.LE, width + Long.MIN_VALUE)
                .toLong();
    }

    /** Each store writes eight rows, and so past the end of the selection, but never past the block. */
    private static int append(long hits, int first, int[] out, int count) {
        int kept = count;
        for (int row = 0; hits != 0 && row < BLOCK_ROWS; row += Byte.SIZE) {
            int bits = (int) (hits >>> row) & 0xFF;
            IntVector.fromArray(ROWS, SET_BITS, bits * Byte.SIZE)
                    .add(first + row)
                    .intoArray(out, kept);
            kept += Integer.bitCount(bits);
        }
        return kept;
    }
}
