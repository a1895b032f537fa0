package io.firepanda.internal.plan.function;

import io.firepanda.internal.plan.CompareOp;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.ExprId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function that is written in terms of others. It is expanded while binding, and so needs no kernel. */
public record Macro(String name, Expansion expansion) implements FunctionDefinition {
    /** The body of a macro. */
    @FunctionalInterface
    public interface Expansion {
        /** The expression that the call stands for, or null if the arguments do not fit. */
        @Nullable
        ExprId expand(Resolver resolver, List<ExprId> arguments);
    }

    /** Builds expressions as the binder does, with implicit casts. */
    public interface Resolver {
        ExprArena exprs();

        Argument describe(ExprId expression);

        /** Calls a scalar function or another macro. */
        ExprId call(String function, List<ExprId> arguments);

        ExprId compare(CompareOp op, ExprId left, ExprId right);

        /** Takes the arms of {@link BoundExpr.Case}. */
        ExprId caseWhen(List<ExprId> arms);

        ExprId coalesce(List<ExprId> operands);
    }
}
