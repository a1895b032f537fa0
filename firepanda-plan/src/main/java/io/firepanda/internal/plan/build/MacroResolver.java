package io.firepanda.internal.plan.build;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.BoundExpr;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import io.firepanda.internal.plan.function.Argument;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.internal.plan.function.Macro;
import io.firepanda.internal.plan.function.Macro.Term;
import io.firepanda.types.DataType;
import java.util.List;

/** Serves one expansion of a macro. Its arguments stay as they were written, and its own constants are literals. */
record MacroResolver(Operations operations, ExprArena exprs, List<Operand> arguments) implements Macro.Resolver {
    private Operand operand(Term term) {
        ExprId id = (ExprId) term;
        Value constant = exprs.constantValue(id);
        return arguments.stream()
                .filter(argument -> argument.id().equals(id))
                .findFirst()
                .orElseGet(() -> constant == null ? Operand.of(id) : operations.literal(constant));
    }

    private List<Operand> operands(List<Term> ids) {
        return ids.stream().map(this::operand).toList();
    }

    @Override
    public Argument describe(Term expression) {
        return operations.describe(operand(expression));
    }

    @Override
    public Term call(String function, List<Term> operands) {
        return operations.call(function, operands(operands));
    }

    @Override
    public Term compare(CompareOp op, Term left, Term right) {
        return operations.compare(op, operand(left), operand(right));
    }

    @Override
    public Term caseWhen(List<Term> arms) {
        return operations.caseWhen(operands(arms));
    }

    @Override
    public Term coalesce(List<Term> operands) {
        return operations.coalesce(operands(operands));
    }

    @Override
    public Term constant(Value value) {
        return exprs.constant(value);
    }

    @Override
    public Term isNull(Term operand) {
        return exprs.add(new BoundExpr.IsNull((ExprId) operand, false));
    }

    @Override
    public Term not(Term condition) {
        return exprs.add(new BoundExpr.Not((ExprId) condition));
    }

    @Override
    public Term cast(Term operand, DataType type) {
        return exprs.cast((ExprId) operand, type);
    }

    @Override
    public Term sessionValue(String function, List<Term> operands) {
        return operations.sessionValue(function, Lists.map(operands, ExprId.class::cast));
    }
}
