package io.firepanda.internal.exec.aggregate;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.hash.GroupTable;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.exec.order.RunningBound;
import io.firepanda.internal.exec.pipeline.BatchCursor;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.MorselSource;
import io.firepanda.internal.exec.pipeline.Sink;
import io.firepanda.internal.exec.pipeline.Workspace;
import io.firepanda.internal.exec.spill.Page;
import io.firepanda.internal.exec.spill.PageCursor;
import io.firepanda.internal.exec.spill.PartitionedRows;
import io.firepanda.types.DataType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Groups rows by their first columns. Each worker aggregates into its own table. The tables are then cut into
 * cache-sized partitions by key, and each partition is merged by the worker that reads it.
 *
 * <p>A worker stops using its table when that is out of memory, or large and either hardly ever finds a key again or keeps the rows anyway. Its further
 * rows go to the same partitions as they are, on disk if need be, so no aggregate's state is ever written out. A
 * partition is aggregated by another instance of this class, which may have to cut it further.
 */
public final class HashAggregate implements Sink<Flow> {
    private static final int GROUPS_PER_PARTITION = 1 << 14;
    private static final int MAX_PARTITIONS = 1 << 10;

    /** A table is judged each time that it has taken this many more rows. */
    private static final int ROWS_PER_TRIAL = 1 << 14;

    /**
     * A table is given up if, with evenly spread keys, its share of new ones means that it would grow to this many
     * groups.
     */
    private static final int MIN_GROUPS_TO_GIVE_UP = 1 << 18;

    /** A new group costs several times more, in growing and merging, than a row does in partitioning. */
    private static final double MAX_SHARE_OF_NEW_GROUPS = 0.3;
    /** With more groups, each row that a state such as a median's keeps is a cache miss, and one more when it is merged. */
    private static final int MAX_GROUPS_THAT_KEEP_ROWS = 1 << 13;

    /** A worker keeps a partition's table for its next partition, while that is likely to be in the cache. */
    private static final int MAX_REUSED_BYTES = 16 << 20;

    private final List<DataType> inputTypes;
    private final List<DataType> keyTypes;
    private final List<Measure> measures;
    private final List<List<Value>> requiredGroups;
    private final Workspace workspace;
    private final int level;
    private final Reservation memory;
    private final List<Aggregator> workers = new ArrayList<>();
    private final List<Groups> partials = new ArrayList<>();
    private final PartitionedRows passedOn;
    private List<RunningBound> bounds = List.of();
    private long groupsWanted = Long.MAX_VALUE;
    private volatile boolean hasEnough;

    /** @param requiredGroups the keys of the groups that exist even without rows */
    public HashAggregate(
            List<DataType> inputTypes,
            int keyCount,
            List<Measure> measures,
            List<List<Value>> requiredGroups,
            Workspace workspace) {
        this(inputTypes, keyCount, measures, requiredGroups, workspace, 0);
    }

    private HashAggregate(
            List<DataType> inputTypes,
            int keyCount,
            List<Measure> measures,
            List<List<Value>> requiredGroups,
            Workspace workspace,
            int level) {
        this.requiredGroups = requiredGroups;
        this.inputTypes = inputTypes;
        this.keyTypes = inputTypes.subList(0, keyCount);
        this.measures = measures;
        this.workspace = workspace;
        this.level = level;
        this.memory = workspace.reserve();
        this.passedOn =
                new PartitionedRows(inputTypes, IntStream.range(0, keyCount).toArray(), level, workspace, memory);
    }

    /** For an aggregate without keys: after each morsel, a worker gives each call's result so far to that call's bound. */
    public HashAggregate tightening(List<RunningBound> ofCalls) {
        bounds = ofCalls;
        return this;
    }

    /** For an aggregate without calls, of which any so many groups will do. */
    public HashAggregate wanting(long groups) {
        groupsWanted = groups;
        return this;
    }

    @Override
    public boolean isSatisfied() {
        return hasEnough;
    }

    @Override
    public Worker newWorker() {
        return new Aggregator(newGroups(new GroupTable(keyTypes)));
    }

    private void requireGroup(List<Value> keys) {
        if (partials.isEmpty()) {
            partials.add(newGroups(new GroupTable(keyTypes)));
        }
        partials.get(0).findOrAdd(keys.stream().map(Value::toVector).toArray(Vector[]::new), 1);
    }

