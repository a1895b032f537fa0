package io.firepanda.internal.io.parquet.read;

import io.firepanda.errors.FirepandaException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.ScanFailure;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.SplitReader;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Vector;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;

/**
 * Guesses how many distinct values a column has, from how many two samples of it have in common. The fewer they share,
 * the more there are: with sets of a and b values, of which c are in both, there are about a * b / c.
 */
final class DistinctSample {
    /** Two samples of a million values then share some 270, which gives an error of about 6%. */
    private static final int ROWS = 8 * Batch.MODEST_ROWS;

    private DistinctSample() {}

    /** Empty if the column cannot be read, which is for a scan to report. */
    static OptionalLong estimate(TableSource file, int column, List<? extends Split> groups) {
        if (groups.isEmpty()) {
            return OptionalLong.of(0);
        }
        try (MemoryPool memory = new MemoryPool(Long.MAX_VALUE);
                Scan scan = file.scan(new int[] {column}, new QueryContext(Settings.defaults(), memory));
                SplitReader reader = scan.newReader()) {
            reader.open(groups.get(0));
            long[] first = hashes(reader);
            if (groups.size() > 1) {
                // Far apart, so that a sorted column shows as one.
                reader.open(groups.get(groups.size() / 2));
            }
            return OptionalLong.of(extrapolate(first, hashes(reader), file.rowCount()));
        } catch (FirepandaException | ScanFailure | UncheckedIOException e) {
            return OptionalLong.empty();
        }
    }

    private static long[] hashes(SplitReader reader) {
        long[] hashes = new long[ROWS];
        int count = 0;
        for (Batch batch = reader.next(); batch != null; batch = count < ROWS ? reader.next() : null) {
            Vector values = batch.column(0);
            for (int row = 0; row < batch.size(); row++) {
                hashes[count++] = values.hash(row);
            }
        }
        return Arrays.copyOf(hashes, count);
    }

    private static long extrapolate(long[] first, long[] second, long total) {
        long[] both = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, both, first.length, second.length);
        double seen = countDistinct(both);
        double inFirst = countDistinct(first);
        double inSecond = countDistinct(second);
        double shared = inFirst + inSecond - seen;
        double ifNeverRepeated = seen * (double) total / Math.max(1, both.length);
        return Math.round(shared == 0 ? ifNeverRepeated : Math.min(ifNeverRepeated, inFirst * inSecond / shared));
    }

    /** Hashes are well mixed already, so each is its own place in an open table. */
    private static int countDistinct(long[] hashes) {
        long[] slots = new long[4 * ROWS];
        int count = 0;
        for (long hash : hashes) {
            int slot = (int) (hash >>> 1) & (slots.length - 1);
            while (slots[slot] != 0 && slots[slot] != (hash | 1)) {
                slot = (slot + 1) & (slots.length - 1);
            }
            count += slots[slot] == 0 ? 1 : 0;
            slots[slot] = hash | 1;
        }
        return count;
    }
}
