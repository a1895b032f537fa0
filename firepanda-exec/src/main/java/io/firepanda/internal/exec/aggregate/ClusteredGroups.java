package io.firepanda.internal.exec.aggregate;

import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.MorselSource;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Joins the tables of workers whose one key only rose. Such tables are sorted, and share keys only where one
 * worker's morsel borders on another's. Those few groups are merged in place, and the rest are read where they
 * are.
 */
final class ClusteredGroups {
    /** Tables that meet more often than once in this many groups are better cut into partitions. */
    private static final int GROUPS_PER_MEETING = 256;

    private ClusteredGroups() {}

    private record Move(int source, int sourceGroup, int target, int group) {}

    /** A place in one worker's table. */
    private record Head(int partial, int group, long key) {}

    /** The groups of all tables, or null, with the tables unchanged, if they are not of this kind. */
    static @Nullable Flow flow(List<Groups> partials, long groups) {
        List<Move> moves = partials.stream().allMatch(partial -> partial.table().isRising())
                ? findShared(partials, groups / GROUPS_PER_MEETING)
                : null;
        if (moves == null) {
            return null;
        }
        List<BitSet> moved = Stream.generate(BitSet::new).limit(partials.size()).toList();
        for (Move move : moves) {
            partials.get(move.target)
                    .mergeStates(partials.get(move.source), new int[] {move.sourceGroup}, new int[] {move.group}, 1);
            moved.get(move.source).set(move.sourceGroup);
        }
        return Flow.of(() -> MorselSource.of(
                partials.size(), Long.MAX_VALUE, index -> partials.get(index).cursorWithout(moved.get(index))));
    }

    /**
     * Walks all tables in the order of their keys, leaping over each run that only one of them has. Null if that takes
     * too many steps.
     */
    private static @Nullable List<Move> findShared(List<Groups> partials, long mostSteps) {
        Queue<Head> heads =
                new PriorityQueue<>(Comparator.comparingLong(Head::key).thenComparingInt(Head::partial));
        IntStream.range(0, partials.size()).forEach(partial -> advance(partials, partial, 0, Long.MIN_VALUE, heads));
        List<Move> moves = new ArrayList<>();
        for (long step = 0; heads.size() > 1; step++) {
            if (step > mostSteps) {
                return null;
            }
            Head least = heads.remove();
            if (heads.element().key == least.key) {
                Head twin = heads.remove();
                moves.add(new Move(twin.partial, twin.group, least.partial, least.group));
                advance(partials, twin.partial, twin.group + 1, twin.key, heads);
                heads.add(least);
            } else {
                advance(partials, least.partial, least.group, heads.element().key, heads);
            }
        }
        return moves;
    }

    /** Adds a table's first group, from {@code from} on, whose key is at least {@code bound}, if there is one. */
    private static void advance(List<Groups> partials, int partial, int from, long bound, Queue<Head> heads) {
        long[] keys = partials.get(partial).table().keys()[0].asLongs().values();
        int size = partials.get(partial).size();
        int group = Selections.firstWhere(from, size, other -> keys[other] >= bound);
        if (group < size) {
            heads.add(new Head(partial, group, keys[group]));
        }
    }
}
