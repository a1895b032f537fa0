package io.firepanda.internal.plan.function;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.CompareOp;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.types.DataType;
import java.util.List;

/** The arguments of a macro, with short ways to write its body. */
record MacroCall(Macro.Resolver resolver, List<ExprId> arguments) {
    ExprId get(int position) {
        return arguments.get(position);
    }

    DataType type(int position) {
        return resolver.exprs().type(get(position));
    }

    ExprId of(String function, ExprId... operands) {
        return resolver.call(function, List.of(operands));
    }

    ExprId when(ExprId... arms) {
        return resolver.caseWhen(List.of(arms));
    }

    ExprId coalesce(ExprId... operands) {
        return resolver.coalesce(List.of(operands));
    }

    ExprId compare(CompareOp op, ExprId left, ExprId right) {
        return resolver.compare(op, left, right);
    }

    ExprId isNull(ExprId operand) {
        return resolver.exprs().add(new BoundExpr.IsNull(operand, false));
    }

    ExprId not(ExprId condition) {
        return resolver.exprs().add(new BoundExpr.Not(condition));
    }

    ExprId cast(ExprId operand, DataType type) {
        DataType from = resolver.exprs().type(operand);
        if (!Coercion.isCastable(from, type)) {
            throw new BindingException("Cannot cast " + from + " to " + type);
        }
        return from.equals(type) ? operand : resolver.exprs().add(new BoundExpr.Cast(operand, type, false));
    }

    ExprId constant(Value value) {
        return resolver.exprs().add(new BoundExpr.Constant(value));
    }

    ExprId nothing() {
        return constant(Value.nullOf(DataType.NULL));
    }

    ExprId integer(int value) {
        return constant(Value.integer(value));
    }

    ExprId text(String value) {
        return constant(Value.varchar(value));
    }
}
