package io.firepanda.internal.exec.pipeline;

import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.memory.Usage;
import io.firepanda.internal.core.scan.Scan;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.plan.NodeId;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows and time for each operator, for EXPLAIN ANALYZE. Time is an operator's own, summed over the workers. */
public final class Profile {
    private final Map<NodeId, Counters> counters = new ConcurrentHashMap<>();
    private final ThreadLocal<Clock> clocks = ThreadLocal.withInitial(Clock::new);

    private final Usage total = new Usage(null);
    private final NodeId root;

    /** What one operator did. The remark has its memory and its scan's report, and at the root the query's memory. */
    public record Measurement(long rows, Duration time, String remark) {}

    public Profile(NodeId root) {
        this.root = root;
    }

    private final class Counters {
        final LongAdder rows = new LongAdder();
        final LongAdder nanos = new LongAdder();
        final Usage usage = new Usage(total);
        volatile String report = "";
    }

    /** Charges a thread's time to one operator at a time. */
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

    /** What an operator did, or null if it never had to run. */
    public @Nullable Measurement of(NodeId node) {
        Counters found = counters.get(node);
        if (found == null) {
            return null;
        }
        String remark = Stream.of(
                        found.report, describe(found.usage, ""), node.equals(root) ? describe(total, "query ") : "")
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

    /** Where the memory of the operator that this thread is opening is counted. */
    Usage usage() {
        Counters current = clocks.get().current;
        return current == null ? total : current.usage;
    }

    /** Opens a node's flow, and adds the stage that counts its rows and charges their use to the node that opened it. */
    public Flow measure(NodeId node, Supplier<Flow> open) {
        Counters own = counters.computeIfAbsent(node, unused -> new Counters());
        Counters consumer = clocks.get().current;
        return measureOrigins(open, own).then(next -> batch -> {
            own.rows.add(batch.size());
            return charging(consumer, () -> next.accept(batch));
        });
    }

    private Flow measureOrigins(Supplier<Flow> open, Counters own) {
        return charging(own, open).mapOrigins(origin -> {
            if (origin instanceof Flow.Deferred deferred) {
                return new Flow.Deferred(() -> measureOrigins(deferred.flow(), own));
            }
            Supplier<Scan> scan = ((Flow.Scanned) origin).scan();
            return scan instanceof MeasuredSource ? origin : new Flow.Scanned(new MeasuredSource(scan, own));
        });
    }

    private <T extends @Nullable Object> T charging(@Nullable Counters operator, Supplier<T> work) {
        Clock clock = clocks.get();
        Counters previous = clock.switchTo(operator);
        try {
            return work.get();
        } finally {
            clock.switchTo(previous);
        }
    }

    /** Charges a source's node from the claim of each morsel until the scan has no more. */
    private final class MeasuredSource implements Supplier<Scan> {
        private final Supplier<Scan> source;
        private final Counters own;

        MeasuredSource(Supplier<Scan> source, Counters own) {
            this.source = source;
            this.own = own;
        }

        @Override
        public Scan get() {
            Counters opener = clocks.get().switchTo(own);
            Scan scan = source.get();
            return new Scan() {
                @Override
                public int maxWorkers() {
                    return scan.maxWorkers();
                }

                @Override
                public Reader newReader() {
                    return measured(scan.newReader());
                }

                @Override
                public void close() {
                    own.report = scan.report();
                    scan.close();
                    clocks.get().switchTo(opener);
                }
            };
        }

        private Scan.Reader measured(Scan.Reader reader) {
            return new Scan.Reader() {
                @Override
                public int nextMorsel() {
                    clocks.get().switchTo(own);
                    int morsel = reader.nextMorsel();
                    clocks.get().switchTo(morsel < 0 ? null : own);
                    return morsel;
                }

                @Override
                public @Nullable Batch nextBatch() {
                    return reader.nextBatch();
                }
            };
        }
    }
}
