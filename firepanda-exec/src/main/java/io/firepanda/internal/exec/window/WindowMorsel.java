package io.firepanda.internal.exec.window;

/**
 * The rows that one morsel computes: whole partitions, or a slice of a long one. All are positions in the sorted input.
 *
 * @param output the rows whose results are wanted
 * @param read those and the neighbours that they need
 * @param peers from the first peer of the first row that is read to the last peer of the last
 * @param partitions likewise for partitions
 */
record WindowMorsel(Span output, Span read, Span peers, Span partitions) {
    /** The rows from {@code from} up to {@code to}. */
    record Span(long from, long to) {
        long length() {
            return to - from;
        }
    }

    static WindowMorsel whole(long from, long to) {
        Span span = new Span(from, to);
        return new WindowMorsel(span, span, span, span);
    }

    boolean isSlice() {
        return !output.equals(partitions);
    }
}
