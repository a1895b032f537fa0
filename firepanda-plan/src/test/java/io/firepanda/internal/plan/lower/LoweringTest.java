package io.firepanda.internal.plan.lower;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.plan.CanonicalForm;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.RandomPlans;
import io.firepanda.internal.plan.check.PlanValidator;
import io.firepanda.internal.plan.explain.Explain;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LoweringTest {
    @Property(seed = "1", tries = 3000)
    void leavesAWellFormedPlanWithoutDependentJoins(@ForAll long seed) {
        LogicalPlan plan = RandomPlans.of(seed);
        LogicalPlan lowered = Lowering.apply(plan);

        assertThat(PlanValidator.check(CanonicalForm.renumber(lowered))).isTrue();
        assertThat(lowered.schema()).isEqualTo(plan.schema());
        assertThat(Explain.text(lowered)).doesNotContain("FOR EACH");
    }

    @Test
    void someOfThePlansHaveADependentJoinBeforeLowering() {
        assertThat(LongStream.range(0, 100).mapToObj(seed -> Explain.text(RandomPlans.of(seed))))
                .anyMatch(text -> text.contains("FOR EACH"));
    }
}
