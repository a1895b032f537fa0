package io.firepanda.internal.exec.kernel;

/** An accumulator that needs only each group's number of rows and the sum of its argument, so that one loop can serve several. */
public interface SumOfIntegers {
    /** Whether it reads the sums, and not only the counts. */
    boolean needsSums();

    /**
     * Adds some rows to each of the first groups.
     *
     * @param totals for each group, {@code stride} numbers: the rows, and at {@code column} their sum
     */
    void addTotals(long[] totals, int stride, int column, int groups);
}
