package io.firepanda.internal.exec.driver;

import io.firepanda.internal.exec.pipeline.Workspace;
import java.util.ArrayList;
import java.util.List;

/** Workspaces that are closed together. */
final class Workspaces implements AutoCloseable {
    private final List<Workspace> open = new ArrayList<>();

    synchronized Workspace add(Workspace workspace) {
        open.add(workspace);
        return workspace;
    }

    @Override
    public synchronized void close() {
        open.forEach(Workspace::close);
        open.clear();
    }
}
