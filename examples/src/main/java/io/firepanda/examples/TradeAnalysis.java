package io.firepanda.examples;

import static io.firepanda.Exprs.col;

import io.firepanda.DataFrame;
import io.firepanda.Expr;
import io.firepanda.Firepanda;
import io.firepanda.LazyFrame;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Time series: prices each trade against the quote that stood when it was made, and sums the trades up in bars. */
public final class TradeAnalysis {
    /** A trade. */
    public record Trade(String symbol, Instant time, BigDecimal price, int shares) {}

    /** The best prices from some time on. The feed sends only the side that changed. */
    public record Quote(
            String symbol,
            Instant time,
            @Nullable BigDecimal bid,
            @Nullable BigDecimal ask) {}

    /** Five minutes of one symbol, and how far they closed from the bar before. */
    public record Bar(
            String symbol,
            Instant start,
            BigDecimal open,
            BigDecimal high,
            BigDecimal low,
            BigDecimal close,
            long volume,
            @Nullable BigDecimal change) {}

    static final List<Trade> TRADES = List.of(
            new Trade("FIR", at("09:00:05"), new BigDecimal("20.04"), 100),
            new Trade("OAK", at("09:00:30"), new BigDecimal("7.50"), 400),
            new Trade("FIR", at("09:01:40"), new BigDecimal("20.10"), 50),
            new Trade("FIR", at("09:03:00"), new BigDecimal("20.02"), 200),
            new Trade("OAK", at("09:05:10"), new BigDecimal("7.56"), 100),
            new Trade("FIR", at("09:06:00"), new BigDecimal("20.20"), 300));

    static final List<Quote> QUOTES = List.of(
            new Quote("FIR", at("09:00:00"), new BigDecimal("20.00"), new BigDecimal("20.04")),
            new Quote("OAK", at("09:01:00"), new BigDecimal("7.50"), new BigDecimal("7.54")),
            new Quote("FIR", at("09:01:30"), null, new BigDecimal("20.10")),
            new Quote("OAK", at("09:05:10"), null, new BigDecimal("7.56")),
            new Quote("FIR", at("09:05:30"), new BigDecimal("20.08"), null));

    private TradeAnalysis() {}

    /** Each trade with what it paid over the middle of its quote, and with its symbol's volume of late and so far. */
    static DataFrame priced(LazyFrame trades, LazyFrame quotes) {
        LazyFrame book = quotes.sort("time")
                .withColumns(
                        col("bid").fillNullForward().over("symbol").as("bid"),
                        col("ask").fillNullForward().over("symbol").as("ask"));
        Expr middle = col("bid").plus(col("ask")).times(new BigDecimal("0.5"));
        return trades.sort("time")
                .joinAsOf(book, "time", "symbol")
                .withColumns(
                        col("price").minus(middle).as("premium"),
                        col("shares")
                                .sum()
                                .rolling(col("time"), Duration.ofMinutes(2))
                                .over("symbol")
                                .as("recent_volume"),
                        col("shares").cumSum().over("symbol").as("day_volume"))
                .collect();
    }

    static DataFrame bars(LazyFrame trades) {
        Expr price = col("price");
        return trades.groupBy(
                        col("symbol"),
                        col("time").dt().bucket(Duration.ofMinutes(5)).as("start"))
                .agg(
                        price.minBy(col("time")).as("open"),
                        price.max().as("high"),
                        price.min().as("low"),
                        price.maxBy(col("time")).as("close"),
                        col("shares").sum().as("volume"))
                .sort("symbol", "start")
                .withColumns(col("close").diff().over("symbol").as("change"))
                .collect();
    }

    static Instant at(String time) {
        return Instant.parse("2026-03-02T" + time + "Z");
    }

    /** Prints both tables for one morning. */
    public static void main(String[] arguments) {
        try (Firepanda fp = Firepanda.open()) {
            LazyFrame trades = fp.fromRecords(Trade.class, TRADES).lazy();
            System.out.println(
                    priced(trades, fp.fromRecords(Quote.class, QUOTES).lazy()));
            System.out.println(bars(trades));
        }
    }
}
