package io.firepanda.internal.exec.window;

import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.aggregate.Measure;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.internal.plan.function.AggregateFunction;
import io.firepanda.internal.plan.function.FunctionRegistry;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Any aggregate over each row's frame. Rows that share a frame share its result. A running total is made from the one before it. Other short frames are aggregated directly,
 * and long ones from partial states: two {@link SlidingStates} where the frames only advance, and otherwise O(log n) nodes of a segment tree. The states of quantiles, of {@code mode} and of DISTINCT calls grow with their rows, so long frames of those go to {@link HolisticAggregates}.
 */
final class FramedAggregate {
    /** Up to this many updates a row cost less than building the tree and merging from it. */
    private static final int MAX_DIRECT_UPDATES_PER_ROW = 16;

    private static final int MAX_DIRECT_UPDATES_PER_SLIDING_ROW = 5;

    /** A run of so many rows for one frame is worth a call of its own, whose loop keeps the state in a register. */
    private static final int MIN_ROWS_TO_ADD_APART = 256;

    private final AggregateCall call;
    private final Measure measure;
    private final Measure.Feeder feeder;
    private final Frames frames;
    private final Partitions input;
    private final SelectedBatch view;
    private final int[] sources = new int[Batch.CAPACITY];
    private final int[] targets = new int[Batch.CAPACITY];
    private final int[] rightNodes = new int[Integer.SIZE];
    private int pending;
    private Accumulator results;

    /** Node 1 is the root, node i covers nodes 2i and 2i + 1, and the rows are the leaves from {@code size} on. */
    private @Nullable Accumulator tree;

    /** If there are these, {@code tree} holds their states instead. */
    private @Nullable SlidingStates sliding;

    private final SlidingStates.Merges merges = this::add;

    FramedAggregate(AggregateCall call, Measure measure, Frames frames, Partitions input) {
        WindowPass pass = input.pass();
        this.call = call;
        this.measure = measure;
        this.feeder = measure.newFeeder(pass.inputTypes());
        this.frames = frames;
        this.input = input;
        this.view = new SelectedBatch(pass.inputTypes());
        this.results = measure.accumulators().get();
    }

    /** {@code beyond} is for a slice whose frames reach past it. */
    Vector compute(@Nullable FrameRemainder remainder) {
        int size = input.size();
        int[] frameOf = new int[size];
        int[] owners = new int[size];
        long updates = OutOfLine.get(() -> numberFrames(frameOf, owners));
        int distinct = frameOf[size - 1] + 1;
        boolean runs = frames.areCumulative() && updates > size && addsInAnyOrder();
        if (!runs
                && updates > (long) MAX_DIRECT_UPDATES_PER_SLIDING_ROW * size
                && measure.hasSmallState()
                && frames.onlyAdvance()) {
            buildSlidingStates(owners, distinct);
        } else if (!runs && updates > (long) MAX_DIRECT_UPDATES_PER_ROW * size) {
            Vector indexed = new HolisticAggregates(call, frames, input).compute(results);
            if (indexed != null) {
                return indexed;
            }
            buildTree();
        }
        Vector byFrame = Vector.of(measure.type());
        byFrame.expectRows(distinct);
        Vector finished = Vector.of(measure.type());
        for (int first = 0; first < distinct; first += Batch.CAPACITY) {
            int count = Math.min(Batch.CAPACITY, distinct - first);
            Accumulator earlier = results;
            results = measure.accumulators().get();
            results.ensureGroups(count);
            if (remainder != null && (!runs || first == 0)) {
                remainder.addEarlierRows(results, owners, first, runs ? 1 : count);
            }
            if (runs) {
                addRunningTotals(owners, first, count, earlier);
            } else {
                addFrames(owners, first, count);
            }
            if (remainder != null) {
                remainder.addLaterRows(results, owners, first, count);
            }
            finished.reset(count);
            OutOfLine.run(() -> results.finish(0, count, finished));
            byFrame.appendSharing(finished, 0, count);
        }
        if (distinct == size) {
            return byFrame;
        }
        Vector out = Vector.of(measure.type());
        out.gather(byFrame, frameOf, size);
        return out;
    }

    /** Numbers the distinct frames, lists the first row with each, and gives the sum of their lengths. */
    private long numberFrames(int[] frameOf, int[] owners) {
        int distinct = 0;
        long rows = 0;
        for (int row = 0; row < frameOf.length; row++) {
            if (!frames.repeats(row)) {
                owners[distinct++] = row;
                rows += Math.max(0, frames.end(row, frames.pieces() - 1) - frames.start(row, 0));
            }
            frameOf[row] = distinct - 1;
        }
        return rows;
    }

