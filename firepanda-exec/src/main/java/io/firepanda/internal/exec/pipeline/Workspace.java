package io.firepanda.internal.exec.pipeline;

import io.firepanda.internal.core.SpillFile;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.memory.Usage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The memory and the spill file of one operator. Any worker may use it; all is freed when it closes. */
public final class Workspace implements AutoCloseable {
    private final String holder;
    private final Execution execution;
    private final Usage usage;
    private final List<Reservation> reservations = new ArrayList<>();
    private @Nullable SpillFile file;

    /** Errors name {@code holder}, such as "the sort". */
    public Workspace(String holder, Execution execution, Usage usage) {
        this.holder = holder;
        this.execution = execution;
        this.usage = usage;
    }

    public Execution execution() {
        return execution;
    }

    /** A new reservation, with a budget of its own. It may be closed before the workspace is. */
    public synchronized Reservation reserve() {
        Reservation reservation = execution.context().memory().reserve(holder, usage);
        reservations.add(reservation);
        return reservation;
    }

    /** The file, which is made when it is first asked for. */
    public synchronized SpillFile file() {
        if (file == null) {
            file = new SpillFile(holder, execution.context(), usage);
        }
        return file;
    }

    @Override
    public synchronized void close() {
        reservations.forEach(Reservation::close);
        if (file != null) {
            file.close();
        }
    }
}
