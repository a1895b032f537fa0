package io.firepanda.internal.exec.function.statistic;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.exec.kernel.OrderStatistic;
import io.firepanda.types.DataType;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;

/**
 * Keeps each group's values for a statistic of their ranks, which a window can also take by itself. Groups of
 * numbers that outgrow the memory go to disk.
 */
final class RankedValues extends ValueCollector implements OrderStatistic {
    /** Smaller groups are left to the operator, which spills them by their keys. */
    private static final int MIN_MEAN_VALUES = 1 << 12;

    private final OrderStatistic statistic;
    private final QueryContext context;
    private final Map<Integer, SpilledNumbers> spilled = new HashMap<>();
    private int groupCount;
    private long kept;

    /**
     * @param ranking gives the row that has each rank
     */
    RankedValues(
            DataType type, OrderStatistic statistic, Function<Vector, IntUnaryOperator> ranking, QueryContext context) {
        super(type, (values, out, row) -> statistic.write(values, values.size(), ranking.apply(values), out, row));
        this.statistic = statistic;
        this.context = context;
    }

    @Override
    public void write(Vector values, int count, IntUnaryOperator sorted, Vector out, int row) {
        statistic.write(values, count, sorted, out, row);
    }

    @Override
    public void ensureGroups(int count) {
        super.ensureGroups(count);
        groupCount = count;
    }

    @Override
    public void update(Vector[] arguments, int[] groups, int count) {
        super.update(arguments, groups, count);
        added(count);
    }

    @Override
    public void merge(Accumulator source, int[] sourceGroups, int[] groups, int count) {
        RankedValues other = (RankedValues) source;
        long added = 0;
        for (int index = 0; index < count; index++) {
            added += other.values().size(sourceGroups[index]);
            SpilledNumbers runs = other.spilled.isEmpty() ? null : other.spilled.get(sourceGroups[index]);
            if (runs != null) {
                spilledOf(groups[index]).addAll(runs);
            }
        }
        super.merge(source, sourceGroups, groups, count);
        added(added);
    }

    private void added(long count) {
        kept += count;
        Lane lane = Lane.of(values().type());
        if (kept / MIN_MEAN_VALUES >= Math.max(1, groupCount)
                && (lane == Lane.LONG || lane == Lane.DOUBLE)
                && context.memory().spillLimit() > 0
                && 2L * context.settings().threads() * Long.BYTES * kept
                        > context.memory().budget(0)) {
            for (int group = 0; group < groupCount; group++) {
                if (values().size(group) > 0) {
                    values().forEachRun(group, spilledOf(group)::write);
                }
            }
            forget(groupCount);
            kept = 0;
        }
    }

    private SpilledNumbers spilledOf(int group) {
        return spilled.computeIfAbsent(group, unused -> new SpilledNumbers(context));
    }

    @Override
    public void exportStates(int firstGroup, int count, Vector out) {
        Vector elements = out.asList().elements();
        for (int row = 0; row < count; row++) {
            int start = elements.size();
            values().appendTo(elements, firstGroup + row);
            SpilledNumbers runs = spilled.get(firstGroup + row);
            if (runs != null) {
                runs.appendTo(elements);
            }
            out.asList().setView(row, start, elements.size() - start);
        }
    }

    @Override
    boolean finishLarge(int group, Vector out, int row) {
        SpilledNumbers runs = spilled.isEmpty() ? null : spilled.get(group);
        if (runs != null) {
            SpilledNumbers all = new SpilledNumbers(context);
            all.addAll(runs);
            values().forEachRun(group, all::write);
            Vector found = Vector.of(values().type());
            statistic.write(found, all.count(), rank -> all.appendRanked(rank, found), out, row);
        }
        return runs != null;
    }
}