    private void addFrames(int[] owners, int first, int count) {
        OutOfLine.run(() -> {
            for (int group = 0; group < count; group++) {
                addFrame(owners[first + group], group);
            }
        });
        flush();
    }

    private boolean addsInAnyOrder() {
        return FunctionRegistry.builtIn().find(call.function()) instanceof AggregateFunction function
                && !function.isOrderSensitive()
                && call.order().isEmpty()
                && measure.hasSmallState();
    }

    /** Gives each frame the rows that the one before it lacks, and then that frame's state. */
    private void addRunningTotals(int[] owners, int first, int count, Accumulator earlier) {
        OutOfLine.run(() -> {
            for (int group = 0; group < count; group++) {
                int owner = owners[first + group];
                addRows(first + group == 0 ? 0 : frames.end(owners[first + group - 1], 0), frames.end(owner, 0), group);
            }
        });
        flush();
        if (first > 0 && frames.start(owners[first], 0) < owners[first]) {
            results.merge(earlier, new int[] {Batch.CAPACITY - 1}, new int[1], 1);
        }
        int links = OutOfLine.getAsInt(() -> linkFrames(owners, first, count));
        OutOfLine.run(() -> results.merge(results, sources, targets, links));
    }

    /** Lists each frame but the first that does not begin a partition, with the one before it. */
    private int linkFrames(int[] owners, int first, int count) {
        int links = 0;
        for (int group = 1; group < count; group++) {
            sources[links] = group - 1;
            targets[links] = group;
            links += frames.start(owners[first + group], 0) - owners[first + group] >>> 31;
        }
        return links;
    }

    private void addRows(int from, int to, int group) {
        if (to - from >= MIN_ROWS_TO_ADD_APART) {
            OutOfLine.run(() -> addApart(from, to, group));
            return;
        }
        for (int member = from; member < to; member++) {
            add(member, group);
        }
    }

    private void addApart(int from, int to, int group) {
        flush();
        Arrays.fill(targets, 0, Math.min(to - from, targets.length), group);
        for (int row = from; row < to; row += sources.length) {
            input.context().checkCancelled();
            int count = Selections.run(row, Math.min(sources.length, to - row), sources);
            feeder.update(results, view.pick(input.rows(), sources, count), targets, true);
        }
    }

    private void buildSlidingStates(int[] owners, int count) {
        addLeaves(0);
        sliding = new SlidingStates(frames, input.size());
        sliding.build(owners, count, merges);
        flush();
    }

    /**
     * Makes {@code results} twice as many states as there are rows, with those of the single rows from {@code first}
     * on.
     */
    private void addLeaves(int first) {
        results.ensureGroups(2 * input.size());
        for (int row = 0; row < input.size(); row += pending) {
            pending = Selections.run(row, Math.min(Batch.CAPACITY, input.size() - row), sources);
            Selections.run(first + row, pending, targets);
            OutOfLine.run(this::applyPending);
        }
        pending = 0;
        tree = results;
    }

    private void buildTree() {
        int size = input.size();
        addLeaves(size);
        // A level at a time, since a merge reads only states that earlier merges have completed.
        for (int end = size; end > 1; end = (end + 1) / 2) {
            for (int node = (end + 1) / 2; node < end; node++) {
                add(2 * node, node);
                add(2 * node + 1, node);
            }
            flush();
        }
    }

    private void addFrame(int row, int group) {
        if (sliding != null) {
            sliding.addFrame(row, group, merges);
            return;
        }
        for (int piece = 0; piece < frames.pieces(); piece++) {
            int start = frames.start(row, piece);
            int end = frames.end(row, piece);
            if (tree != null) {
                addNodes(start + input.size(), end + input.size(), group);
            } else {
                addRows(start, end, group);
            }
        }
    }

    /** Adds the nodes that cover a range of leaves, from left to right. */
    private void addNodes(int from, int to, int group) {
        int waiting = 0;
        for (int left = from, right = to; left < right; left >>= 1, right >>= 1) {
            if ((left & 1) == 1) {
                add(left++, group);
            }
            if ((right & 1) == 1) {
                rightNodes[waiting++] = --right;
            }
        }
        while (waiting > 0) {
            add(rightNodes[--waiting], group);
        }
    }

    /** Queues a row, or once there is a tree a node, for a group of {@code results}. */
    private void add(int source, int target) {
        sources[pending] = source;
        targets[pending++] = target;
        if (pending == sources.length) {
            flush();
        }
    }

    private void flush() {
        input.context().checkCancelled();
        OutOfLine.run(this::applyPending);
        pending = 0;
    }

    private void applyPending() {
        if (tree != null) {
            results.merge(tree, sources, targets, pending);
        } else if (pending > 0) {
            feeder.update(results, view.pick(input.rows(), sources, pending), targets, false);
        }
    }
}
