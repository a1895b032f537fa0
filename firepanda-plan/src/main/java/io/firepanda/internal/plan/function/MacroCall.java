package io.firepanda.internal.plan.function;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.function.Macro.Term;
import io.firepanda.types.DataType;
import java.util.List;

/** The arguments of a macro, with short ways to write its body. */
record MacroCall(Macro.Resolver resolver, List<Term> arguments) {
    Term get(int position) {
        return arguments.get(position);
    }

    DataType type(int position) {
        return resolver.describe(get(position)).type();
    }

    Term of(String function, Term... operands) {
        return resolver.call(function, List.of(operands));
    }

    Term when(Term... arms) {
        return resolver.caseWhen(List.of(arms));
    }

    Term coalesce(Term... operands) {
        return resolver.coalesce(List.of(operands));
    }

    Term compare(CompareOp op, Term left, Term right) {
        return resolver.compare(op, left, right);
    }

    Term isNull(Term operand) {
        return resolver.isNull(operand);
    }

    Term not(Term condition) {
        return resolver.not(condition);
    }

    Term cast(Term operand, DataType type) {
        DataType from = resolver.describe(operand).type();
        if (!Coercion.isCastable(from, type)) {
            throw new BindingException("Cannot cast " + from + " to " + type);
        }
        return resolver.cast(operand, type);
    }

    Term constant(Value value) {
        return resolver.constant(value);
    }

    Term nothing() {
        return constant(Value.nullOf(DataType.NULL));
    }

    Term integer(int value) {
        return constant(Value.integer(value));
    }

    Term text(String value) {
        return constant(Value.varchar(value));
    }

    /** A function of the session's state, on the arguments as this type. */
    Term ofSession(String function, DataType type) {
        return resolver.sessionValue(function, Lists.map(arguments, argument -> cast(argument, type)));
    }
}
