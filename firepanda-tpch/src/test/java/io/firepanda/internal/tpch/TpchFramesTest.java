package io.firepanda.internal.tpch;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.DataFrame;
import io.firepanda.Firepanda;
import io.firepanda.LazyFrame;
import io.firepanda.Plan;
import io.firepanda.Row;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TpchFramesTest {
    private static final double SCALE_FACTOR = 0.01;

    private static Firepanda instance;

    @BeforeAll
    static void generate() {
        instance = Firepanda.open();
        TpchTables.generate(instance, SCALE_FACTOR);
    }

    @AfterAll
    static void close() {
        instance.close();
    }

    static List<Integer> queries() {
        return TpchSql.QUERIES;
    }

    private static LazyFrame sql(int query) {
        return instance.query(TpchSql.query(query, SCALE_FACTOR));
    }

    private static LazyFrame frame(int query) {
        return new TpchFrames(instance, SCALE_FACTOR).query(query);
    }

    private static List<List<Object>> rows(LazyFrame query) {
        try (DataFrame result = query.collect()) {
            return result.rows().map(Row::toList).toList();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 6})
    void bothDoorsBuildTheSamePlanBeforeOptimization(int query) {
        assertThat(frame(query).plan()).isEqualTo(sql(query).plan());
    }

    @Test
    void aChangedQueryHasAnotherPlan() {
        assertThat(frame(6).plan())
                .isNotEqualTo(instance.query(TpchSql.query(6, SCALE_FACTOR).replace("< 24", "< 25"))
                        .plan());
        assertThat(frame(3).plan())
                .isNotEqualTo(instance.query(TpchSql.query(3, SCALE_FACTOR).replace(" DESC", ""))
                        .plan());
        assertThat(frame(1).plan())
                .isNotEqualTo(instance.query(TpchSql.query(1, SCALE_FACTOR).replace("avg(l_discount)", "avg(l_tax)"))
                        .plan());
    }

    @ParameterizedTest
    @MethodSource("queries")
    void bothDoorsGiveTheSameOptimizedPlan(int query) {
        assertThat(frame(query).optimizedPlan()).isEqualTo(sql(query).optimizedPlan());
    }

    @ParameterizedTest
    @MethodSource("queries")
    void aPlanLoadsFromItsJsonWithNoDependentJoin(int query) {
        Plan plan = sql(query).plan();
        // How EXPLAIN marks a dependent join, as LoweringTest shows.
        assertThat(plan.toString()).doesNotContain("FOR EACH");
        LazyFrame loaded = instance.planFromJson(plan.toJson());
        assertThat(loaded.plan()).isEqualTo(plan);
        assertThat(rows(loaded)).isEqualTo(rows(sql(query)));
    }

    @ParameterizedTest
    @MethodSource("queries")
    void theOrderOfTheFromListDoesNotChangeThePlan(int query) {
        Plan expected = sql(query).optimizedPlan();
        Random random = new Random(query);
        for (int attempt = 0; attempt < 4; attempt++) {
            Matcher lists = Pattern.compile("(?m)(?<=FROM )\\w+( \\w+)?(, \\w+( \\w+)?)+$")
                    .matcher(TpchSql.query(query, SCALE_FACTOR));
            String shuffled = lists.replaceAll(list -> {
                List<String> tables = Arrays.asList(list.group().split(", "));
                Collections.shuffle(tables, random);
                return String.join(", ", tables);
            });
            assertThat(instance.query(shuffled).optimizedPlan()).as(shuffled).isEqualTo(expected);
        }
    }
}
