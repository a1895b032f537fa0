package io.firepanda.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.Firepanda;
import io.firepanda.LazyFrame;
import io.firepanda.Plan;
import io.firepanda.errors.BindingException;
import io.firepanda.errors.FirepandaException;
import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.function.WindowFunction;
import io.firepanda.internal.sql.SqlStatement;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Every plan that is written as JSON reads back equal. */
class PlanRoundTripTest {
    private static final List<String> WITH_NULLS = List.of(
            "NULL", "NULL, NULL", "NULL, 'a'", "'a', NULL", "NULL, 1", "[1], NULL", "NULL, 'a', 1", "[1], NULL, 'a'");

    @Test
    void theQueriesOfTheSqlFiles() throws IOException {
        int plans = 0;
        for (SqlFile file :
                SqlFile.all().stream().filter(each -> !each.isLarge()).toList()) {
            try (Firepanda fp = Firepanda.open()) {
                for (SqlFile.Case each : file.cases()) {
                    if (each.expected().lines().isEmpty()) {
                        fp.execute(each.sql());
                    } else if (!each.expected().isError() && isQuery(each.sql())) {
                        plans += roundTrip(fp, each.sql());
                    }
                }
            }
        }
        assertThat(plans).isGreaterThan(200);
    }

    @Test
    void everyFunctionWithNullArguments() {
        int plans = 0;
        try (Firepanda fp = Firepanda.open()) {
            for (String name : FunctionRegistry.builtIn().names()) {
                String over = FunctionRegistry.builtIn().find(name) instanceof WindowFunction ? " OVER ()" : "";
                for (String arguments : WITH_NULLS) {
                    plans += roundTrip(fp, "SELECT \"" + name + "\"(" + arguments + ")" + over);
                }
            }
        }
        assertThat(plans).isGreaterThan(500);
    }

    @Test
    void aStringLongerThanTheJsonParsersDefaultLimit() {
        try (Firepanda fp = Firepanda.open()) {
            Plan plan = fp.query("SELECT ? AS text", "x".repeat(21_000_000)).plan();
            assertThat(fp.planFromJson(plan.toJson()).plan().equals(plan)).isTrue();
        }
    }

    @Test
    void aPlanTooDeepToReadIsNotWritten() {
        try (Firepanda fp = Firepanda.open()) {
            Plan plan = fp.query("SELECT range" + ".fdiv(2)".repeat(250) + " FROM range(2)")
                    .plan();
            assertThatThrownBy(plan::toJson)
                    .isInstanceOf(LimitExceededException.class)
                    .hasMessageContaining("depth");
        }
    }

    private static boolean isQuery(String sql) {
        SqlStatement statement = SqlStatement.parse(sql).get(0);
        return statement.returnsRows() && statement.asRelation(List.of()) != null;
    }

    /** Gives 1, or 0 for a query that has no plan. An optimized plan is read and checked before it is refused as such. */
    private static int roundTrip(Firepanda fp, String sql) {
        Plan plan;
        Plan optimized;
        try {
            LazyFrame frame = fp.query(sql);
            plan = frame.plan();
            optimized = frame.optimizedPlan();
        } catch (FirepandaException noSuchCall) {
            return 0;
        }
        if (plan.toJson().contains("\"slot\"")) {
            // A listing of the catalog is a frame without a name.
            return 0;
        }
        assertThat(fp.planFromJson(plan.toJson()).plan()).as(sql).isEqualTo(plan);
        assertThatThrownBy(() -> fp.planFromJson(optimized.toJson()), "%s", sql)
                .isInstanceOf(BindingException.class)
                .hasMessageStartingWith("An optimized plan");
        return 1;
    }
}
