package io.firepanda.internal.sql.parse;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.lex.Token;
import io.firepanda.internal.sql.lex.Token.Kind;
import java.math.BigDecimal;
import java.util.Set;

/**
 * Parses what follows USING SAMPLE or TABLESAMPLE: {@code 10%}, {@code 10 ROWS (reservoir, 42)} or {@code
 * bernoulli(10%) REPEATABLE (42)}.
 */
record SampleParser(Tokens tokens) {
    private static final Set<String> METHODS = Tokens.words("reservoir bernoulli system");
    private static final double ALL_PERCENT = 100;

    Relation sample(Relation input) {
        Token start = tokens.peek();
        String method = start.kind() == Kind.WORD ? method() : null;
        boolean isEnclosed = tokens.accept("(");
        double amount = number().doubleValue();
        boolean isPercent = tokens.accept("%") || tokens.accept("percent");
        tokens.accept("rows");
        Long seed = null;
        if (isEnclosed) {
            tokens.expect(")");
            seed = tokens.accept("repeatable")
                    ? tokens.parenthesized(this::number).longValue()
                    : null;
        } else if (tokens.accept("(")) {
            method = method();
            seed = tokens.accept(",") ? number().longValue() : null;
            tokens.expect(")");
        }
        boolean isExact = "reservoir".equals(method);
        if (isPercent ? amount > ALL_PERCENT : method != null && !isExact) {
            throw tokens.error(
                    isPercent
                            ? "A sample cannot be of more than 100%"
                            : "Only a reservoir sample can be of a number of rows: give a percentage",
                    start);
        }
        return new Relation.Sample(input, amount, isPercent, isExact, seed);
    }

    private String method() {
        if (!METHODS.contains(tokens.peek().key())) {
            throw tokens.expected("RESERVOIR, BERNOULLI or SYSTEM");
        }
        return tokens.next().key();
    }

    private Number number() {
        if (!tokens.at(Kind.NUMBER)) {
            throw tokens.expected("a number");
        }
        Value value = ((Unbound.Literal) Numbers.literal(tokens, tokens.next(), false)).value();
        return value.payload() instanceof Double real
                ? real
                : new BigDecimal(value.unscaled(), value.type().scale());
    }
}
