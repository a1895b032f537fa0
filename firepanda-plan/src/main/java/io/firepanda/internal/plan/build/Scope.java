package io.firepanda.internal.plan.build;

import io.firepanda.internal.plan.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that an expression can see.
 *
 * @param outer the scope of the query around this one, or of the left side of a lateral join
 * @param aliases how many of the block's items may be named by their aliases
 * @param isInUnnest whether the expression is an argument of {@code unnest}
 * @param lambdaParameters those of the lambdas around the expression, by folded name
 */
record Scope(
        @Nullable Scope outer,
        @Nullable CommonTable ctes,
        QueryBlock block,
        Clause clause,
        int aliases,
        boolean isInUnnest,
        Map<String, Column> lambdaParameters) {
    static Scope root(Context context) {
        return new Scope(null, null, new QueryBlock(context, Namespace.EMPTY), Clause.CONSTANT, 0, false, Map.of());
    }

    /** The scope of a block inside this one. */
    Scope enter(QueryBlock inner, Clause innerClause) {
        return new Scope(this, ctes, inner, innerClause, inner.items().size(), false, Map.of());
    }

    Scope in(Clause other) {
        return new Scope(outer, ctes, block, other, aliases, isInUnnest, lambdaParameters);
    }

    Scope withCtes(@Nullable CommonTable other) {
        return new Scope(outer, other, block, clause, aliases, isInUnnest, lambdaParameters);
    }

    Scope beforeItem(int index) {
        return new Scope(outer, ctes, block, clause, index, isInUnnest, lambdaParameters);
    }

    Scope insideUnnest() {
        return new Scope(outer, ctes, block, clause, aliases, true, lambdaParameters);
    }

    Scope withLambdaParameters(Map<String, Column> parameters) {
        return new Scope(outer, ctes, block, clause, aliases, isInUnnest, parameters);
    }

    boolean isInLambda() {
        return !lambdaParameters.isEmpty();
    }

    /** This scope and those around it, innermost first. */
    List<Scope> chain() {
        List<Scope> chain = new ArrayList<>();
        for (Scope scope = this; scope != null; scope = scope.outer) {
            chain.add(scope);
        }
        return chain;
    }
}
