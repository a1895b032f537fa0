package io.firepanda;

import io.firepanda.internal.frame.Query;
import io.firepanda.internal.plan.lower.Lowering;
import io.firepanda.internal.session.Explanation;
import io.firepanda.internal.session.HeldTable;
import io.firepanda.types.Schema;
import java.util.List;

/** An immutable query. A wrong name or type fails at the verb that has it, and nothing runs until {@link #collect}. */
public final class LazyFrame extends Frame<LazyFrame> {
    private final Query query;

    LazyFrame(Query query) {
        this.query = query;
    }

    @Override
    Query query() {
        return query;
    }

    @Override
    LazyFrame finish(Query result) {
        return new LazyFrame(result);
    }

    @Override
    public Schema schema() {
        return query.schema();
    }

    @Override
    public List<String> warnings() {
        return List.copyOf(query.links().warnings());
    }

    /** Optimizes and runs the query. */
    public DataFrame collect() {
        return query.run((operation, plan) -> {
            warnings().forEach(operation.context()::warn);
            return new DataFrame(
                    new HeldTable(query.session(), operation.collect(plan)),
                    operation.context().warnings());
        });
    }

    /** The plan as it was written, with subqueries turned into joins. */
    public Plan plan() {
        return query.run((operation, plan) -> new Plan(Lowering.apply(plan), false));
    }

    /** The plan that {@link #collect} would run now. */
    public Plan optimizedPlan() {
        return query.run((operation, plan) ->
                new Plan(operation.optimize(Lowering.apply(plan)).plan(), true));
    }

    /** The optimized plan as text, the same on every run and machine. */
    public String explain() {
        return optimizedPlan().toString();
    }

    /** Runs the query, and gives its plan with each operator's estimated rows, actual rows and time. */
    public String explainAnalyze() {
        return query.run((operation, plan) -> new Explanation(operation).text(plan, true, List.of()));
    }

    @Override
    public String toString() {
        return "LazyFrame" + schema();
    }
}
