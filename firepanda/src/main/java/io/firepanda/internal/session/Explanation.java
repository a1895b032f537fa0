package io.firepanda.internal.session;

import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.exec.Executor;
import io.firepanda.internal.exec.driver.Profile;
import io.firepanda.internal.optimizer.Optimizer;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.explain.Explain;
import io.firepanda.internal.plan.json.PlanJson;
import io.firepanda.internal.plan.lower.Lowering;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The text of EXPLAIN, with its options. */
public record Explanation(Operation operation) {
    private static final List<String> OPTIONS =
            List.of("estimates", "format json", "format text", "passes", "physical", "unoptimized");
    private static final List<String> ANALYZE_OPTIONS = List.of("format html", "format text");

    /** Explains a plan that is not yet lowered. */
    public String text(LogicalPlan plan, boolean analyze, List<String> options) {
        List<String> known = analyze ? ANALYZE_OPTIONS : OPTIONS;
        for (String option : options) {
            if (!known.contains(option)) {
                throw new UnsupportedFeatureException(
                        "The option " + option + " of EXPLAIN" + (analyze ? " ANALYZE" : "")
                                + " is not supported. The options of plain EXPLAIN are: " + String.join(", ", OPTIONS)
                                + ". Those of EXPLAIN ANALYZE are: " + String.join(", ", ANALYZE_OPTIONS) + ".");
            }
        }
        LogicalPlan lowered = Lowering.apply(plan);
        boolean json = options.contains("format json");
        if (options.contains("physical")) {
            return physical(lowered, options);
        } else if (options.contains("unoptimized")) {
            return json ? PlanJson.write(lowered, false) : Explain.text(lowered);
        }
        Optimizer.Result optimized = operation.optimize(lowered);
        if (analyze) {
            return optimized.plan().arena().walk(() -> analyzed(optimized, options.contains("format html")));
        } else if (json) {
            return PlanJson.write(optimized.plan(), true);
        } else if (options.contains("passes")) {
            return passes(lowered, optimized);
        }
        return Explain.text(optimized.plan(), node -> options.contains("estimates") ? estimate(optimized, node) : "");
    }

    private String physical(LogicalPlan lowered, List<String> options) {
        for (String option : options) {
            if (!option.equals("physical") && !option.equals("format text")) {
                throw new UnsupportedFeatureException(
                        "EXPLAIN (PHYSICAL) with the option " + option + " is not supported");
            }
        }
        return Executor.explain(
                operation.optimize(lowered).plan(), operation.context().settings());
    }

    private String analyzed(Optimizer.Result optimized, boolean asHtml) {
        Profile profile = operation.profile(optimized.plan());
        return asHtml
                ? new ProfilePage(optimized, profile).html()
                : Explain.text(optimized.plan(), node -> estimate(optimized, node) + ", " + measured(profile.of(node)));
    }

    private static String passes(LogicalPlan lowered, Optimizer.Result optimized) {
        StringBuilder text = new StringBuilder("== before optimization\n").append(Explain.text(lowered));
        optimized
                .changes()
                .forEach(step -> text.append("\n\n== after ")
                        .append(step.pass())
                        .append('\n')
                        .append(Explain.text(step.plan())));
        return text.toString();
    }

    private static String estimate(Optimizer.Result optimized, NodeId node) {
        return "estimated " + optimized.estimatedRows(node) + " rows";
    }

    private static String measured(Profile.@Nullable Measurement measurement) {
        if (measurement == null) {
            return "not run";
        }
        String remark = measurement.remark().isEmpty() ? "" : ", " + measurement.remark();
        return String.format(
                Locale.ROOT,
                "actual %d, %.2f ms%s",
                measurement.rows(),
                measurement.time().toNanos() / 1e6,
                remark);
    }
}
