package io.firepanda.examples;

import static io.firepanda.examples.TradeAnalysis.at;
import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.DataFrame;
import io.firepanda.Firepanda;
import io.firepanda.LazyFrame;
import io.firepanda.examples.TradeAnalysis.Bar;
import io.firepanda.examples.TradeAnalysis.Quote;
import io.firepanda.examples.TradeAnalysis.Trade;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TradeAnalysisTest {
    private final Firepanda fp = Firepanda.open();
    private final LazyFrame trades =
            fp.fromRecords(Trade.class, TradeAnalysis.TRADES).lazy();

    @AfterEach
    void close() {
        fp.close();
    }

    @Test
    void aTradeMeetsTheLatestQuoteOfItsSymbol() {
        DataFrame priced = TradeAnalysis.priced(
                trades, fp.fromRecords(Quote.class, TradeAnalysis.QUOTES).lazy());
        assertThat(priced.column("premium").toList(Double.class)).containsExactly(0.02, null, 0.05, -0.03, 0.03, 0.11);
        assertThat(priced.column("recent_volume").toIntArray()).containsExactly(100, 400, 150, 250, 100, 300);
        assertThat(priced.column("day_volume").toIntArray()).containsExactly(100, 400, 150, 350, 500, 650);
    }

    @Test
    void barsSumUpFiveMinutes() {
        List<Bar> bars = TradeAnalysis.bars(trades).toList(Bar.class);
        BigDecimal close = new BigDecimal("20.02");
        assertThat(bars)
                .first()
                .isEqualTo(new Bar(
                        "FIR",
                        at("09:00:00"),
                        new BigDecimal("20.04"),
                        new BigDecimal("20.10"),
                        close,
                        close,
                        350,
                        null));
        assertThat(bars).map(Bar::change).containsExactly(null, new BigDecimal("0.18"), null, new BigDecimal("0.06"));
    }
}
