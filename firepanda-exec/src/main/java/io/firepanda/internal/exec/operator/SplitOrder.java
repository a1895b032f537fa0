package io.firepanda.internal.exec.operator;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.source.ColumnStatistics;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.exec.order.RunningBound;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The order in which a scan reads its splits so that its running bounds tighten soonest, and the splits that it then skips. */
final class SplitOrder {
    private final List<RunningBound> bounds;

    /** For each bound, those of its column in each split. */
    private final List<List<ColumnStatistics>> statistics;

    private final int[] order;

    SplitOrder(TableSource source, List<? extends Split> splits, List<RunningBound> bounds) {
        this.bounds = bounds;
        statistics = Lists.map(bounds, bound -> Lists.map(splits, split -> source.statistics(split, bound.column())));
        if (bounds.isEmpty()) {
            order = IntStream.range(0, splits.size()).toArray();
            return;
        }
        List<List<Integer>> rankings =
                IntStream.range(0, bounds.size()).mapToObj(this::ranking).toList();
        // The best split for each bound, then the second best for each, and so on.
        order = IntStream.range(0, splits.size())
                .flatMap(rank -> rankings.stream().mapToInt(ranking -> ranking.get(rank)))
                .distinct()
                .toArray();
    }

    private List<Integer> ranking(int bound) {
        return IntStream.range(0, statistics.get(bound).size())
                .boxed()
                .sorted(Comparator.comparing(
                        statistics.get(bound)::get, bounds.get(bound).mostPromisingFirst()))
                .toList();
    }

    /** The split to read at a turn. */
    int splitAt(int turn) {
        return order[turn];
    }

    boolean isSkipped(int split) {
        for (int bound = 0; bound < bounds.size(); bound++) {
            if (!bounds.get(bound).excludes(statistics.get(bound).get(split))) {
                return false;
            }
        }
        return !bounds.isEmpty();
    }
}
