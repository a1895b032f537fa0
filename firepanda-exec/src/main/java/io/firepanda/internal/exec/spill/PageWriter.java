package io.firepanda.internal.exec.spill;

import io.firepanda.internal.core.SpillFile;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.exec.pipeline.Workspace;
import java.util.ArrayList;
import java.util.List;

/** Writes one worker's pages to its operator's file, several in one call. */
public final class PageWriter {
    private static final int FLUSH_BYTES = 1 << 17;

    private final int width;
    private final Workspace workspace;
    private final Reservation directory;
    private final ByteBuilder buffer = new ByteBuilder();
    private final List<Pending> pending = new ArrayList<>();

    private record Pending(int start, int length, int rows, List<Page> target) {}

    /** A writer of the first {@code width} columns of batches. */
    public PageWriter(int width, Workspace workspace) {
        this.width = width;
        this.workspace = workspace;
        this.directory = workspace.reserve();
    }

    /** Makes a batch a page, which is added to {@code target} by the next {@link #flush} at the latest. */
    public void write(Batch batch, List<Page> target) {
        int start = buffer.length();
        Page.encode(batch, width, false, buffer);
        pending.add(new Pending(start, buffer.length() - start, batch.size(), target));
        if (buffer.length() >= FLUSH_BYTES) {
            flush();
        }
    }

    public void flush() {
        if (pending.isEmpty()) {
            return;
        }
        workspace.execution().context().checkCancelled();
        directory.add((long) Page.OVERHEAD_BYTES * pending.size());
        SpillFile file = workspace.file();
        long offset = file.append(buffer.bytes(), buffer.length());
        pending.forEach(page -> page.target.add(new Page.Spilled(file, offset + page.start, page.length, page.rows)));
        pending.clear();
        buffer.clear();
    }
}
