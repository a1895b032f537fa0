package io.firepanda.internal.exec.driver;

import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.memory.Usage;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.exec.pipeline.BatchCursor;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.MorselSource;
import io.firepanda.internal.exec.pipeline.Sink;
import io.firepanda.internal.plan.NodeId;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows, time and memory for each logical node, for EXPLAIN ANALYZE. Time is a node's own, summed over the workers. */
public final class Profile implements Profiler {
    private final Map<NodeId, Counters> counters = new ConcurrentHashMap<>();
    private final ThreadLocal<Clock> clocks = ThreadLocal.withInitial(Clock::new);
    private final Usage total = new Usage(null);
    private final NodeId root;

    /** What one node did. The remark has its memory and what its source says, and at the root the query's memory. */
    public record Measurement(long rows, Duration time, String remark) {}

    public Profile(NodeId root) {
        this.root = root;
    }

    private final class Counters {
        final LongAdder rows = new LongAdder();
        final LongAdder nanos = new LongAdder();
        final Usage usage = new Usage(total);
        volatile String remark = "";
    }

    /** Charges a thread's time to one node at a time. */
    private static final class Clock {
        private @Nullable Counters current;
        private long since;

        @Nullable
        Counters switchTo(@Nullable Counters next) {
            long now = System.nanoTime();
            Counters previous = current;
            if (previous != null) {
                previous.nanos.add(now - since);
            }
            current = next;
            since = now;
            return previous;
        }
    }

    /** What a node did, or null if it never had to run. */
    public @Nullable Measurement of(NodeId node) {
        Counters found = counters.get(node);
        if (found == null) {
            return null;
        }
        String remark = Stream.of(
                        found.remark, describe(found.usage, ""), node.equals(root) ? describe(total, "query ") : "")
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(", "));
        return new Measurement(found.rows.sum(), Duration.ofNanos(found.nanos.sum()), remark);
    }

    private static String describe(Usage usage, String whose) {
        String peak = whose + "peak memory " + MemoryPool.size(usage.peakBytes());
        if (usage.spilledBytes() > 0) {
            return peak + ", " + whose + "spilled " + MemoryPool.size(usage.spilledBytes());
        }
        return usage.peakBytes() > 0 ? peak : "";
    }

    @Override
    public Usage usage(NodeId node) {
        return counters(node).usage;
    }

    @Override
    public void remark(NodeId node, String remark) {
        counters(node).remark = remark;
    }

    /** Where rows leave a node they are counted, and the clock passes to their consumer. */
    @Override
    public Flow flow(NodeId node, @Nullable NodeId consumer, Flow flow) {
        Counters own = counters(node);
        if (node.equals(consumer)) {
            return flow;
        }
        Counters receiver = consumer == null ? null : counters(consumer);
        return chargingOrigins(flow, own).then(next -> batch -> {
            own.rows.add(batch.size());
            return charging(receiver, () -> next.accept(batch));
        });
    }

    /** A node further down has wrapped its own origins already, and takes the clock back from this one inside them. */
    private Flow chargingOrigins(Flow flow, Counters own) {
        return flow.mapOrigins(origin -> {
            if (origin instanceof Flow.Deferred deferred) {
                return new Flow.Deferred(() -> chargingOrigins(charging(own, deferred.flow()), own));
            }
            Supplier<MorselSource> source = ((Flow.Morsels) origin).source();
            return source instanceof ChargedSource ? origin : new Flow.Morsels(new ChargedSource(source, own));
        });
    }

    @Override
    public <R> Sink<R> sink(NodeId node, Sink<R> sink) {
        Counters own = counters(node);
        return new Sink<>() {
            @Override
            public Worker newWorker() {
                return new ChargedWorker(sink.newWorker(), own);
            }

            @Override
            public boolean isSatisfied() {
                return sink.isSatisfied();
            }

            @Override
            public R finish() {
                return charging(own, sink::finish);
            }
        };
    }

    private Counters counters(NodeId node) {
        return counters.computeIfAbsent(node, unused -> new Counters());
    }

    private <T extends @Nullable Object> T charging(@Nullable Counters node, Supplier<T> work) {
        Clock clock = clocks.get();
        Counters previous = clock.switchTo(node);
        try {
            return work.get();
        } finally {
            clock.switchTo(previous);
        }
    }

    private void charge(Counters node, Runnable work) {
        charging(node, () -> {
            work.run();
            return true;
        });
    }

    /** Charges a source's node from a reader's opening until its closing, but for the time that others take the clock. */
    private final class ChargedSource implements Supplier<MorselSource> {
        private final Supplier<MorselSource> source;
        private final Counters own;

        ChargedSource(Supplier<MorselSource> source, Counters own) {
            this.source = source;
            this.own = own;
        }

        @Override
        public MorselSource get() {
            MorselSource opened = charging(own, source);
            return new MorselSource(opened.morsels(), opened.weight(), () -> charged(opened), opened.onClose());
        }

        private MorselSource.Reader charged(MorselSource opened) {
            Counters previous = clocks.get().switchTo(own);
            MorselSource.Reader reader = opened.readers().get();
            return new MorselSource.Reader() {
                @Override
                public BatchCursor open(int morsel) {
                    return reader.open(morsel);
                }

                @Override
                public int placeOf(int morsel) {
                    return reader.placeOf(morsel);
                }

                @Override
                public void close() {
                    clocks.get().switchTo(previous);
                    reader.close();
                }
            };
        }
    }

    /** A batch arrives with the clock on its node already. */
    private final class ChargedWorker implements Sink.Worker {
        private final Sink.Worker worker;
        private final Counters own;

        ChargedWorker(Sink.Worker worker, Counters own) {
            this.worker = worker;
            this.own = own;
        }

        @Override
        public void beginMorsel(int number) {
            worker.beginMorsel(number);
        }

        @Override
        public boolean accept(Batch batch) {
            return worker.accept(batch);
        }

        @Override
        public void endMorsel() {
            charge(own, worker::endMorsel);
        }

        @Override
        public void combine() {
            charge(own, worker::combine);
        }
    }
}
