package io.firepanda.internal.exec.physical;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.exec.TestEngine;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The pipelines of unoptimized plans, and how far join filters go in them. */
class PhysicalPlannerTest {
    private static final String FILTER = "IN KEYS OF PIPELINE 1";

    private final TestEngine engine = new TestEngine()
            .withTable("sale", "SELECT 1 AS shop, 2 AS qty, 'n' AS note")
            .withTable("open", "SELECT 1 AS id, 'n' AS name");

    @AfterEach
    void close() {
        engine.close();
    }

    @Test
    void aBreakerEndsAPipelineThatItsReadersDependOn() {
        assertThat(engine.explain(
                        "SELECT name, sum(qty) AS total FROM sale JOIN open ON shop = id GROUP BY name ORDER BY total"))
                .isEqualTo("""
                        Pipeline 1
                          JoinBuild id
                            Scan open [id, name]
                        Pipeline 2 AFTER 1
                          HashAggregate sum(qty) BY name
                            Probe PIPELINE 1 INNER ON shop = id
                              Filter OPTIONAL shop IN KEYS OF PIPELINE 1
                                Scan sale [shop, qty, note]
                        Pipeline 3 AFTER 2
                          Sort "sum(qty)"
                            Scan PIPELINE 2
                        Output AFTER 3
                          Scan PIPELINE 3""");
    }

    @Test
    void aWindowStreamsOnlyInALightPipeline() {
        String numbered = "(SELECT *, row_number() OVER () AS n, lead(note) OVER () FROM sale WHERE qty > 1)";
        assertThat(engine.explain("SELECT sum(n) FROM " + numbered)).contains("StreamingWindow");
        assertThat(List.of(
                        "SELECT md5(note), n FROM " + numbered,
                        "SELECT max(n) FROM " + numbered + " GROUP BY shop",
                        "SELECT row_number() OVER () FROM sale JOIN open ON shop = id",
                        "SELECT lag(note, qty) OVER () FROM sale"))
                .noneMatch(query -> engine.explain(query).contains("StreamingWindow"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT shop, count(*) FROM sale GROUP BY shop",
                "SELECT DISTINCT ON (shop) shop, qty FROM sale",
                "SELECT shop FROM sale EXCEPT SELECT 7",
            })
    void anOperatorThatMergesRowsAppliesAFilterExactly(String probe) {
        assertThat(joined(probe)).contains("Filter shop " + FILTER, "Filter OPTIONAL shop " + FILTER);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT shop FROM sale ORDER BY qty",
                "SELECT DISTINCT shop FROM sale",
                "SELECT shop, unnest([qty]) FROM sale",
                "SELECT shop FROM sale UNION ALL SELECT 7",
                "SELECT shop FROM sale LEFT JOIN range(3) ON qty = range",
            })
    void aFilterPassesAnOperatorThatKeepsRowsApart(String probe) {
        assertThat(joined(probe)).containsOnlyOnce(FILTER).contains("OPTIONAL shop " + FILTER);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT shop FROM sale LIMIT 1",
                "SELECT shop, rank() OVER (ORDER BY qty) FROM sale",
                "SELECT max(shop) AS shop FROM sale GROUP BY qty",
                "SELECT shop FROM sale GROUP BY ROLLUP (shop)",
                "SELECT DISTINCT ON (qty) shop FROM sale",
                "SELECT shop + 1 AS shop FROM sale",
                "SELECT shop FROM range(3) LEFT JOIN sale ON qty = range",
                "SELECT shop FROM sale RIGHT JOIN range(3) ON qty = range",
                "SELECT shop FROM range(3) ASOF JOIN sale ON range >= qty",
            })
    void aFilterStopsWhereDroppingARowWouldChangeAnother(String probe) {
        assertThat(joined(probe)).doesNotContain(FILTER);
    }

    @Test
    void joinFiltersHaveAnOffSwitch() {
        assertThat(joined("FROM sale")).contains(FILTER);
        engine.withSettings(settings -> settings.withDisabledPasses(Set.of("join_filters")));
        assertThat(joined("FROM sale")).doesNotContain(FILTER);
    }

    private String joined(String probe) {
        return engine.explain("FROM (" + probe + ") JOIN open ON shop = id");
    }
}
