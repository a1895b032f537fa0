package io.firepanda.internal.exec.join;

import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.SideBySide;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.exec.pipeline.BatchConsumer;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.MorselSource;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.types.DataType;
import java.util.Arrays;

/** One pass of a probe flow over a hash join's index. Its batches are the probe's columns, then the build's. */
final class HashProbe {
    private final JoinKind kind;
    private final Matcher matcher;
    private final Layout probeLayout;
    private final BuildSide build;

    /** Workers only ever set these flags, and they are read after all have stopped. */
    private final boolean[] buildMatched;

    HashProbe(JoinKind kind, Matcher matcher, Layout probeLayout, BuildSide build) {
        this.kind = kind;
        this.matcher = matcher;
        this.probeLayout = probeLayout;
        this.build = build;
        this.buildMatched = new boolean[reportsBuildRows() ? build.rows().size() : 0];
    }

    /** For the right semi and anti kinds, the batches have only the build's columns. */
    Flow apply(Flow probe) {
        Flow probed = probe.then(next -> switch (kind) {
            case SEMI, ANTI -> existence(matcher.newSearch(null), next);
            case MARK -> mark(matcher.newSearch(null), next);
            case RIGHT_SEMI, RIGHT_ANTI -> flagBuildRows(matcher.newSearch(null));
            default -> pairs(next);
        });
        return reportsBuildRows() ? probed.followedBy(this::buildRows) : probed;
    }

    private boolean reportsBuildRows() {
        return kind.padsLeft() || !kind.outputsLeft();
    }

    private BatchConsumer pairs(BatchConsumer next) {
        Matcher.Search search = matcher.newSearch(null);
        Pairs pairs = new Pairs(probeLayout, build);
        Scratch matchedRows = new Scratch();
        Scratch unmatchedRows = new Scratch();
        boolean keepsProbeBatch = kind == JoinKind.SINGLE || (kind.padsRight() && matcher.isUnique());
        return batch -> {
            int size = batch.size();
            int[] matchOf = matchedRows.ints(kind.padsRight() ? size : 0);
            Arrays.fill(matchOf, 0, kind.padsRight() ? size : 0, -1);
            boolean wanted = search.forEachMatch(batch, (probeRows, buildRows, count) -> {
                noteMatches(probeRows, buildRows, count, matchOf);
                return keepsProbeBatch || next.accept(pairs.of(batch, probeRows, matcher.isUnique(), buildRows, count));
            });
            if (!wanted || !kind.padsRight()) {
                return wanted;
            } else if (keepsProbeBatch) {
                return next.accept(pairs.padded(batch, null, matchOf, size));
            }
            int[] unmatched = unmatchedRows.ints(size);
            int count = Selections.whereNegative(matchOf, true, size, unmatched);
            Arrays.fill(matchOf, 0, count, -1);
            return count == 0 || next.accept(pairs.padded(batch, unmatched, matchOf, count));
        };
    }

    private void noteMatches(int[] probeRows, int[] buildRows, int count, int[] matchOf) {
        for (int pair = 0; kind.padsRight() && pair < count; pair++) {
            if (kind == JoinKind.SINGLE && matchOf[probeRows[pair]] >= 0) {
                throw HashJoin.tooManyRows();
            }
            matchOf[probeRows[pair]] = buildRows[pair];
        }
        if (kind.padsLeft()) {
            flag(buildRows, count);
        }
    }

    /** A flag is read before it is written, so that workers do not fight over a cache line that is already right. */
    private boolean flag(int[] buildRows, int count) {
        for (int pair = 0; pair < count; pair++) {
            if (!buildMatched[buildRows[pair]]) {
                buildMatched[buildRows[pair]] = true;
            }
        }
        return true;
    }

    private BatchConsumer flagBuildRows(Matcher.Search search) {
        return batch -> search.forEachMatch(batch, (probeRows, buildRows, count) -> flag(buildRows, count));
    }

    private BatchConsumer existence(Matcher.Search search, BatchConsumer next) {
        SelectedBatch view = new SelectedBatch(probeLayout.types());
        Scratch scratch = new Scratch();
        return batch -> {
            boolean[] matched = scratch.clearedFlags(batch.size());
            search.flagMatched(batch, matched);
            int[] rows = scratch.ints(batch.size());
            int count = Selections.whereFlag(matched, kind == JoinKind.SEMI, batch.size(), rows);
            return count == 0 || next.accept(view.select(batch, rows, count));
        };
    }

    private BatchConsumer mark(Matcher.Search search, BatchConsumer next) {
        LongVector marks = new LongVector(DataType.BOOLEAN);
        SideBySide output = new SideBySide(probeLayout.size());
        Scratch scratch = new Scratch();
        return batch -> {
            boolean[] matched = scratch.clearedFlags(batch.size());
            search.flagMatched(batch, matched);
            marks.reset(batch.size());
            Selections.toNumbers(matched, batch.size(), marks.values());
            return next.accept(output.of(batch, new VectorBatch(marks).withSize(batch.size())));
        };
    }

    /** The build rows that come out once the probe side has ended. */
    private Flow buildRows() {
        Flow rows = Flow.of(() -> {
            int[] order = new int[buildMatched.length];
            int count = Selections.whereFlag(buildMatched, kind == JoinKind.RIGHT_SEMI, order.length, order);
            return MorselSource.ofRuns(count, (from, to) -> build.rows().cursor(order, from, to));
        });
        return !kind.outputsLeft()
                ? rows
                : rows.then(next -> {
                    SelectedBatch nulls = new SelectedBatch(probeLayout.types());
                    SideBySide output = new SideBySide(probeLayout.size());
                    return batch -> next.accept(
                            output.of(nulls.pickOrNull(new VectorBatch(), new int[0], batch.size()), batch));
                });
    }
}
