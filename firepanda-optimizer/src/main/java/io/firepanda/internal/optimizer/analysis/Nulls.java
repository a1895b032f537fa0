package io.firepanda.internal.optimizer.analysis;

import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.PlanArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.function.NullRule;
import java.util.List;
import java.util.Set;

/** Where NULLs can be, and what expressions make of them. */
public record Nulls(PlanArena arena) {
    /** Whether an expression over a node's rows can be NULL. */
    public boolean canBeNull(NodeId node, ExprId id) {
        BoundExpr expr = arena.exprs().get(id);
        if (expr instanceof BoundExpr.ColumnRef ref) {
            return columnCanBeNull(node, id, PlanArena.ids(arena.schema(node)).indexOf(ref.column()));
        } else if (expr instanceof BoundExpr.Constant constant) {
            return constant.value().isNull();
        } else if (expr instanceof BoundExpr.Coalesce) {
            return expr.children().stream().allMatch(operand -> canBeNull(node, operand));
        }
        return !(expr instanceof BoundExpr.Cast cast) || cast.orNull() || canBeNull(node, cast.input());
    }

    private boolean columnCanBeNull(NodeId id, ExprId column, int index) {
        PlanNode node = arena.node(id);
        if (node instanceof PlanNode.Get get) {
            return !rejects(get.filters(), column)
                    && sourceHasNulls(get.source(), get.columns().get(index));
        } else if (node instanceof PlanNode.Filter filter) {
            return !rejects(filter.conjuncts(), column) && canBeNull(filter.input(), column);
        } else if (node instanceof PlanNode.Projection projection) {
            return canBeNull(projection.input(), projection.expressions().get(index));
        } else if (node instanceof PlanNode.Aggregate aggregate) {
            return index >= aggregate.keys().size()
                    || !aggregate.groupingSets().isEmpty()
                    || canBeNull(aggregate.input(), aggregate.keys().get(index));
        } else if (node instanceof PlanNode.Join join) {
            if (join.kind().outputsLeft() && index < arena.schema(join.left()).size()) {
                return join.kind().padsLeft() || canBeNull(join.left(), column);
            }
            return join.kind() == JoinKind.MARK || join.kind().padsRight() || canBeNull(join.right(), column);
        }
        return node.inputs().size() != 1
                || index >= arena.schema(node.inputs().get(0)).size()
                || canBeNull(node.inputs().get(0), column);
    }

    private boolean sourceHasNulls(Source source, int position) {
        if (source instanceof Source.Shared shared) {
            Column column = arena.schema(shared.definition()).get(position);
            return canBeNull(shared.definition(), arena.exprs().column(column));
        }
        return position != PlanNode.Get.ROW_ID
                && !(source instanceof Source.Stored stored
                        && position >= 0
                        && stored.data().statistics(position).nullCount() == 0);
    }

    private boolean rejects(List<ExprId> conjuncts, ExprId column) {
        return rejects(conjuncts, arena.exprs().columnsUsed(column));
    }

    /** Whether some conjunct cannot be true of a row in which all these columns are NULL. */
    public boolean rejects(List<ExprId> conjuncts, Set<ColumnId> nulls) {
        return conjuncts.stream().anyMatch(conjunct -> rejects(conjunct, nulls));
    }

    private boolean rejects(ExprId id, Set<ColumnId> nulls) {
        BoundExpr expr = arena.exprs().get(id);
        if (expr instanceof BoundExpr.And) {
            return rejects(expr.children(), nulls);
        } else if (expr instanceof BoundExpr.Or) {
            return expr.children().stream().allMatch(term -> rejects(term, nulls));
        } else if (expr instanceof BoundExpr.IsNull test) {
            return test.negated() && isNull(test.input(), nulls);
        } else if (expr instanceof BoundExpr.Not not
                && arena.exprs().get(not.input()) instanceof BoundExpr.IsNull test) {
            return !test.negated() && isNull(test.input(), nulls);
        }
        return isNull(id, nulls);
    }

    /** Whether an expression is NULL whenever all these columns are. */
    public boolean isNull(ExprId id, Set<ColumnId> nulls) {
        BoundExpr expr = arena.exprs().get(id);
        if (expr instanceof BoundExpr.ColumnRef ref) {
            return nulls.contains(ref.column());
        } else if (expr instanceof BoundExpr.InList in) {
            return isNull(in.input(), nulls);
        } else if (expr instanceof BoundExpr.And
                || expr instanceof BoundExpr.Or
                || expr instanceof BoundExpr.Coalesce) {
            return expr.children().stream().allMatch(child -> isNull(child, nulls));
        }
        return isStrict(expr) && expr.children().stream().anyMatch(child -> isNull(child, nulls));
    }

    /** Whether any NULL operand makes the expression NULL. */
    public static boolean isStrict(BoundExpr expr) {
        return expr instanceof BoundExpr.Cast
                || expr instanceof BoundExpr.Not
                || expr instanceof BoundExpr.Try
                || (expr instanceof BoundExpr.Comparison comparison
                        && !comparison.op().isNullSafe())
                || (expr instanceof BoundExpr.Call call
                        && FunctionRegistry.builtIn().scalar(call.function()).nullRule() == NullRule.STRICT);
    }
}
