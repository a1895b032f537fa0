package io.firepanda.internal.exec;

import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.Stage;

/** A node's flow, and where the demanded columns are in its batches, which may have more columns after those. */
record Opened(Flow flow, Layout layout) {
    Opened then(Stage stage) {
        return new Opened(flow.then(stage), layout);
    }
}
