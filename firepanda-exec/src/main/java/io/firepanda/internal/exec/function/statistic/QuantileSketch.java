package io.firepanda.internal.exec.function.statistic;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.exec.kernel.OrderStatistic;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * {@code approx_quantile}. A group's first values are kept, so that a small group has an exact answer, and the
 * rest go into a t-digest.
 */
final class QuantileSketch extends ValueCollector implements OrderStatistic {
    private static final int MAX_KEPT_VALUES = 1 << 12;

    /** Writes a result from estimates of the quantiles. */
    @FunctionalInterface
    interface Estimator {
        void write(DoubleUnaryOperator quantiles, Vector out, int row);
    }

    private final OrderStatistic exact;
    private final Estimator estimator;
    private @Nullable Digest[] digests = new Digest[0];
    private int digestCount;

    QuantileSketch(
            DataType type, OrderStatistic exact, Function<Vector, IntUnaryOperator> ranking, Estimator estimator) {
        super(type, (values, out, row) -> exact.write(values, values.size(), ranking.apply(values), out, row));
        this.exact = exact;
        this.estimator = estimator;
    }

    @Override
    public void write(Vector values, int count, IntUnaryOperator sorted, Vector out, int row) {
        exact.write(values, count, sorted, out, row);
    }

    @Override
    public void update(Vector[] arguments, int[] groups, int count) {
        for (int row = 0, end = 0; row < count; row = end) {
            while (end < count && groups[end] == groups[row]) {
                end++;
            }
            add(groups[row], arguments[0], row, end - row);
        }
    }

    private void add(int group, Vector source, int offset, int count) {
        int kept = Math.min(count, MAX_KEPT_VALUES - values().size(group));
        for (int row = offset; row < offset + kept; row++) {
            values().add(group, source, row);
        }
        if (kept < count) {
            digest(digestOf(group), source, offset + kept, count - kept);
        }
    }

    private Digest digestOf(int group) {
        if (group >= digests.length) {
            digests = Arrays.copyOf(digests, Math.max(group + 1, 2 * digests.length));
        }
        Digest digest = digests[group];
        if (digest == null) {
            digest = new Digest();
            digests[group] = digest;
            digestCount++;
        }
        return digest;
    }

    private static void digest(Digest digest, Vector source, int offset, int count) {
        for (int row = offset; row < offset + count; row++) {
            digest.add(
                    source instanceof DoubleVector doubles
                            ? doubles.values()[row]
                            : source instanceof LongVector longs
                                    ? longs.values()[row]
                                    : Value.at(source, row).unscaled().doubleValue());
        }
    }

    /** Reading a digest sorts its buffer, so threads take turns. */
    private synchronized byte @Nullable [] bytesOf(int group) {
        Digest digest = group < digests.length ? digests[group] : null;
        return digest == null ? null : digest.toBytes();
    }

    private void addDigest(int group, byte @Nullable [] bytes) {
        if (bytes != null) {
            digestOf(group).add(bytes);
        }
    }

    @Override
    public void merge(Accumulator source, int[] sourceGroups, int[] groups, int count) {
        QuantileSketch other = (QuantileSketch) source;
        Vector kept = Vector.of(values().type());
        for (int index = 0; index < count; index++) {
            kept.reset(0);
            other.values().appendTo(kept, sourceGroups[index]);
            addDigest(groups[index], kept.size() < MAX_KEPT_VALUES ? null : other.bytesOf(sourceGroups[index]));
            add(groups[index], kept, 0, kept.size());
        }
    }

    @Override
    public boolean keepsRows() {
        return false;
    }

    @Override
    public DataType stateType() {
        return DataType.struct(List.of(new Field("values", super.stateType()), new Field("digest", DataType.BLOB)));
    }

    @Override
    public void exportStates(int firstGroup, int count, Vector out) {
        super.exportStates(firstGroup, count, out.asStruct().field(0));
        BytesVector blobs = out.asStruct().field(1).asBytes();
        for (int row = 0; row < count; row++) {
            byte[] bytes = bytesOf(firstGroup + row);
            if (bytes == null) {
                blobs.setNull(row);
            } else {
                blobs.set(row, bytes, 0, bytes.length);
            }
        }
    }

    @Override
    public void importStates(Vector states, int[] groups, int count) {
        ListVector lists = states.asStruct().field(0).asList();
        BytesVector blobs = states.asStruct().field(1).asBytes();
        for (int row = 0; row < count; row++) {
            add(groups[row], lists.elements(), lists.start(row), lists.length(row));
            addDigest(
                    groups[row],
                    blobs.isNull(row)
                            ? null
                            : Arrays.copyOfRange(blobs.data(), blobs.start(row), blobs.start(row) + blobs.length(row)));
        }
    }

    @Override
    boolean finishLarge(int group, Vector out, int row) {
        byte[] bytes = values().size(group) < MAX_KEPT_VALUES ? null : bytesOf(group);
        if (bytes == null) {
            return false;
        }
        Digest all = new Digest();
        all.add(bytes);
        values().forEachRun(group, (page, offset, count) -> digest(all, page, offset, count));
        if (!all.isEmpty()) {
            estimator.write(all::quantile, out, row);
        }
        return !all.isEmpty();
    }

    @Override
    public long retainedBytes() {
        return super.retainedBytes() + (long) Digest.BYTES * digestCount + (long) Integer.BYTES * digests.length;
    }
}
