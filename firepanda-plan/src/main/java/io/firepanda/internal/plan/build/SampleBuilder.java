package io.firepanda.internal.plan.build;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.SortKey;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.types.DataType;
import java.util.List;

/** Builds a sample: each row draws a number from 0 to 1, and those with the least are kept. */
record SampleBuilder(Context context) {
    private static final double ALL_PERCENT = 100;
    private static final double HASHES = 0x1p64;

    NodeId build(Relation.Sample sample, NodeId input) {
        PlanArena arena = context.arena;
        ExprArena exprs = context.exprs;
        Column drawn = arena.newColumn("drawn", DataType.DOUBLE);
        NodeId rows = draw(sample, input, drawn);
        ExprId share = real(sample.amount() / ALL_PERCENT);
        if (sample.isPercent() && !sample.isExact()) {
            return arena.filter(rows, List.of(exprs.compare(CompareOp.LESS, exprs.column(drawn), share)));
        }
        NodeId shuffled = context.order(rows, List.of(new SortKey(exprs.column(drawn), false, false)));
        if (!sample.isPercent()) {
            return arena.add(new PlanNode.Limit(arena.schema(shuffled), shuffled, (long) sample.amount(), 0));
        }
        Column place = arena.newColumn("row_number", DataType.BIGINT);
        Column total = arena.newColumn("count", DataType.BIGINT);
        ExprId kept = context.operations.call("round", context.operations.call("*", share, exprs.column(total)));
        return arena.filter(
                context.overAllRows(context.overAllRows(shuffled, "row_number", place), "count", total),
                List.of(context.operations.compare(
                        CompareOp.LESS_OR_EQUAL, Operand.of(exprs.column(place)), Operand.of(kept))));
    }

    /** With a seed, the number comes from the row's position, so it is the same on any number of threads. */
    private NodeId draw(Relation.Sample sample, NodeId input, Column drawn) {
        Operations operations = context.operations;
        if (sample.seed() == null) {
            return context.arena.extend(input, List.of(drawn), List.of(operations.call("random")));
        }
        Column position = context.arena.newColumn("row_number", DataType.BIGINT);
        ExprId hash = operations.call(
                "hash", context.exprs.column(position), context.exprs.constant(Value.bigint(sample.seed())));
        return context.arena.extend(
                context.overAllRows(input, "row_number", position),
                List.of(drawn),
                List.of(operations.call("/", hash, real(Math.nextUp(HASHES)))));
    }

    private ExprId real(double value) {
        return context.exprs.constant(new Value(DataType.DOUBLE, value));
    }
}
