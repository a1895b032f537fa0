package io.firepanda.internal.sql.parse;

import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Unbound;

/** The parts of the grammar, which call each other, over the tokens of one statement. */
final class Grammar {
    final Tokens tokens;
    final Parameters parameters;

    Grammar(Tokens tokens) {
        this.tokens = tokens;
        this.parameters = new Parameters(tokens);
    }

    ExpressionParser expressions() {
        return new ExpressionParser(this);
    }

    PrimaryParser primaries() {
        return new PrimaryParser(this);
    }

    CallParser calls() {
        return new CallParser(this);
    }

    WindowParser windows() {
        return new WindowParser(this);
    }

    TypeParser types() {
        return new TypeParser(tokens);
    }

    QueryParser queries() {
        return new QueryParser(this);
    }

    FromParser from() {
        return new FromParser(this);
    }

    PivotParser pivots() {
        return new PivotParser(this);
    }

    Unbound expression() {
        return expressions().expression();
    }

    Relation query() {
        return queries().query();
    }
}
