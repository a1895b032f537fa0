package io.firepanda.internal.exec.window;

import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.pipeline.Workspace;
import io.firepanda.internal.exec.rows.RowSequence;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The exponentially weighted mean, or the unbiased variance, of each row and those before it. Every row, NULL or not, multiplies the
 * earlier weights by {@code 1 - alpha}. The update is West's weighted form of Welford's, so no large sums cancel.
 *
 * @param adjusts whether a new value has the weight 1 beside the sum of the earlier weights. Otherwise it has {@code alpha} beside
 *     {@code 1 - alpha}
 */
record ExponentialWeighting(int column, double alpha, boolean adjusts, boolean isVariance) implements SeriesFunction {
    // The state: doubles, kept as their bits.
    private static final int MEAN = 0;
    private static final int WEIGHT = 1;
    private static final int BIASED_VARIANCE = 2;

    /** One less the sum of the squared shares of all values, by which the variance is divided. */
    private static final int BIAS = 3;

    /** 1 once there has been a value, and 0 before. */
    private static final int STARTED = 4;

    private static final int STATE_LENGTH = 5;

    @Override
    public List<long[]> summarize(RowSequence rows, List<WindowMorsel> slices, Workspace workspace) {
        List<long[]> states = new ArrayList<>();
        long[] state = new long[STATE_LENGTH];
        DoubleVector unused = new DoubleVector(DataType.DOUBLE);
        long done = slices.get(0).partitions().from();
        for (WindowMorsel slice : slices) {
            workspace.execution().context().checkCancelled();
            if (slice.read().from() > done) {
                DoubleVector values =
                        rows.read(done, slice.read().from()).column(column).asDoubles();
                unused.reset(values.size());
                advance(state, values, 0, values.size(), unused);
                done = slice.read().from();
            }
            states.add(state.clone());
        }
        return states;
    }

    @Override
    public Vector compute(Partitions input, long @Nullable [] summary) {
        DoubleVector values = input.rows().column(column).asDoubles();
        DoubleVector out = new DoubleVector(DataType.DOUBLE);
        out.reset(input.size());
        long[] state = summary == null ? new long[STATE_LENGTH] : summary.clone();
        for (int start = 0; start < input.size(); start = input.partitions().end(start)) {
            advance(state, values, start, input.cut(input.partitions().end(start)), out);
            Arrays.fill(state, 0);
        }
        return out;
    }

    private void advance(long[] state, DoubleVector values, int from, int to, DoubleVector out) {
        double[] numbers = values.values();
        double[] results = out.values();
        double decay = 1 - alpha;
        double added = adjusts ? 1 : alpha;
        double mean = Double.longBitsToDouble(state[MEAN]);
        double weight = Double.longBitsToDouble(state[WEIGHT]);
        double variance = Double.longBitsToDouble(state[BIASED_VARIANCE]);
        double bias = Double.longBitsToDouble(state[BIAS]);
        boolean started = state[STARTED] != 0;
        for (int row = from; row < to; row++) {
            weight *= decay;
            if (!values.isNull(row)) {
                double value = numbers[row];
                if (weight < Double.MIN_NORMAL) {
                    mean = value;
                    variance = 0;
                    bias = 0;
                    weight = 1;
                    started = true;
                } else {
                    double total = weight + added;
                    double share = added / total;
                    double kept = weight / total;
                    double distance = value - mean;
                    variance = kept * (variance + share * distance * distance);
                    bias = kept * (kept * bias + 2 * share);
                    mean = Double.isFinite(distance) ? mean + share * distance : kept * mean + share * value;
                    weight = adjusts ? total : 1;
                }
            }
            if (isVariance ? bias == 0 : !started) {
                out.setNull(row);
            } else {
                results[row] = isVariance ? variance / bias : mean;
            }
        }
        state[MEAN] = Double.doubleToRawLongBits(mean);
        state[WEIGHT] = Double.doubleToRawLongBits(weight);
        state[BIASED_VARIANCE] = Double.doubleToRawLongBits(variance);
        state[BIAS] = Double.doubleToRawLongBits(bias);
        state[STARTED] = started ? 1 : 0;
    }
}
