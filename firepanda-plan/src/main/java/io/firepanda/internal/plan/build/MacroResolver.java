package io.firepanda.internal.plan.build;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.CompareOp;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.function.Argument;
import io.firepanda.internal.plan.function.Macro;
import java.util.List;

/** Serves one expansion of a macro. Its arguments stay as they were written, and its own constants are literals. */
record MacroResolver(Operations operations, ExprArena exprs, List<Operand> arguments) implements Macro.Resolver {
    private Operand operand(ExprId id) {
        Value constant = exprs.constantValue(id);
        return arguments.stream()
                .filter(argument -> argument.id().equals(id))
                .findFirst()
                .orElseGet(() -> constant == null ? Operand.of(id) : operations.literal(constant));
    }

    private List<Operand> operands(List<ExprId> ids) {
        return ids.stream().map(this::operand).toList();
    }

    @Override
    public Argument describe(ExprId expression) {
        return operations.describe(operand(expression));
    }

    @Override
    public ExprId call(String function, List<ExprId> operands) {
        return operations.call(function, operands(operands));
    }

    @Override
    public ExprId compare(CompareOp op, ExprId left, ExprId right) {
        return operations.compare(op, operand(left), operand(right));
    }

    @Override
    public ExprId caseWhen(List<ExprId> arms) {
        return operations.caseWhen(operands(arms));
    }

    @Override
    public ExprId coalesce(List<ExprId> operands) {
        return operations.coalesce(operands(operands));
    }
}
