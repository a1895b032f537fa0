package io.firepanda.internal.plan.build;

import io.firepanda.errors.FirepandaException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.unbound.Environment;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.types.Interval;
import java.util.List;
import java.util.Map;

/** Resolves one query into a logical plan, in a fresh arena. The plan is not yet lowered. */
public final class PlanBuilder {
    private final Context context;

    /** A builder that gives these values to the query's parameters. */
    public PlanBuilder(Environment environment, List<Value> parameters) {
        this(environment, parameters, Map.of());
    }

    /** Also gives, by index, the offsets from UTC at which DATE and TIMESTAMP parameters are cast to TIMESTAMPTZ. */
    public PlanBuilder(Environment environment, List<Value> parameters, Map<Integer, Interval> offsets) {
        this.context = new Context(environment, parameters, offsets);
    }

    public LogicalPlan build(Relation query) {
        return context.queries().build(query, Scope.root(context));
    }

    /** Builds the query of a view of this database and schema, where its names are looked for first. */
    public LogicalPlan buildIn(List<String> home, Relation query) {
        context.home = home;
        try {
            return build(query);
        } finally {
            context.home = List.of();
        }
    }

    /** The value of an expression that reads no table. */
    public Value evaluate(Unbound expression) {
        return new ExpressionBinder(context, Scope.root(context)).evaluate(expression);
    }

    /** The unbound nodes that were being resolved when this builder threw an error, innermost first. */
    public List<Object> blamed(FirepandaException error) {
        return context.blamed(error);
    }
}
