package example;

import static io.firepanda.Exprs.col;

import io.firepanda.DataFrame;
import io.firepanda.Firepanda;
import io.firepanda.LazyFrame;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;

/** Records and a CSV file in, through both doors, and records, Parquet and JSON out. It throws if an answer is wrong. */
public final class Revenue {
    record Order(long number, String shop, BigDecimal price, LocalDate placed) {}

    record Takings(String shop, BigDecimal total) {}

    private Revenue() {}

    public static void main(String[] arguments) throws IOException {
        Path shops = Files.writeString(Path.of("shops.csv"), "shop,floor\nquay,1\nmill,2\n");
        Path export = Path.of("large.parquet");
        List<Order> orders = List.of(
                order(1, "quay", "60.25"),
                order(2, "mill", "80.00"),
                order(3, "quay", "70.50"),
                order(4, "mill", "9.99"),
                order(5, "gone", "99.00"));

        try (Firepanda engine = Firepanda.open()) {
            DataFrame frame = engine.fromRecords(Order.class, orders);
            LazyFrame best = frame.lazy()
                    .filter(col("price").gt(50))
                    .join(engine.scanCsv(shops), "shop")
                    .groupBy("shop")
                    .agg(col("price").sum().as("total"))
                    .sort(col("total").desc())
                    .limit(3);
            System.out.println(best.explain());
            expect(
                    List.of(
                            new Takings("quay", new BigDecimal("130.75")),
                            new Takings("mill", new BigDecimal("80.00"))),
                    best.collect().toList(Takings.class));

            engine.register("orders", frame);
            engine.query("SELECT * FROM orders WHERE price > ?", 75).collect().writeParquet(export);
            expect(
                    List.of(orders.get(1), orders.get(4)),
                    engine.readParquet(export).toList(Order.class));

            engine.execute("COPY (FROM 'shops.csv') TO 'shops.jsonl'");
            expect(
                    List.of("mill"),
                    engine.query("SELECT shop FROM 'shops.jsonl' WHERE floor = 2")
                            .collect()
                            .toList(String.class));
        }
    }

    private static Order order(int number, String shop, String price) {
        return new Order(number, shop, new BigDecimal(price), LocalDate.of(2024, 3, number));
    }

    private static void expect(Object expected, Object actual) {
        if (!expected.equals(actual)) {
            throw new AssertionError("Expected " + expected + ", but got " + actual);
        }
    }
}
