package io.firepanda;

import static io.firepanda.Exprs.col;
import static io.firepanda.Exprs.count;
import static io.firepanda.Exprs.sql;
import static io.firepanda.Exprs.when;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.types.DataType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DataFrameTest {
    enum Channel {
        WEB,
        SHOP
    }

    record Sale(long id, String region, BigDecimal amount, LocalDate day, Channel channel, List<Integer> codes) {}

    record Total(String region, BigDecimal totalAmount, int sales) {}

    private static final List<Sale> SALES = List.of(
            new Sale(1, "north", new BigDecimal("120.50"), LocalDate.of(2026, 1, 5), Channel.WEB, List.of(1, 2)),
            new Sale(2, "south", new BigDecimal("80.00"), null, Channel.SHOP, List.of()),
            new Sale(3, "north", new BigDecimal("300.25"), LocalDate.of(2026, 2, 1), null, null));

    private final Firepanda fp = Firepanda.open();
    private final DataFrame sales = fp.fromRecords(Sale.class, SALES);

    @AfterEach
    void close() {
        fp.close();
    }

    @Test
    void recordsComeBackAsTheyWentIn() {
        assertThat(sales.toList(Sale.class)).isEqualTo(SALES);
        assertThat(sales.schema().field(2).type()).isEqualTo(DataType.decimal(18, 2));
    }

    @Test
    void eagerVerbsGiveWhatLazyOnesDo() {
        List<Total> expected = List.of(new Total("north", new BigDecimal("420.75"), 2));
        Expr[] totals = {col("amount").sum().as("total_amount"), count().as("sales")};
        assertThat(sales.filter(col("amount").gt(100))
                        .groupBy("region")
                        .agg(totals)
                        .toList(Total.class))
                .isEqualTo(expected);
        assertThat(sales.lazy()
                        .filter(sql("amount > 100"))
                        .groupBy("region")
                        .agg(totals)
                        .collect()
                        .toList(Total.class))
                .isEqualTo(expected);
    }

    @Test
    void aWrongNameFailsAtItsCall() {
        LazyFrame lazy = sales.lazy();
        assertThatThrownBy(() -> lazy.filter(col("amout").gt(1)))
                .isInstanceOf(BindingException.class)
                .hasMessageContaining("\"amount\"");
        assertThatThrownBy(() -> lazy.select(col("day").times(2)))
                .isInstanceOf(BindingException.class)
                .hasMessageContaining("DATE");
        assertThatThrownBy(() -> lazy.drop("nope")).isInstanceOf(BindingException.class);
    }

    @Test
    void aValueThatDoesNotFitNamesItsColumn() {
        assertThatThrownBy(() -> sales.column("amount").toLongArray())
                .isInstanceOf(DataException.class)
                .hasMessageContaining("\"amount\"")
                .hasMessageContaining("120.50");
        assertThatThrownBy(() -> sales.select(
                                when(col("id").gt(1)).then(1).otherwise(null).as("n"))
                        .toList(int.class))
                .hasMessageContaining("\"n\"")
                .hasMessageContaining("NULL");
        assertThatThrownBy(() -> fp.newFrame().column("tiny", DataType.TINYINT, List.of(300)))
                .hasMessageContaining("\"tiny\"");
        assertThat(sales.column("amount").toDoubleArray()).containsExactly(120.5, 80, 300.25);
    }

    @Test
    void parametersAreValuesAndNeverText() {
        fp.register("sales", sales);
        assertThat(fp.query("SELECT id FROM sales WHERE region = ?", "north' OR '1'='1")
                        .collect()
                        .rowCount())
                .isZero();
        assertThat(fp.query("SELECT id FROM sales WHERE day > $since", Map.of("since", LocalDate.of(2026, 1, 9)))
                        .collect()
                        .toList(Long.class))
                .containsExactly(3L);
        LazyFrame both = fp.query("SELECT ? AS x", 1).concat(fp.query("SELECT ? AS x", 2));
        assertThat(both.query("SELECT x * ? FROM self", 10).collect().toList(Integer.class))
                .containsExactly(10, 20);
    }

    @Test
    void aJoinGivesClashingNamesASuffix() {
        assertThat(sales.select("id", "region")
                        .join(sales.select("id", "region"), "id")
                        .schema()
                        .names())
                .containsExactly("id", "region", "region_right");
        LazyFrame later = sales.aliased();
        assertThat(sales.join(later, sales.col("id").lt(later.col("id"))).rowCount())
                .isEqualTo(3);
        assertThatThrownBy(() -> sales.join(sales, sales.col("id").lt(sales.col("id"))))
                .hasMessageContaining("aliased()");
    }

    @Test
    void aFramesColumnOnTheRightOfAPlainJoinIsNotLateral() {
        LazyFrame all = sales.lazy();
        assertThat(all.crossJoin(all.filter(all.col("id").eq(1)))
                        .collect()
                        .column("id_right")
                        .toLongArray())
                .containsExactly(1, 1, 1);
    }

    @Test
    void aLongChainOfVerbsRuns() {
        LazyFrame frame = fp.range(0, 3);
        for (int step = 0; step < 300; step++) {
            frame = frame.withColumns(col("range").plus(1).as("range"));
        }
        assertThat(frame.collect().column("range").toLongArray()).containsExactly(300, 301, 302);
    }

    @Test
    void scansFiltersAndUnionsKeepTheirOrderOnAnyNumberOfThreads() {
        try (Firepanda many = Firepanda.builder().threads(7).open()) {
            DataFrame numbers = many.range(0, 700_000).collect();
            long[] actual = numbers.lazy()
                    .filter(col("range").mod(3).eq(0).or(col("range").lt(200_000)))
                    .concat(numbers.lazy().limit(130_000))
                    .collect()
                    .column("range")
                    .toLongArray();
            assertThat(actual)
                    .isEqualTo(LongStream.concat(
                                    LongStream.range(0, 700_000).filter(n -> n % 3 == 0 || n < 200_000),
                                    LongStream.range(0, 130_000))
                            .toArray());
        }
    }

    @Test
    void aPlanOfAnUnnamedFrameAsksForItOnLoading() {
        LazyFrame query = sales.lazy().filter(col("id").gt(1)).select("region");
        String json = query.plan().toJson();
        assertThat(fp.planFromJson(json, sales).collect().toList(String.class)).containsExactly("south", "north");
        assertThatThrownBy(() -> fp.planFromJson(json)).isInstanceOf(BindingException.class);
        assertThatThrownBy(() -> fp.planFromJson(query.optimizedPlan().toJson(), sales))
                .hasMessageContaining("optimized");
    }

    @Test
    void aPlanCanBeWalked() {
        Plan plan = sales.lazy().sort("id").filter(col("amount").gt(100)).optimizedPlan();
        assertThat(plan.root().walk().filter(node -> node.operator().equals("Get")))
                .singleElement()
                .asString()
                .contains("WHERE amount > 100");
        assertThat(sales.lazy().filter(col("amount").gt(100)).explainAnalyze()).contains("actual 2,");
    }
}
