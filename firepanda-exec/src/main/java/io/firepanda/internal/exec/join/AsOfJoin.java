package io.firepanda.internal.exec.join;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.expression.Evaluator;
import io.firepanda.internal.exec.expression.Layout;
import io.firepanda.internal.exec.expression.Selector;
import io.firepanda.internal.exec.order.Direction;
import io.firepanda.internal.exec.order.RowSorter;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.JoinSides;
import io.firepanda.internal.plan.PlanNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Gives each probe row the nearest build row on one side of it. The build side is sorted by the equality keys and then
 * so that nearer rows come first, and a binary search finds the first that qualifies.
 */
public final class AsOfJoin implements JoinMethod {

    private final JoinCondition condition;
    private final BoundExpr.Comparison inequality;
    private final List<Direction> directions = new ArrayList<>();

    AsOfJoin(PlanNode.Join join, JoinSides sides) {

        condition = JoinCondition.split(join.conditions(), sides);
        BoundExpr.Comparison across = sides.across(requireNonNull(join.comparison()));
        if (across == null) {
            throw new UnsupportedFeatureException(
                    "An ASOF JOIN whose inequality does not compare its two sides is not supported");
        }
        inequality = across;
        condition.buildKeys().forEach(key -> directions.add(Direction.ASCENDING));
        directions.add(new Direction(inequality.op().holds(1), false));
    }

    @Override
    public List<ExprId> buildKeys() {
        return Lists.concat(condition.buildKeys(), List.of(inequality.right()));
    }

    /** The probe's columns, then the build's. */
    @Override
    public UnaryOperator<Flow> index(JoinKind kind, Layout probeLayout, BuildSide build, Execution execution) {
        Vector[] buildKeys = build.vectors(buildKeys());
        int[] sorted = RowSorter.sort(buildKeys, directions, build.rows().size(), execution.context(), build.memory());
        return probe -> probe.then(next -> {
            Evaluator[] keys = execution
                    .compiler(probeLayout)
                    .evaluators(Lists.concat(condition.probeKeys(), List.of(inequality.left())));
            Selector residual = execution
                    .compiler(probeLayout.append(build.layout().columns()))
                    .selector(condition.residual());
            Pairs pairs = new Pairs(probeLayout, build);
            return batch -> {
                Search search =
                        new Search(Evaluator.evaluateAll(keys, batch, new Vector[keys.length]), buildKeys, sorted);
                int[] matchOf = search.matches(batch, residual, pairs, execution.context());
                if (kind == JoinKind.ASOF_LEFT) {
                    return next.accept(pairs.padded(batch, null, matchOf, batch.size()));
                }
                int[] rows = IntStream.range(0, batch.size())
                        .filter(row -> matchOf[row] >= 0)
                        .toArray();
                int[] matches = IntStream.of(rows).map(row -> matchOf[row]).toArray();
                return rows.length == 0 || next.accept(pairs.of(batch, rows, true, matches, rows.length));
            };
        });
    }

    private final class Search {
        private final Vector[] probeKeys;
        private final Vector[] buildKeys;
        private final int[] sorted;
        private final int last;

        Search(Vector[] probeKeys, Vector[] buildKeys, int[] sorted) {
            this.probeKeys = probeKeys;
            this.buildKeys = buildKeys;
            this.sorted = sorted;
            this.last = probeKeys.length - 1;
        }

        /** The match of each probe row, or -1. A row whose candidate fails the residual tries the next nearest. */
        int[] matches(Batch batch, Selector residual, Pairs pairs, QueryContext context) {
            int count = batch.size();
            int[] matchOf = new int[count];
            int[] places = new int[count];
            int[] rows = new int[count];
            int[] candidates = new int[count];
            int[] passed = new int[count];
            Arrays.fill(matchOf, -1);
            Arrays.setAll(places, this::firstPlace);
            for (Selections.run(0, count, rows); count > 0; context.checkCancelled()) {
                int live = 0;
                for (int index = 0; index < count; index++) {
                    int row = rows[index];
                    if (matchOf[row] < 0 && qualifies(row, places[row])) {
                        rows[live] = row;
                        candidates[live++] = sorted[places[row]++];
                    }
                }
                count = live;
                int kept = count == 0
                        ? 0
                        : residual.select(pairs.of(batch, rows, true, candidates, count), null, count, passed);
                for (int index = 0; index < kept; index++) {
                    matchOf[rows[passed[index]]] = candidates[passed[index]];
                }
            }
            return matchOf;
        }

        private int firstPlace(int row) {
            int low = 0;
            int high = sorted.length;
            while (low < high) {
                int middle = (low + high) >>> 1;
                int order = 0;
                for (int key = 0; key <= last && order == 0; key++) {
                    order = directions.get(key).compare(buildKeys[key], sorted[middle], probeKeys[key], row);
                }
                if (order < 0 || (order == 0 && !inequality.op().holds(0))) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            return low;
        }

        private boolean qualifies(int row, int place) {
            if (place == sorted.length || probeKeys[last].isNull(row) || buildKeys[last].isNull(sorted[place])) {
                return false;
            }
            for (int key = 0; key < last; key++) {
                if (probeKeys[key].compare(row, buildKeys[key], sorted[place]) != 0
                        || (probeKeys[key].isNull(row) && !condition.nullSafe().get(key))) {
                    return false;
                }
            }
            return true;
        }
    }
}
