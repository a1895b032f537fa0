package io.firepanda;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.plan.unbound.Unbound;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A CASE that is being built. Its conditions are tried in order, and a result is computed only for its own rows. */
public final class When {
    private final List<Expr> arms;

    When(List<Expr> arms) {
        this.arms = arms;
    }

    /** The result for the last condition. */
    public Then then(@Nullable Object result) {
        return new Then(Lists.concat(arms, List.of(Expr.of(result))));
    }

    /** A CASE that can take another condition, or its last result. */
    public static final class Then {
        private final List<Expr> arms;

        private Then(List<Expr> arms) {
            this.arms = arms;
        }

        /** The next condition. */
        public When when(Expr condition) {
            return new When(Lists.concat(arms, List.of(condition)));
        }

        /** The same as {@link #when}, which is a keyword in Kotlin. */
        public When whenever(Expr condition) {
            return when(condition);
        }

        /** The result when no condition is true, which may be null. */
        public Expr otherwise(@Nullable Object result) {
            return Expr.combine(Lists.concat(arms, List.of(Expr.of(result))), Unbound.Case::new);
        }
    }
}
