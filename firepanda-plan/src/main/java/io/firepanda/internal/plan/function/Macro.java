package io.firepanda.internal.plan.function;

import io.firepanda.internal.core.Value;
import io.firepanda.types.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function that is written in terms of others. It is expanded while binding, and so needs no kernel. */
public record Macro(String name, Expansion expansion) implements FunctionDefinition {
    /** A bound expression, which a macro handles only through its {@link Resolver}. */
    public interface Term {}

    /** The body of a macro. */
    @FunctionalInterface
    public interface Expansion {
        /** The expression that the call stands for, or null if the arguments do not fit. */
        @Nullable
        Term expand(Resolver resolver, List<Term> arguments);
    }

    /** Builds expressions as the binder does, with implicit casts. */
    public interface Resolver {
        Term constant(Value value);

        Term isNull(Term operand);

        Term not(Term condition);

        /** A cast that is known to exist, or the operand if it has the type. */
        Term cast(Term operand, DataType type);

        Argument describe(Term expression);

        /** Calls a scalar function or another macro. */
        Term call(String function, List<Term> arguments);

        Term compare(CompareOp op, Term left, Term right);

        /** Takes the arms of {@code BoundExpr.Case}. */
        Term caseWhen(List<Term> arms);

        Term coalesce(List<Term> operands);

        /** The constant that a function of the session's state gives now. */
        Term sessionValue(String function, List<Term> arguments);
    }
}
