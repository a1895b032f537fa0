package io.firepanda.internal.plan.build;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.unbound.Relation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A name that WITH has put in scope, linked to those that were there before it.
 *
 * <p>A CTE is inlined, by building it again for each use. It is computed once, as a shared definition, if it is
 * MATERIALIZED or volatile, or so large that copies of copies could swamp the plan.
 */
final class CommonTable {
    /** Above this many operators, later uses of a CTE share one copy. It keeps a chain of doubling CTEs linear. */
    private static final int MAX_INLINED_NODES = 64;

    private final String name;
    private final boolean recurring;
    private final @Nullable CommonTable previous;
    private final Supplier<LogicalPlan> reader;

    CommonTable(String name, boolean recurring, @Nullable CommonTable previous, Supplier<LogicalPlan> reader) {
        this.name = name;
        this.recurring = recurring;
        this.previous = previous;
        this.reader = reader;
    }

    /** The scope with a WITH clause's names added. A CTE is not looked at until it is used. */
    static Scope define(Context context, List<Relation.Cte> ctes, Scope outer) {
        Scope scope = outer;
        Set<String> names = new HashSet<>();
        for (Relation.Cte cte : ctes) {
            if (!names.add(Identifiers.fold(cte.name()))) {
                throw new BindingException("WITH defines " + Identifiers.quote(cte.name()) + " twice");
            }
            scope = scope.withCtes(
                    new CommonTable(cte.name(), false, scope.ctes(), new Definition(context, cte, scope)::read));
        }
        return scope;
    }

    /** New columns over the rows of the innermost CTE of this name, or null if there is none. */
    static @Nullable LogicalPlan read(Relation.Named table, Scope scope) {
        boolean recurring = table.parts().size() == 2 && table.parts().get(0).equalsIgnoreCase("recurring");
        for (CommonTable cte = scope.ctes();
                cte != null && (recurring || table.parts().size() == 1);
                cte = cte.previous) {
            if (cte.recurring == recurring && cte.name.equalsIgnoreCase(table.name())) {
                return cte.reader.get();
            }
        }
        return null;
    }

    static List<String> names(Scope scope) {
        List<String> names = new ArrayList<>();
        for (CommonTable cte = scope.ctes(); cte != null; cte = cte.previous) {
            names.add(cte.name);
        }
        return names;
    }

    /** A query under a CTE's column names. Surplus names are ignored. */
    static LogicalPlan renamed(Relation.Cte cte, LogicalPlan plan) {
        List<String> aliases = cte.columns()
                .subList(0, Math.min(cte.columns().size(), plan.names().size()));
        return new LogicalPlan(plan.arena(), plan.root(), ColumnNames.rename(cte.name(), plan.names(), aliases));
    }

    private static final class Definition {
        private final Context context;
        private final Relation.Cte cte;
        private final Scope scope;
        private @Nullable LogicalPlan shared;
        private int uses;

        Definition(Context context, Relation.Cte cte, Scope scope) {
            this.context = context;
            this.cte = cte;
            this.scope = scope;
        }

        LogicalPlan read() {
            uses++;
            if (shared == null) {
                LogicalPlan plan = context.within(
                        cte, () -> context.expand(() -> new RecursionBuilder(context, cte).build(cte.query(), scope)));
                if (!shouldShare(plan)) {
                    return plan;
                }
                shared = plan;
            }
            return shared.withRoot(context.arena.getShared(shared.root()));
        }

        private boolean shouldShare(LogicalPlan plan) {
            Subtrees.Summary tree = context.subtrees.of(plan.root());
            boolean isVolatile = tree.isVolatile();
            if (!cte.materialized() && !isVolatile && (uses == 1 || tree.nodes() <= MAX_INLINED_NODES)) {
                return false;
            }
            boolean closed = context.freeColumns(plan.root()).isEmpty();
            if (!closed && isVolatile && uses > 1) {
                throw new UnsupportedFeatureException(
                        "A volatile CTE that reads an outer query and is used twice is not supported");
            }
            return closed;
        }
    }
}
