package io.firepanda.internal.plan.function;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A function of one row.
 *
 * @param canRaise whether some values of a signature raise an error
 * @param rangeRule proves, from the ranges of the arguments, that a call does not
 */
public record ScalarFunction(
        String name,
        Typing typing,
        NullRule nullRule,
        boolean isVolatile,
        Predicate<Signature> canRaise,
        ValueRange.@Nullable Rule rangeRule,
        @Nullable LambdaTyping lambdaTyping)
        implements FunctionDefinition {
    /** A strict, deterministic function that is assumed to raise until it is declared not to. */
    public static ScalarFunction of(String name, Typing typing) {
        return new ScalarFunction(name, typing, NullRule.STRICT, false, signature -> true, null, null);
    }

    public ScalarFunction neverRaises() {
        return raisesWhen(signature -> false);
    }

    public ScalarFunction raisesWhen(Predicate<Signature> test) {
        return new ScalarFunction(name, typing, nullRule, isVolatile, test, rangeRule, lambdaTyping);
    }

    public ScalarFunction seesNulls() {
        return new ScalarFunction(name, typing, NullRule.CUSTOM, isVolatile, canRaise, rangeRule, lambdaTyping);
    }

    public ScalarFunction asVolatile() {
        return new ScalarFunction(name, typing, nullRule, true, canRaise, rangeRule, lambdaTyping);
    }

    public ScalarFunction withRange(ValueRange.Rule rule) {
        return new ScalarFunction(name, typing, nullRule, isVolatile, canRaise, rule, lambdaTyping);
    }

    /** A function that takes a lambda also sees NULLs. */
    public ScalarFunction withLambda(LambdaTyping lambda) {
        return new ScalarFunction(name, typing, NullRule.CUSTOM, isVolatile, canRaise, rangeRule, lambda);
    }
}
