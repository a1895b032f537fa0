package io.firepanda.internal.tpch;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.DataFrame;
import io.firepanda.Firepanda;
import io.firepanda.Row;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.optimizer.Optimizer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class TpchPlansTest {
    private static final Path SNAPSHOTS = Path.of("src", "test", "plans");

    /** Large enough for the tables' sizes to rank as they do at any greater scale. */
    private static final double SNAPSHOT_SCALE = 0.1;

    /** Small enough for the cross products that are left with passes off. */
    private static final double ANSWER_SCALE = 0.005;

    @Test
    void theOptimizedPlansAreThoseOfTheSnapshots() throws IOException {
        try (Firepanda instance = Firepanda.open()) {
            TpchTables.generate(instance, SNAPSHOT_SCALE);
            for (int query : TpchSql.QUERIES) {
                String plan =
                        instance.query(TpchSql.query(query, SNAPSHOT_SCALE)).optimizedPlan() + "\n";
                Path file = SNAPSHOTS.resolve(String.format(Locale.ROOT, "q%02d.txt", query));
                if (Boolean.getBoolean("update")) {
                    Files.writeString(file, plan);
                }
                assertThat(plan)
                        .as("The plan of q%d moved. If it should, run with -Dupdate, and say why in the commit", query)
                        .isEqualTo(Files.readString(file));
            }
        }
    }

    @Test
    void noPassChangesAnAnswer() {
        try (Firepanda instance = Firepanda.open()) {
            TpchTables.generate(instance, ANSWER_SCALE);
            for (int query : TpchSql.QUERIES) {
                List<String> optimized = answer(instance, query, "");
                for (String pass : Lists.concat(Optimizer.switchNames(), List.of(Settings.ALL_PASSES))) {
                    assertThat(answer(instance, query, pass))
                            .as("q%d without %s", query, pass)
                            .isEqualTo(optimized);
                }
            }
        }
    }

    private static List<String> answer(Firepanda instance, int query, String disabled) {
        instance.execute("SET disabled_passes = '" + disabled + "'");
        try (DataFrame result =
                instance.query(TpchSql.query(query, ANSWER_SCALE)).collect()) {
            return result.rows().map(Row::toString).toList();
        }
    }
}
