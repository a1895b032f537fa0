package io.firepanda.internal.exec.driver;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.exec.join.JoinTable;
import io.firepanda.internal.exec.physical.Operator;
import io.firepanda.internal.exec.physical.PhysicalPlan;
import io.firepanda.internal.exec.physical.Pipeline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Tracks which pipelines of a plan may start, and whose results are still wanted. A result is freed when its last reader is
 * done. A pipeline that loses its last reader before it has run, as those on the probe side of an empty build do, is not
 * wanted any more, and so neither is what only it reads. Pipelines outside the plan count as ended, and are left alone.
 */
final class PipelineGraph implements AutoCloseable {
    private final Map<Integer, Vertex> vertices = new HashMap<>();
    private final Set<Operator> releasedReaders = Collections.newSetFromMap(new IdentityHashMap<>());

    /** The earliest goes first, so that one thread works depth first and holds few results at a time. */
    private final Queue<Pipeline> ready = new PriorityQueue<>(Comparator.comparingInt(Pipeline::id));

    private int newlyReady;

    private static final class Vertex {
        final Pipeline pipeline;
        final List<Vertex> dependents = new ArrayList<>();
        final Workspaces workspaces = new Workspaces();
        int unmetDependencies;
        volatile int readers;
        boolean isStarted;
        boolean hasEnded;

        @Nullable
        Object result;

        /** The operators that are needless if this pipeline builds an empty table. */
        @Nullable
        Operator guarded;

        Vertex(Pipeline pipeline) {
            this.pipeline = pipeline;
        }
    }

    PipelineGraph(PhysicalPlan plan) {
        plan.pipelines().forEach(this::add);
        addReaders(plan.output());
    }

    private void add(Pipeline pipeline) {
        Vertex vertex = new Vertex(pipeline);
        for (int id : pipeline.dependencies()) {
            Vertex earlier = vertices.get(id);
            if (earlier != null) {
                earlier.dependents.add(vertex);
                vertex.unmetDependencies++;
            }
        }
        addReaders(pipeline.input());
        vertices.put(pipeline.id(), vertex);
        offerIfReady(vertex);
    }

    private void addReaders(Operator operators) {
        operators.forEach(operator -> forEachRead(operator, read -> {
            read.readers = read.readers + 1;
            read.guarded = operator instanceof Operator.Probe probe && probe.skipsIfEmpty() ? probe.input() : null;
        }));
    }

    private void forEachRead(Operator operator, Consumer<Vertex> action) {
        for (int id : operator.reads()) {
            Vertex read = vertices.get(id);
            if (read != null) {
                action.accept(read);
            }
        }
    }

    private void offerIfReady(Vertex vertex) {
        if (vertex.unmetDependencies == 0) {
            ready.add(vertex.pipeline);
            newlyReady++;
        }
    }

    /** How many pipelines have become ready since the last call. */
    synchronized int takeNewlyReady() {
        int count = newlyReady;
        newlyReady = 0;
        return count;
    }

    /** A pipeline whose dependencies have ended, which the caller must {@link #end}; null if there is none. */
    synchronized @Nullable Pipeline start() {
        Pipeline pipeline = ready.poll();
        if (pipeline != null) {
            vertex(pipeline.id()).isStarted = true;
        }
        return pipeline;
    }

    /** @param result null if it was not wanted */
    synchronized void end(Pipeline pipeline, @Nullable Object result) {
        Vertex vertex = vertex(pipeline.id());
        vertex.hasEnded = true;
        vertex.result = result;
        release(pipeline.input());
        if (vertex.readers == 0) {
            drop(vertex);
        } else if (vertex.guarded != null && result instanceof JoinTable table && table.rowCount() == 0) {
            release(vertex.guarded);
        }
        for (Vertex dependent : vertex.dependents) {
            dependent.unmetDependencies--;
            offerIfReady(dependent);
        }
    }

    /** Says that some operators will read nothing more. It may be said again. */
    synchronized void release(Operator operators) {
        operators.forEach(operator -> {
            if (!operator.reads().isEmpty() && releasedReaders.add(operator)) {
                forEachRead(operator, this::removeReader);
            }
        });
    }

    private void removeReader(Vertex read) {
        read.readers = read.readers - 1;
        if (read.readers == 0 && read.hasEnded) {
            drop(read);
        } else if (read.readers == 0 && !read.isStarted) {
            release(read.pipeline.input());
        }
    }

    private static void drop(Vertex vertex) {
        vertex.result = null;
        vertex.workspaces.close();
    }

    boolean isWanted(Pipeline pipeline) {
        return vertex(pipeline.id()).readers > 0;
    }

    /** Owns the memory and the files of a pipeline's breaker. */
    Workspaces workspaces(Pipeline pipeline) {
        return vertex(pipeline.id()).workspaces;
    }

    boolean contains(int pipeline) {
        return vertices.containsKey(pipeline);
    }

    /** Null if it has been dropped. A running pipeline's own reads are kept, but not the builds that only filter its scans. */
    synchronized @Nullable Object result(int pipeline) {
        return vertex(pipeline).result;
    }

    private Vertex vertex(int pipeline) {
        return requireNonNull(vertices.get(pipeline));
    }

    /** No pipeline is running by now. */
    @Override
    public void close() {
        vertices.values().forEach(PipelineGraph::drop);
    }
}
