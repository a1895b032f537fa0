package io.firepanda.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.Firepanda;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DailyPricesTest {
    @TempDir
    Path folder;

    /** Each day is a run of its own. */
    private long day(String rows) throws IOException {
        try (Firepanda fp = Firepanda.open()) {
            DailyPrices.open(fp, folder.resolve("warehouse"));
            long changed =
                    DailyPrices.load(fp, Files.writeString(folder.resolve("export.csv"), "ticker,day,price\n" + rows));
            DailyPrices.tidy(fp);
            return changed;
        }
    }

    @Test
    void laterExportsAddAndCorrectAndARerunChangesNothing() throws IOException {
        assertThat(day("ACME,2030-12-31,10.00\nBOLT,2030-12-31,20.00\n")).isEqualTo(2);
        String next = "ACME,2030-12-31,10.50\nBOLT,2030-12-31,20.00\nACME,2031-01-02,11.00\n";
        assertThat(day(next)).isEqualTo(2);
        assertThat(day(next)).isZero();
        try (Firepanda fp = Firepanda.open()) {
            assertThat(fp.scanDelta(folder.resolve("warehouse/prices"))
                            .query("SELECT concat_ws(' ', year, ticker, price) FROM self")
                            .collect()
                            .toList(String.class))
                    .containsExactlyInAnyOrder("2030 ACME 10.50", "2030 BOLT 20.00", "2031 ACME 11.00");
        }
    }
}
