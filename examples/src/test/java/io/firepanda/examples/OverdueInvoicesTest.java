package io.firepanda.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.Firepanda;
import io.firepanda.FrameComparison;
import io.firepanda.LazyFrame;
import io.firepanda.Plan;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OverdueInvoicesTest {
    private final Firepanda fp = Firepanda.open();
    private LazyFrame debts;

    @BeforeEach
    void writeTheArchive(@TempDir Path folder) {
        Path archive = folder.resolve("invoices.parquet");
        fp.query("""
                FROM (VALUES (1, DATE '2026-01-31', false, 120.00, 'first reminder'),
                             (1, DATE '2026-02-28', false, 30.50, NULL),
                             (2, DATE '2026-02-28', false, 400.00, NULL),
                             (2, DATE '2026-01-31', true, 999.00, NULL),
                             (2, DATE '2026-03-01', false, 999.00, NULL),
                             (3, DATE '2026-01-31', false, 999.00, NULL)) invoices(customer_id, due, paid, amount, note)
                """).writeParquet(archive);
        LazyFrame customers = fp.newFrame()
                .column("customer_id", new int[] {1, 2, 3})
                .column("name", List.of("Fjord AS", "Lys AS", "Tulp BV"))
                .column("country", List.of("NO", "NO", "NL"))
                .build()
                .lazy();
        debts = OverdueInvoices.debts(fp.scanParquet(archive), customers, "NO", LocalDate.of(2026, 3, 1));
    }

    @AfterEach
    void close() {
        fp.close();
    }

    @Test
    void sumsWhatIsOverdue() {
        LazyFrame expected =
                fp.query("FROM (VALUES ('Lys AS', 400::DECIMAL(38,2)), ('Fjord AS', 150.50)) t(name, owed)");
        FrameComparison.exact().assertEqual(expected, debts);
    }

    @Test
    void theFilterReachesTheScans() {
        Plan plan = debts.optimizedPlan();
        assertThat(plan.nodes("Filter")).isEmpty();
        assertThat(plan.nodes("Get"))
                .map(Plan.Node::filteredColumns)
                .containsExactlyInAnyOrder(List.of("due", "paid"), List.of("country"));
    }

    @Test
    void theNotesAreNeverRead() {
        assertThat(debts.optimizedPlan().nodes("Get"))
                .flatMap(scan -> scan.schema().names())
                .contains("amount")
                .doesNotContain("note");
    }
}
