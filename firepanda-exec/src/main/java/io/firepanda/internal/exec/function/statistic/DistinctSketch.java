package io.firepanda.internal.exec.function.statistic;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import io.firepanda.internal.core.hash.Keys;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Hashes;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;

/** {@code approx_count_distinct}, with an UltraLogLog sketch for each group. */
final class DistinctSketch implements Accumulator {
    /** 1,024 registers give a standard error of 2.4%. Each is a whole byte, so adding is quicker than in a HyperLogLog. */
    private static final int PRECISION = 10;

    private static final int BYTES_PER_SKETCH = (1 << PRECISION) + 32;

    private final List<UltraLogLog> sketches = new ArrayList<>();
    private final Scratch scratch = new Scratch();

    @Override
    public void ensureGroups(int groupCount) {
        while (sketches.size() < groupCount) {
            sketches.add(UltraLogLog.create(PRECISION));
        }
    }

    @Override
    public void update(Vector[] arguments, int[] groups, int count) {
        long[] hashes = scratch.longs(count);
        Keys.hash(arguments, 0, count, hashes);
        for (int row = 0; row < count; row++) {
            // The hash of -1 is 0, which the sketch would take for a one-in-billions event.
            sketches.get(groups[row]).add(hashes[row] + Hashes.NULL);
        }
    }

    @Override
    public void merge(Accumulator source, int[] sourceGroups, int[] groups, int count) {
        for (int index = 0; index < count; index++) {
            sketches.get(groups[index]).add(((DistinctSketch) source).sketches.get(sourceGroups[index]));
        }
    }

    @Override
    public DataType stateType() {
        // The sketch's registers, or NULL for a group without rows.
        return DataType.BLOB;
    }

    @Override
    public void exportStates(int firstGroup, int count, Vector out) {
        for (int row = 0; row < count; row++) {
            UltraLogLog sketch = sketches.get(firstGroup + row);
            if (sketch.isEmpty()) {
                out.setNull(row);
            } else {
                out.asBytes().set(row, sketch.getState(), 0, sketch.getState().length);
            }
        }
    }

    @Override
    public void importStates(Vector states, int[] groups, int count) {
        BytesVector blobs = states.asBytes();
        UltraLogLog imported = UltraLogLog.create(PRECISION);
        byte[] registers = imported.getState();
        for (int row = 0; row < count; row++) {
            if (!blobs.isNull(row)) {
                System.arraycopy(blobs.data(), blobs.start(row), registers, 0, registers.length);
                sketches.get(groups[row]).add(imported);
            }
        }
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        for (int row = 0; row < count; row++) {
            out.asLongs().values()[row] =
                    Math.round(sketches.get(firstGroup + row).getDistinctCountEstimate());
        }
    }

    @Override
    public long retainedBytes() {
        return (long) BYTES_PER_SKETCH * sketches.size();
    }
}
