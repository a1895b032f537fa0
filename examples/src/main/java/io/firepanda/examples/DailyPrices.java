package io.firepanda.examples;

import static io.firepanda.Exprs.col;

import io.firepanda.CsvOptions;
import io.firepanda.Firepanda;
import io.firepanda.types.DataType;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Keeps a Delta table of closing prices up to date from daily exports, which may repeat or correct earlier days. */
public final class DailyPrices {
    private DailyPrices() {}

    /** Attaches the folder as {@code lake}, and makes the table on the first day. */
    static void open(Firepanda fp, Path warehouse) {
        fp.execute("ATTACH '" + warehouse.toString().replace("'", "''") + "' AS lake (TYPE delta)");
        fp.execute("""
                CREATE TABLE IF NOT EXISTS lake.prices (ticker VARCHAR NOT NULL, day DATE NOT NULL, price DECIMAL(12, 2), year INTEGER)
                PARTITIONED BY (year)""");
    }

    /** Gives the number of rows that were added or corrected. To load an export again changes nothing, so a failed job can be rerun. */
    static long load(Firepanda fp, Path export) {
        fp.register(
                "fresh",
                fp.scanCsv(export, CsvOptions.defaults().type("price", DataType.decimal(12, 2)))
                        .select("ticker", "day", "price", col("day").dt().year().as("year")));
        return fp.execute("""
                MERGE INTO lake.prices USING fresh USING (ticker, day)
                WHEN MATCHED AND prices.price IS DISTINCT FROM fresh.price THEN UPDATE SET price = fresh.price
                WHEN NOT MATCHED THEN INSERT""");
    }

    /** Joins the small files of the daily loads, and deletes those that no version of the last week has. */
    static void tidy(Firepanda fp) {
        fp.execute("OPTIMIZE lake.prices");
        fp.execute("VACUUM lake.prices");
    }

    /** The arguments are the warehouse's folder, and then exports with the columns {@code ticker}, {@code day} and {@code price}. */
    public static void main(String[] arguments) {
        try (Firepanda fp = Firepanda.open()) {
            open(fp, Path.of(arguments.length > 0 ? arguments[0] : "warehouse"));
            Stream.of(arguments)
                    .skip(1)
                    .forEach(export -> System.out.println(export + ": " + load(fp, Path.of(export)) + " rows"));
            tidy(fp);
            fp.table("lake.prices").sort(col("day").desc(), col("ticker")).show();
        }
    }
}