    /** The keys and results of all groups. */
    @Override
    public Flow finish() {
        List<DenseGroups> dense = workers.stream()
                .map(worker -> worker.dense)
                .filter(Objects::nonNull)
                .toList();
        if (!dense.isEmpty() && passedOn.isEmpty() && requiredGroups.isEmpty() && moveAllInto(dense.get(0))) {
            return DenseGroups.flow(dense);
        }
        workers.forEach(worker -> partials.add(worker.withTable()));
        requiredGroups.forEach(this::requireGroup);
        long total = partials.stream().mapToLong(Groups::size).sum();
        if (passedOn.isEmpty() && total == 0) {
            return Flow.EMPTY;
        }
        if (passedOn.isEmpty() && (partials.size() == 1 || total <= GROUPS_PER_PARTITION)) {
            Groups all = partials.get(0);
            for (Groups other : partials.subList(1, partials.size())) {
                all.merge(other, IntStream.range(0, other.size()).toArray(), 0, other.size());
            }
            return Flow.of(() -> MorselSource.of(1, total, morsel -> all.cursor()));
        }
        Flow clustered = passedOn.isEmpty() ? ClusteredGroups.flow(partials, total) : null;
        if (clustered != null) {
            return clustered;
        }
        Partitioning partitioning = partition(total);
        // Merging is work too, so even a result smaller than a morsel is shared among the workers.
        return Flow.of(() -> new MorselSource(
                partitioning.count(),
                Long.MAX_VALUE,
                () -> {
                    Queue<Groups> spare = new ArrayDeque<>();
                    return partition -> mergePartition(partitioning, partition, spare);
                },
                () -> {}));
    }

    private Partitioning partition(long groups) {
        memory.add(Integer.BYTES * groups);
        if (passedOn.isEmpty()) {
            int count = (int) Math.min(MAX_PARTITIONS, 2 * Long.highestOneBit(groups / GROUPS_PER_PARTITION));
            return Partitioning.any(partials, count, workspace.execution());
        }

        return Partitioning.byHash(partials, level, workspace.execution());
    }

