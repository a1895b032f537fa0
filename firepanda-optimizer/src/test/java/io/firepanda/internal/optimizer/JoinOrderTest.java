package io.firepanda.internal.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.plan.explain.Explain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

class JoinOrderTest {
    private CaseTables tables;

    @BeforeProperty
    void createTables() {
        tables = new CaseTables();
    }

    @AfterProperty
    void releaseTables() {
        tables.close();
    }

    /** Sizes on both sides of the limit of the exact search. Filters make the reads of one table differ. */
    @Property(seed = "1", tries = 40)
    void theFromListsOrderDoesNotMatterAndNoCrossProductIsLeft(
            @ForAll long seed, @ForAll @IntRange(min = 2, max = 30) int size) {
        Random random = new Random(seed);
        List<String> from = new ArrayList<>();
        List<String> where = new ArrayList<>();
        for (int table = 0; table < size; table++) {
            boolean isShop = random.nextBoolean();
            from.add((isShop ? "shops" : "items") + " t" + table + "(id, ref)");
            where.add("t" + table + ".id + t" + table + ".ref <> " + table);
            if (table > 0) {
                where.add("t" + table + ".id = t" + random.nextInt(table) + ".ref");
            }
        }
        String written = optimized(from, where);
        Collections.shuffle(from, random);

        assertThat(optimized(from, where)).isEqualTo(written).doesNotContain("CROSS");
    }

    private String optimized(List<String> from, List<String> where) {
        String sql = "SELECT sum(t0.ref) FROM " + String.join(", ", from) + " WHERE " + String.join(" AND ", where);
        return Explain.text(Optimizer.optimize(tables.plan(sql), Set.of(), tables.evaluator())
                .plan());
    }
}
