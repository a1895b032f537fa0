package io.firepanda.internal.spark.plan;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ErrorAnalysis;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.function.JavaScalar;
import io.firepanda.internal.spark.task.BloomOutput;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Carries the keys of a join's build side across exchanges, as a Bloom filter that earlier stages call like a Java function. It goes
 * as far down the probe side as it can, so that rows which cannot match never move.
 */
record KeyFilters(Exchanges exchanges, JavaCalls functions) {
    /** One task makes the filter, and every executor holds it: 32 MB for this many. */
    static final long MAX_KEYS = 30_000_000;

    /** A test of some probe keys. The filter is made only if a stage comes to call it. */
    ExprId test(Stage build, List<ExprId> buildKeys, List<ExprId> probeKeys) {
        // The names of users' functions are in lower case.
        String function = functions.define("KEYS_OF_STAGE_" + build.number(), () -> make(build, buildKeys));
        return exprs().add(new BoundExpr.Call(function, probeKeys, DataType.BOOLEAN));
    }

    private JavaScalar.Body make(Stage build, List<ExprId> keys) {
        List<Column> columns = Lists.map(keys, key -> arena().newColumn("key", exprs().type(key)));
        Distributed rows =
                Distributed.of(arena().projection(exchanges.whole(build, ""), columns, keys), 1, (double) build.rows());
        Stage stage = exchanges
                .stages()
                .run(rows, List.of(), new BloomOutput(build.rows()), names -> "a filter of keys for the driver");
        long[] words = stage.reports().isEmpty()
                ? new long[1]
                : (long[]) stage.reports().get(0).result();
        return new BloomOutput.Test(exchanges.cluster().ship(words, (long) Long.BYTES * words.length));
    }

    /** A tree without the rows that fail a test. The test is of whole keys, so it may go below a node that groups by them. */
    NodeId pushDown(NodeId id, ExprId test) {
        PlanNode node = arena().node(id);
        if (node instanceof PlanNode.Filter
                || (node instanceof PlanNode.Distinct distinct
                        && distinct.keys().containsAll(exprs().get(test).children()))) {
            return into(id, 0, test);
        } else if (node instanceof PlanNode.Projection projection) {
            return through(id, projection.expressions(), test);
        } else if (node instanceof PlanNode.Aggregate aggregate
                && aggregate.groupingSets().isEmpty()) {
            return through(id, aggregate.keys(), test);
        } else if (node instanceof PlanNode.Join join) {
            Set<ColumnId> read = exprs().columnsUsed(test);
            if (!join.kind().padsLeft() && arena().columnIds(join.left()).containsAll(read)) {
                return into(id, 0, test);
            } else if (join.comparison() == null
                    && !join.kind().padsRight()
                    && arena().columnIds(join.right()).containsAll(read)) {
                return into(id, 1, test);
            }
        }
        return arena().filter(id, List.of(test));
    }

    /** Below a node that defines its first columns by some expressions, if those that are tested can be evaluated early. */
    private NodeId through(NodeId id, List<ExprId> definitions, ExprId test) {
        Map<ColumnId, ExprId> below = new HashMap<>();
        for (int index = 0; index < definitions.size(); index++) {
            below.put(arena().schema(id).get(index).id(), definitions.get(index));
        }
        boolean passes = exprs().columnsUsed(test).stream()
                .map(below::get)
                .allMatch(definition ->
                        definition != null && !exprs().columnsUsed(definition).isEmpty() && isSafe(definition));
        return passes ? into(id, 0, exprs().substitute(test, below)) : arena().filter(id, List.of(test));
    }

    boolean isSafe(ExprId key) {
        return !exprs().isVolatile(key) && !ErrorAnalysis.canRaise(exprs(), key);
    }

    private NodeId into(NodeId id, int input, ExprId test) {
        List<NodeId> inputs = new ArrayList<>(arena().node(id).inputs());
        inputs.set(input, pushDown(inputs.get(input), test));
        return arena().replaceInputs(id, inputs);
    }

    /** A stage without a test, for when it has the join too, whose own filter is quicker. */
    NodeId remove(NodeId root, ExprId test) {
        String function = ((BoundExpr.Call) exprs().get(test)).function();
        return arena().transformUp(
                        root,
                        id -> arena().node(id) instanceof PlanNode.Filter filter
                                        && exprs().get(filter.conjuncts().get(0)) instanceof BoundExpr.Call call
                                        && call.function().equals(function)
                                ? filter.input()
                                : id);
    }

    private PlanArena arena() {
        return exchanges.arena();
    }

    private ExprArena exprs() {
        return arena().exprs();
    }
}
