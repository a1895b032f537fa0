package io.firepanda.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.DataFrame;
import io.firepanda.Firepanda;
import java.nio.file.Path;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EnergyChartTest {
    private static final Path EXPORT = Path.of("meter-export.csv");

    record Reading(String site, LocalDate week, Double kwh) {}

    @Test
    void eachSiteHasOneReadingAWeek() {
        try (Firepanda fp = Firepanda.open()) {
            DataFrame readings = EnergyChart.readings(fp, EXPORT).collect();
            assertThat(readings.partitionBy("site"))
                    .containsOnlyKeys("cold store", "office", "workshop")
                    .allSatisfy((site, weeks) -> assertThat(weeks.column("week").toList())
                            .hasSize(26)
                            .doesNotHaveDuplicates());
            assertThat(readings.toList(Reading.class))
                    .contains(
                            new Reading("workshop", LocalDate.of(2026, 1, 5), 2400.5),
                            new Reading("workshop", LocalDate.of(2026, 2, 9), 2250.0),
                            new Reading("office", LocalDate.of(2026, 3, 23), null));
            assertThat(readings.dropNulls().rowCount()).isEqualTo(3 * 26 - 3);
        }
    }

    @Test
    void theManualShowsTheChartThatItDraws(@TempDir Path folder) {
        Path drawn = folder.resolve("energy.svg");
        EnergyChart.main(new String[] {EXPORT.toString(), drawn.toString()});
        assertThat(drawn).hasSameTextualContentAs(Path.of("../docs/energy.svg"));
    }
}
