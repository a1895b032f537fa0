package io.firepanda.internal.exec.function.string;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.memory.Heap;
import io.firepanda.internal.exec.function.string.BitParallel.JaroMatches;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.internal.exec.kernel.SizeLimits;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Distances between strings. As in DuckDB they compare bytes, not characters. */
final class SimilarityKernels {
    private static final double WINKLER_THRESHOLD = 0.7;
    private static final double WINKLER_WEIGHT = 0.1;
    private static final int WINKLER_MAX_PREFIX = 4;

    private SimilarityKernels() {}

    static void register(KernelCatalog catalog) {
        catalog.addScalar("levenshtein", call -> {
            BitParallel bits = new BitParallel();
            return Row.kernel(
                    row -> row.setLong(levenshtein(row.getBytes(0), row.getBytes(1), bits, row.checkpoint())));
        });
        catalog.addScalar(
                "damerau_levenshtein",
                Row.each(row -> row.setLong(damerau(row.getBytes(0), row.getBytes(1), row.checkpoint()))));
        catalog.addScalar("hamming", Row.each(row -> row.setLong(hamming(row.getBytes(0), row.getBytes(1)))));
        catalog.addScalar("jaccard", Row.each(row -> row.setDouble(jaccard(row.getBytes(0), row.getBytes(1)))));
        catalog.addScalar("jaro_similarity", call -> jaroKernel(false));
        catalog.addScalar("jaro_winkler_similarity", call -> jaroKernel(true));
    }

    private static ScalarKernel jaroKernel(boolean favoursPrefix) {
        BitParallel bits = new BitParallel();
        return Row.kernel(row -> {
            byte[] left = row.getBytes(0);
            byte[] right = row.getBytes(1);
            double jaro = BitParallel.fits(left) && BitParallel.fits(right)
                    ? jaroScore(left, right, bits.matches(left, right, jaroReach(left, right)))
                    : jaroScore(left, right, matches(left, right, row.checkpoint()));
            double score = favoursPrefix ? winkler(left, right, jaro) : jaro;
            row.setDouble(row.argumentCount() == 2 || score >= row.getDouble(2) ? score : 0);
        });
    }

    private static int levenshtein(byte[] from, byte[] to, BitParallel bits, Checkpoint checkpoint) {
        return BitParallel.fits(from)
                ? bits.levenshtein(from, to)
                : BitParallel.fits(to) ? bits.levenshtein(to, from) : levenshtein(from, to, checkpoint);
    }

    static int levenshtein(byte[] from, byte[] to, Checkpoint checkpoint) {
        int[] costs = IntStream.rangeClosed(0, to.length).toArray();
        for (int i = 1; i <= from.length; i++) {
            checkpoint.spend(to.length);
            int diagonal = costs[0];
            costs[0] = i;
            for (int j = 1; j <= to.length; j++) {
                int replace = diagonal + (from[i - 1] == to[j - 1] ? 0 : 1);
                diagonal = costs[j];
                costs[j] = Math.min(replace, Math.min(costs[j], costs[j - 1]) + 1);
            }
        }
        return costs[to.length];
    }

    /** The unrestricted distance, in which transposed letters may have others edited between them. */
    private static int damerau(byte[] from, byte[] to, Checkpoint checkpoint) {
        Heap.admit(SizeLimits.bytes((from.length + 1.0) * (to.length + 1.0) * Integer.BYTES));
        int[][] costs = new int[from.length + 1][to.length + 1];
        int[] lastRowOf = new int[1 << Byte.SIZE];
        Arrays.setAll(costs[0], j -> j);
        for (int i = 1; i <= from.length; i++) {
            checkpoint.spend(to.length);
            costs[i][0] = i;
            int lastColumn = 0;
            for (int j = 1; j <= to.length; j++) {
                boolean isSame = from[i - 1] == to[j - 1];
                int lastRow = lastRowOf[to[j - 1] & 0xFF];
                costs[i][j] = Math.min(
                        costs[i - 1][j - 1] + (isSame ? 0 : 1), Math.min(costs[i - 1][j], costs[i][j - 1]) + 1);
                if (lastRow > 0 && lastColumn > 0) {
                    costs[i][j] = Math.min(
                            costs[i][j], costs[lastRow - 1][lastColumn - 1] + (i - lastRow) + (j - lastColumn) - 1);
                }
                lastColumn = isSame ? j : lastColumn;
            }
            lastRowOf[from[i - 1] & 0xFF] = i;
        }
        return costs[from.length][to.length];
    }

    private static long hamming(byte[] left, byte[] right) {
        if (left.length != right.length || left.length == 0) {
            throw new DataException("The Hamming distance needs two strings of one length, not empty");
        }
        long distance = 0;
        for (int index = 0; index < left.length; index++) {
            distance += left[index] == right[index] ? 0 : 1;
        }
        return distance;
    }

    private static double jaccard(byte[] left, byte[] right) {
        BitSet shared = letters(left);
        BitSet either = letters(right);
        int sizes = shared.cardinality() + either.cardinality();
        shared.and(either);
        return (double) shared.cardinality() / (sizes - shared.cardinality());
    }

    private static BitSet letters(byte[] text) {
        if (text.length == 0) {
            throw new DataException("The Jaccard similarity is not defined for an empty string");
        }
        BitSet letters = new BitSet();
        for (byte letter : text) {
            letters.set(letter & 0xFF);
        }
        return letters;
    }

    /** How far apart two equal letters may stand and still match. */
    static int jaroReach(byte[] left, byte[] right) {
        return Math.max(0, Math.max(left.length, right.length) / 2 - 1);
    }

    static JaroMatches matches(byte[] left, byte[] right, Checkpoint checkpoint) {
        int reach = jaroReach(left, right);
        boolean[] taken = new boolean[left.length];
        byte[] matched = new byte[left.length];
        int count = 0;
        for (int i = 0; i < right.length; i++) {
            checkpoint.spend(reach);
            for (int j = Math.max(0, i - reach); j < Math.min(left.length, i + reach + 1); j++) {
                if (right[i] == left[j] && !taken[j]) {
                    taken[j] = true;
                    matched[count++] = right[i];
                    break;
                }
            }
        }
        int misplaced = 0;
        for (int j = 0, partner = 0; j < left.length; j++) {
            misplaced += taken[j] && left[j] != matched[partner++] ? 1 : 0;
        }
        return new JaroMatches(count, misplaced);
    }

    private static double jaroScore(byte[] left, byte[] right, JaroMatches found) {
        int transpositions = found.misplaced() / 2;
        double matches = found.count();
        return matches == 0
                ? 0
                : (matches / left.length + matches / right.length + (matches - transpositions) / matches) / 3;
    }

    private static double winkler(byte[] left, byte[] right, double score) {
        int mismatch = Arrays.mismatch(left, right);
        int prefix = Math.min(mismatch < 0 ? left.length : mismatch, WINKLER_MAX_PREFIX);
        return score > WINKLER_THRESHOLD ? score + prefix * WINKLER_WEIGHT * (1 - score) : score;
    }
}
