package io.firepanda.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.DataFrame;
import io.firepanda.Firepanda;
import io.firepanda.LazyFrame;
import io.firepanda.examples.RevenueReport.Customer;
import io.firepanda.examples.RevenueReport.Revenue;
import io.firepanda.examples.RevenueReport.Segment;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;

class RevenueReportTest {
    private static final LocalDate JANUARY = LocalDate.of(2026, 1, 1);
    private static final LocalDate FEBRUARY = LocalDate.of(2026, 2, 1);

    @Test
    void everyOrderIsReportedOnceOrSetAside() {
        try (Firepanda fp = Firepanda.open()) {
            LazyFrame orders = RevenueReport.orders(fp, Path.of("orders-export.csv"));
            DataFrame customers = fp.fromRecords(Customer.class, RevenueReport.CUSTOMERS);
            assertThat(RevenueReport.report(orders, customers).toList(Revenue.class))
                    .containsExactly(
                            new Revenue(JANUARY, Segment.BUSINESS, 1, new BigDecimal("1250.00")),
                            new Revenue(JANUARY, Segment.PRIVATE, 1, new BigDecimal("89.90")),
                            new Revenue(FEBRUARY, Segment.BUSINESS, 2, new BigDecimal("2740.49")),
                            new Revenue(FEBRUARY, Segment.UNKNOWN, 1, new BigDecimal("75.00")),
                            new Revenue(FEBRUARY, Segment.PRIVATE, 1, new BigDecimal("0.10")));
            assertThat(RevenueReport.unreadable(orders)).containsExactly(1004L, 1007L);
        }
    }
}
