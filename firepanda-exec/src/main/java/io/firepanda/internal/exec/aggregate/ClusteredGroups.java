package io.firepanda.internal.exec.aggregate;

import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.MorselSource;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Joins the tables of workers whose one key only rose. Such tables are sorted, and share keys only where one worker's
 * morsel borders on another's. Those few groups are merged in place, and the rest are read where they are.
 */
final class ClusteredGroups {
    /** Tables that meet more often than once in this many groups are better cut into partitions. */
    private static final int GROUPS_PER_MEETING = 256;

    private final List<Groups> partials;
    private final List<BitSet> moved;
    private final List<Move> moves = new ArrayList<>();
    private long meetingsLeft;

    private record Move(Groups source, int sourceGroup, Groups target, int group) {}

    private ClusteredGroups(List<Groups> partials, long groups) {
        this.partials = partials;
        this.moved = Stream.generate(BitSet::new).limit(partials.size()).toList();
        this.meetingsLeft = groups / GROUPS_PER_MEETING;
    }

    /** The groups of all tables, or null, with the tables unchanged, if they are not of this kind. */
    static @Nullable Flow flow(List<Groups> partials, long groups) {
        if (!partials.stream().allMatch(partial -> partial.table().isRising())) {
            return null;
        }
        ClusteredGroups all = new ClusteredGroups(partials, groups);
        for (int later = 1; later < partials.size(); later++) {
            for (int earlier = 0; earlier < later; earlier++) {
                if (!all.findShared(earlier, later)) {
                    return null;
                }
            }
        }
        all.moves.forEach(
                move -> move.target.mergeStates(move.source, new int[] {move.sourceGroup}, new int[] {move.group}, 1));
        return Flow.of(() -> MorselSource.of(
                partials.size(), Long.MAX_VALUE, index -> partials.get(index).cursorWithout(all.moved.get(index))));
    }

    /** Notes that each key of both moves to the earlier table, unless it has moved to a still earlier one. */
    private boolean findShared(int earlier, int later) {
        Groups target = partials.get(earlier);
        Groups source = partials.get(later);
        long[] targetKeys = target.table().keys()[0].asLongs().values();
        long[] sourceKeys = source.table().keys()[0].asLongs().values();
        for (int group = 0, sourceGroup = 0; group < target.size() && sourceGroup < source.size(); meetingsLeft--) {
            long key = Math.max(targetKeys[group], sourceKeys[sourceGroup]);
            if (meetingsLeft < 0) {
                return false;
            } else if (targetKeys[group] != sourceKeys[sourceGroup]) {
                group = Selections.firstWhere(group, target.size(), other -> targetKeys[other] >= key);
                sourceGroup = Selections.firstWhere(sourceGroup, source.size(), other -> sourceKeys[other] >= key);
                continue;
            } else if (!moved.get(later).get(sourceGroup)) {
                moved.get(later).set(sourceGroup);
                moves.add(new Move(source, sourceGroup, target, group));
            }
            group++;
            sourceGroup++;
        }
        return true;
    }
}
