package io.firepanda.internal.core.source;

import java.util.List;

/**
 * What a scan will read.
 *
 * @param remark for EXPLAIN ANALYZE, such as what was left out; empty if there is nothing to say
 */
public record Splits(List<? extends Split> list, String remark) {
    public static Splits of(List<? extends Split> list) {
        return new Splits(list, "");
    }

    /** Splits that leave out {@code skipped} of the source's {@code total} units, such as "row groups". */
    public static Splits skipping(List<? extends Split> list, int skipped, int total, String units) {
        return new Splits(list, skipped == 0 ? "" : "skipped " + skipped + " of " + total + " " + units);
    }
}
