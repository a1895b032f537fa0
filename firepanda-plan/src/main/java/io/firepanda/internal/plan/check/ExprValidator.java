package io.firepanda.internal.plan.check;

import static io.firepanda.internal.plan.check.MalformedPlanException.require;

import io.firepanda.internal.core.source.FetchableSource;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.Column;
import io.firepanda.internal.plan.ColumnId;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.function.ScalarFunction;
import io.firepanda.types.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks expressions against the columns in scope. */
record ExprValidator(ExprArena exprs, Map<ColumnId, DataType> scope) {
    /** A validator that also sees these columns. */
    ExprValidator with(List<Column> columns) {
        Map<ColumnId, DataType> wider = new HashMap<>(scope);
        columns.forEach(column -> wider.put(column.id(), column.type()));
        return new ExprValidator(exprs, wider);
    }

    /** Checks an expression that is not a function's argument, and so may not be a lambda. */
    void check(ExprId id) {
        BoundExpr expr = exprs.get(id);
        if (expr instanceof BoundExpr.Call call) {
            checkCall(call);
            return;
        }
        require(!(expr instanceof BoundExpr.Lambda), "a lambda is not an argument of a function");
        expr.children().forEach(this::check);
        if (expr instanceof BoundExpr.ColumnRef ref) {
            checkColumn(ref);
        } else if (expr instanceof BoundExpr.Comparison || expr instanceof BoundExpr.InList) {
            require(expr.children().size() > 1, "IN has no items");
            requireType(expr.children(), exprs.type(expr.children().get(0)));
        } else if (expr instanceof BoundExpr.And || expr instanceof BoundExpr.Or) {
            require(expr.children().size() > 1, "AND or OR has fewer than two terms");
            requireType(expr.children(), DataType.BOOLEAN);
        } else if (expr instanceof BoundExpr.Not
                || expr instanceof BoundExpr.Coalesce
                || expr instanceof BoundExpr.Try) {
            require(!expr.children().isEmpty(), "COALESCE has no operands");
            requireType(expr.children(), expr.type());
        } else if (expr instanceof BoundExpr.Case caseWhen) {
            checkCase(caseWhen);
        } else if (expr instanceof BoundExpr.Fetch fetch) {
            requireType(fetch.children(), DataType.BIGINT);
            require(fetch.source().data() instanceof FetchableSource, "a fetch names a source that has no row ids");
            List<DataType> types = fetch.source().data().schema().types();
            require(
                    fetch.position() >= 0
                            && fetch.position() < types.size()
                            && types.get(fetch.position()).equals(fetch.type()),
                    "a fetch names no column of its type");
        }
    }

    private void checkColumn(BoundExpr.ColumnRef ref) {
        DataType type = scope.get(ref.column());
        if (type == null) {
            throw new MalformedPlanException("column " + ref.column() + " is not in scope");
        }
        if (!type.equals(ref.type())) {
            throw new MalformedPlanException("column " + ref.column() + " is " + type + ", not " + ref.type());
        }
    }

    private void checkCall(BoundExpr.Call call) {
        if (!(FunctionRegistry.builtIn().find(call.function()) instanceof ScalarFunction function)
                || !function.name().equals(call.function())) {
            throw new MalformedPlanException(call.function() + " is not the name of a scalar function");
        }
        for (ExprId argument : call.arguments()) {
            if (exprs.get(argument) instanceof BoundExpr.Lambda lambda) {
                with(lambda.parameters()).check(lambda.body());
                requireType(lambda.children(), lambda.type());
            } else {
                check(argument);
            }
        }
    }

    private void checkCase(BoundExpr.Case expr) {
        List<ExprId> arms = expr.arms();
        require(arms.size() % 2 == 1, "CASE has a condition without a result");
        for (int index = 0; index < arms.size(); index++) {
            boolean isCondition = index % 2 == 0 && index + 1 < arms.size();
            requireType(List.of(arms.get(index)), isCondition ? DataType.BOOLEAN : expr.type());
        }
    }

    void requireType(List<ExprId> ids, DataType type) {
        for (ExprId id : ids) {
            if (!exprs.type(id).equals(type)) {
                throw new MalformedPlanException("an expression is " + exprs.type(id) + " where " + type + " is due");
            }
        }
    }
}
