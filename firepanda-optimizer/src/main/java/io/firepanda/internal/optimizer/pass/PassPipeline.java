package io.firepanda.internal.optimizer.pass;

import io.firepanda.internal.core.Settings;
import io.firepanda.internal.plan.LogicalPlan;
import java.util.List;
import java.util.function.Function;

/** The passes in order. Their names are public: users switch passes off by them. */
public final class PassPipeline {
    public static final String KEY_LOOKUP = "key_lookup";

    public static final List<Stage> STAGES = List.of(
            // First, so that predicates read the columns of the scans themselves.
            new Stage("projection_merging", ProjectionMerging::new),
            new Stage("expression_rewrite", ExpressionRewrite::new),
            new Stage("outer_join_simplification", OuterJoinSimplification::new),
            new Stage("filter_pushdown", FilterPushdown::new),
            new Stage("predicate_inference", PredicateInference::new),
            new Stage(KEY_LOOKUP, KeyLookup::new),
            new Stage("window_aggregation", WindowAggregation::new),
            new Stage("intersect_to_join", IntersectToJoin::new),
            new Stage("anti_join_recognition", AntiJoinRecognition::new),
            new Stage("statistics_propagation", StatisticsPropagation::new),
            new Stage("quantifier_extremes", QuantifierExtremes::new),
            // Again, for the projections that pushdown has left dead between joins.
            new Stage("projection_merging", ProjectionMerging::new),
            new Stage("join_order", JoinOrder::new),
            new Stage("distinct_aggregation", DistinctAggregation::new),
            new Stage("eager_aggregation", EagerAggregation::new),
            // After eager aggregation, which leaves a test of the other input as a CASE.
            new Stage("aggregate_rewrite", AggregateRewrite::new),
            new Stage("build_side", BuildSide::new),
            new Stage("conjunct_order", ConjunctOrder::new),
            // After equal subplans have been ordered alike, and before pruning makes them differ.
            new Stage("shared_subplans", SharedSubplans::new),
            new Stage("dependent_keys", DependentKeys::new),
            new Stage(Settings.LIMIT_PUSHDOWN, LimitPushdown::new),
            new Stage("top_n", TopN::new),
            // Before the next, which computes once the list that this one makes several calls read.
            new Stage("json_paths", JsonPaths::new),
            new Stage("common_subexpressions", CommonSubexpressions::new),
            new Stage("projection_pushdown", ProjectionPushdown::new),
            // After pruning, which shows whether a DISTINCT has other columns than its keys.
            new Stage("dictionary_keys", DictionaryKeys::new),
            new Stage(Settings.RANK_LIMIT, RankLimit::new),
            // Last, since it weighs the columns that are really carried.
            new Stage("late_materialization", LateMaterialization::new));

    private PassPipeline() {}

    /** A place in the pipeline. */
    public static final class Stage {
        private final String name;
        private final Function<PassContext, Pass> pass;

        private Stage(String name, Function<PassContext, Pass> pass) {
            this.name = name;
            this.pass = pass;
        }

        public String name() {
            return name;
        }

        public LogicalPlan run(LogicalPlan plan, PassContext context) {
            return pass.apply(context).apply(plan);
        }
    }
}
