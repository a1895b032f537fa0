package io.firepanda.internal.exec.join;

import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.SideBySide;
import io.firepanda.internal.exec.expression.Layout;
import org.jspecify.annotations.Nullable;

/** A batch of (probe row, build row) pairs, whose columns are gathered from the two sides on demand. */
final class Pairs {
    private final SelectedBatch probeView;
    private final SelectedBatch buildView;
    private final SideBySide both;
    private final Batch build;

    Pairs(Layout probe, BuildSide build) {
        this.probeView = new SelectedBatch(probe.types());
        this.buildView = new SelectedBatch(build.rows().types());
        this.both = new SideBySide(probe.size());
        this.build = build.rows();
    }

    /** {@code ascending} promises that no probe row repeats, so that all of them are the batch itself. */
    Batch of(Batch probe, int[] probeRows, boolean ascending, int[] buildRows, int count) {
        Batch left = ascending ? probeView.select(probe, probeRows, count) : probeView.pick(probe, probeRows, count);
        return both.of(left, buildView.pick(build, buildRows, count));
    }

    /** Some probe rows, each with a build row or, for -1, with NULLs. Null selects them all. */
    Batch padded(Batch probe, int @Nullable [] probeRows, int[] buildRows, int count) {
        return both.of(probeView.select(probe, probeRows, count), buildView.pickOrNull(build, buildRows, count));
    }
}
