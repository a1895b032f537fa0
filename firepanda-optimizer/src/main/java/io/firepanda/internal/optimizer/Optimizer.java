package io.firepanda.internal.optimizer;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.optimizer.analysis.Estimates;
import io.firepanda.internal.optimizer.pass.PassContext;
import io.firepanda.internal.optimizer.pass.PassPipeline;
import io.firepanda.internal.plan.CanonicalForm;
import io.firepanda.internal.plan.ConstantEvaluator;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.NodeId;
import io.firepanda.internal.plan.check.MalformedPlanException;
import io.firepanda.internal.plan.check.PlanValidator;
import io.firepanda.internal.plan.explain.Explain;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Runs the passes in order. Each gets an off switch, a timer and, with assertions on, a check of what it made. */
public final class Optimizer {
    private Optimizer() {}

    /** One run of a pass, and the plan that it left. */
    public record Step(String pass, LogicalPlan plan, Duration time) {}

    /**
     * What the optimizer made of a plan. All its plans are in one arena of their own. One thread at a time may ask it
     * for estimates.
     *
     * @param input the plan before the first pass
     */
    public record Result(LogicalPlan input, List<Step> steps, Estimates estimates) {
        public LogicalPlan plan() {
            return steps.isEmpty() ? input : steps.get(steps.size() - 1).plan();
        }

        /** Whether rows of a table have become constants of the plan. */
        public boolean holdsRows() {
            return IntStream.range(0, steps.size())
                    .anyMatch(step -> steps.get(step).pass().equals(PassPipeline.KEY_LOOKUP)
                            && !steps.get(step)
                                    .plan()
                                    .equals(
                                            step == 0
                                                    ? input
                                                    : steps.get(step - 1).plan()));
        }

        /** The steps that changed the plan. */
        public List<Step> changes() {
            List<Step> changes = new ArrayList<>();
            CanonicalForm before = CanonicalForm.of(input);
            for (Step step : steps) {
                CanonicalForm after = CanonicalForm.of(step.plan());
                if (!after.equals(before)) {
                    changes.add(step);
                }
                before = after;
            }
            return changes;
        }

        /** The time that each pass took over all its runs, in the order of the first. */
        public Map<String, Duration> passTimes() {
            Map<String, Duration> times = new LinkedHashMap<>();
            steps.forEach(step -> times.merge(step.pass(), step.time(), Duration::plus));
            return times;
        }

        /** The estimated rows of a node of any of these plans, worked out when first asked for. */
        public long estimatedRows(NodeId node) {
            return Math.round(input.arena().walk(() -> estimates.rows(node)));
        }
    }

    /** The names of the passes, in the order in which they first run. */
    public static List<String> passNames() {
        return PassPipeline.STAGES.stream()
                .map(PassPipeline.Stage::name)
                .distinct()
                .toList();
    }

    /** The names of all rewrites that can be switched off: the passes, and the physical planner's. */
    public static List<String> switchNames() {
        return Lists.concat(
                passNames(),
                List.of(
                        Settings.JOIN_FILTERS,
                        Settings.TOP_N_BOUND,
                        Settings.FIELD_PRUNING,
                        Settings.OFFSET_SKIPPING,
                        Settings.CHUNK_INDEXES));
    }

    /** @throws BindingException if a name is neither a switch's nor {@link Settings#ALL_PASSES} */
    public static void checkPassNames(Collection<String> names) {
        for (String name : names) {
            if (!name.equals(Settings.ALL_PASSES) && !switchNames().contains(name)) {
                throw new BindingException("There is no optimizer pass " + Identifiers.quote(name) + ". The passes are "
                        + String.join(", ", switchNames()) + "; or give " + Settings.ALL_PASSES + ".");
            }
        }
    }

    /** Optimizes a lowered plan, whose arena it only reads. */
    public static Result optimize(LogicalPlan plan, Set<String> disabledPasses, ConstantEvaluator evaluator) {
        checkPassNames(disabledPasses);
        return plan.arena().walk(() -> runPasses(plan, disabledPasses, evaluator));
    }

    private static Result runPasses(LogicalPlan plan, Set<String> disabledPasses, ConstantEvaluator evaluator) {
        LogicalPlan input = plan.workingCopy();
        PassContext context = PassContext.of(input.arena(), evaluator);
        List<Step> steps = new ArrayList<>();
        LogicalPlan current = input;
        for (PassPipeline.Stage stage : PassPipeline.STAGES) {
            if (!disabledPasses.contains(Settings.ALL_PASSES) && !disabledPasses.contains(stage.name())) {
                long start = System.nanoTime();
                LogicalPlan next = stage.run(current, context);
                steps.add(new Step(stage.name(), next, Duration.ofNanos(System.nanoTime() - start)));
                assert next.equals(current) || isSound(stage.name(), current, next);
                current = next;
            }
        }
        return new Result(input, List.copyOf(steps), context.estimates());
    }

    private static boolean isSound(String pass, LogicalPlan before, LogicalPlan after) {
        try {
            PlanValidator.check(after);
        } catch (MalformedPlanException problem) {
            throw new AssertionError(
                    pass + " broke this plan: " + problem.getMessage() + "\n" + Explain.text(before), problem);
        }
        assert after.schema().equals(before.schema()) : pass + " changed the result's types";
        return true;
    }
}
