package io.firepanda.internal.io.format;

import java.util.concurrent.Executor;

/** Starts the threads of work that no pipeline drives: surveying a text file, and encoding row groups. Each is joined by its starter. */
public final class SideThreads {
    private SideThreads() {}

    /** Gives each task a daemon thread of its own. */
    public static Executor named(String name) {
        return work -> {
            Thread thread = new Thread(work, name);
            thread.setDaemon(true);
            thread.start();
        };
    }
}