    private BatchCursor mergePartition(Partitioning partitioning, int partition, Queue<Groups> spare) {
        List<Page> pages = passedOn.isEmpty() ? List.of() : passedOn.pages(partition);
        if (pages.isEmpty() && partitioning.size(partition) == 0) {
            return () -> null;
        }
        HashAggregate next = new HashAggregate(inputTypes, keyTypes.size(), measures, List.of(), workspace, level + 1);
        long expected = Math.min(Scan.MORSEL_ROWS, PageCursor.rows(pages) + partitioning.size(partition));
        boolean scattered = !pages.isEmpty()
                || partials.stream().anyMatch(partial -> partial.table().isHashed());
        Groups groups = !scattered
                ? newGroups(new GroupTable(keyTypes))
                : spare.isEmpty() ? newGroups(GroupTable.forScatteredKeys(keyTypes, (int) expected)) : spare.remove();
        Aggregator aggregator = next.new Aggregator(groups);
        partitioning.mergeInto(groups, partition);
        aggregator.account();
        PageCursor rows = new PageCursor(inputTypes, pages);
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
            workspace.execution().context().checkCancelled();
            Batch current = batch;
            OutOfLine.run(() -> aggregator.accept(current));
        }
        if (next.passedOn.isEmpty()) {
            return groups.cursor().andFinally(() -> {
                next.memory.close();
                if (scattered && groups.retainedBytes() < Math.min(MAX_REUSED_BYTES, memory.budget() / 8)) {
                    groups.clear();
                    spare.add(groups);
                }
            });
        }
        aggregator.combine();
        next.partials.add(groups);
        Partitioning finer = next.partition(groups.size());
        return BatchCursor.concat(finer.count(), part -> next.mergePartition(finer, part, spare))
                .andFinally(next.memory::close);
    }

    private Groups newGroups(GroupTable table) {
        return new Groups(keyTypes, measures, table);
    }

    /** Moves the groups of the workers that have a table, as far as their keys allow. True if all have moved. */
    private boolean moveAllInto(DenseGroups target) {
        for (Aggregator worker : workers) {
            if (worker.dense == null && worker.groups.size() > 0) {
                if (!target.absorb(worker.groups)) {
                    return false;
                }
                worker.groups = newGroups(new GroupTable(keyTypes));
            }
        }
        return true;
    }

    private final class Aggregator implements Worker {
        private final List<Measure.Feeder> feeders =
                measures.stream().map(measure -> measure.newFeeder(inputTypes)).toList();
        private final Vector[] keys = new Vector[keyTypes.size()];
        private final Reservation.Part held = memory.newPart();
        private final Scratch zeros = new Scratch();
        private final FusedSums sums = new FusedSums(measures);
        private Groups groups;
        /** While there are these, they have all the groups. */
        private @Nullable DenseGroups dense;

        private boolean mayBeDense =
                level == 0 && keys.length == 1 && measures.stream().allMatch(Measure::hasSmallState);
        /** An attempt that failed is not repeated until the groups have doubled, or each batch would pay for one. */
        private long groupsToTryDense;

        private @Nullable Worker successor;
        private int rowsInTrial;
        private int groupsBeforeTrial;

        Aggregator(Groups groups) {
            this.groups = groups;
            workers.add(this);
            if (keys.length == 0) {
                groups.findOrAdd(keys, 1);
            }
        }

        @Override
        public boolean accept(Batch batch) {
            Arrays.setAll(keys, batch::column);
            DenseGroups direct = mayBeDense && successor == null ? OutOfLine.get(this::denseGroups) : null;
            if (direct != null) {
                return update(
                        direct.accumulators(),
                        batch,
                        direct.groupsOf(keys[0].asLongs(), batch.size()),
                        Integer.MAX_VALUE);
            }
            if (successor == null && keys.length > 0 && (isOutOfMemory(batch.size()) || failsTrial())) {
                successor = passedOn.newWorker();
            }
            if (successor != null) {
                return successor.accept(batch);
            }
            int[] targets = keys.length == 0 ? zeros.ints(batch.size()) : groups.findOrAdd(keys, batch.size());
            rowsInTrial += batch.size();
            if (groups.size() >= groupsWanted) {
                hasEnough = true;
            }
            return update(groups.accumulators(), batch, targets, keys.length == 0 ? Integer.MAX_VALUE : groups.size())
                    && !hasEnough;
        }

        /** @param mostGroups a bound on the number of groups, by which sums may be fused */
        private boolean update(Accumulator[] accumulators, Batch batch, int[] targets, int mostGroups) {
            OutOfLine.run(() -> sums.update(accumulators, batch, targets, mostGroups));
            for (int index = 0; index < feeders.size(); index++) {
                Measure.Feeder feeder = feeders.get(index);
                Accumulator states = accumulators[index];
                if (!sums.hasServed(index)) {
                    OutOfLine.run(() -> feeder.update(states, batch, targets, keys.length == 0));
                }
            }
            account();
            return true;
        }

        /** The dense groups, if these keys can go there. Once some cannot, none will. */
        private @Nullable DenseGroups denseGroups() {
            if (dense == null) {
                if (groups.size() >= groupsToTryDense
                        && DenseGroups.suit(groups, keys[0], memory.budget() - 2 * memory.bytes())) {
                    groupsToTryDense = 2L * groups.size();
                    dense = DenseGroups.of(groups, measures, keys[0]);
                    groups = dense == null ? groups : newGroups(new GroupTable(keyTypes));
                }
            } else if (2 * memory.bytes() > memory.budget() || !dense.admits(keys[0])) {
                mayBeDense = false;
                withTable();
            }
            return dense;
        }

        Groups withTable() {
            if (dense != null) {
                groups = dense.toGroups();
                dense = null;
                account();
            }
            return groups;
        }

        @Override
        public void endMorsel() {
            if (successor != null) {
                successor.endMorsel();
            }
            for (int call = 0; call < bounds.size(); call++) {
                Vector result = Vector.of(measures.get(call).type());
                result.reset(1);
                groups.accumulators()[call].finish(0, 1, result);
                bounds.get(call).tighten(Value.at(result, 0));
            }
        }

        @Override
        public void combine() {
            if (successor != null) {
                successor.combine();
            }
        }

        void account() {
            held.resize(OutOfLine.get(dense != null ? dense::retainedBytes : groups::retainedBytes));
        }

        /** The next batch may double the arrays. Cutting a partition further is no help to a single group. */
        private boolean isOutOfMemory(int count) {
            long room = memory.budget() - 2 * memory.bytes();
            boolean full = room <= 0
                    || (groups.table().deferredBytes() >= room
                            && !groups.table().keepsRising(keys, count));
            return full && (level == 0 || (groups.size() > 1 && level < PartitionedRows.LEVELS));
        }

        private boolean failsTrial() {
            if (rowsInTrial < ROWS_PER_TRIAL) {
                return false;
            }
            double shareOfNew = (groups.size() - groupsBeforeTrial) / (double) rowsInTrial;
            boolean hardlyRepeats = !groups.table().isDense()
                    && !(mayBeDense && DenseGroups.isInRange(keys[0]))
                    && shareOfNew > MAX_SHARE_OF_NEW_GROUPS
                    && groupsBeforeTrial > (1 - shareOfNew) * MIN_GROUPS_TO_GIVE_UP;
            boolean scattersRows = groups.size() > MAX_GROUPS_THAT_KEEP_ROWS
                    && !groups.table().isRising()
                    && Stream.of(groups.accumulators()).anyMatch(Accumulator::keepsRows);
            rowsInTrial = 0;
            groupsBeforeTrial = groups.size();
            return level == 0 && (hardlyRepeats || scattersRows);
        }
    }
}
