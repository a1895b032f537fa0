package io.firepanda.examples;

import static io.firepanda.Exprs.col;
import static io.firepanda.Exprs.count;

import io.firepanda.ColumnSelector;
import io.firepanda.CsvOptions;
import io.firepanda.DataFrame;
import io.firepanda.Expr;
import io.firepanda.Firepanda;
import io.firepanda.JoinSpec;
import io.firepanda.JoinType;
import io.firepanda.LazyFrame;
import io.firepanda.types.DataType;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.Period;
import java.util.List;

/** Cleans a shop's export, joins it to the application's customers, and reports each month's revenue by segment. */
public final class RevenueReport {
    /** Who a customer is. An order of one that the application does not know counts as UNKNOWN. */
    public enum Segment {
        BUSINESS,
        PRIVATE,
        UNKNOWN
    }

    /** What the application knows of a customer. */
    public record Customer(String code, String name, Segment segment) {}

    /** A line of the report. */
    public record Revenue(LocalDate month, Segment segment, int paidOrders, BigDecimal revenue) {}

    static final List<Customer> CUSTOMERS = List.of(
            new Customer("C-04", "Ines Duarte", Segment.PRIVATE),
            new Customer("C-17", "Nordlicht GmbH", Segment.BUSINESS),
            new Customer("C-23", "Atelier Brun", Segment.BUSINESS),
            new Customer("C-31", "Kenji Mori", Segment.PRIVATE));

    private static final Expr UNREADABLE = col("day").isNull().or(col("amount").isNull());

    private RevenueReport() {}

    /** The export has a title line, repeated rows, stray spaces, any letter case, and amounts as a German reader writes them. */
    static LazyFrame orders(Firepanda fp, Path export) {
        CsvOptions options = CsvOptions.defaults()
                .skipLines(1)
                .delimiter(';')
                .nullText("n/a")
                .type("Ordered", DataType.VARCHAR);
        Expr digits = col("Total").str().replaceRegex("[. ]|EUR", "").str().replace(",", ".");
        return fp.scanCsv(export, options)
                .withColumns(
                        ColumnSelector.ofType(DataType.VARCHAR),
                        text -> text.str().trim().str().upper())
                .distinct()
                .select(
                        col("Order No").as("id"),
                        col("Customer").as("customer"),
                        col("Status").eq("PAID").as("paid"),
                        col("Ordered").str().tryToDate("%d.%m.%Y").as("day"),
                        digits.tryCast(DataType.decimal(12, 2)).as("amount"));
    }

    /** The orders that the report leaves out, for someone to look at. */
    static List<Long> unreadable(LazyFrame orders) {
        return orders.filter(UNREADABLE).select("id").sort("id").collect().toList(Long.class);
    }

    static DataFrame report(LazyFrame orders, DataFrame customers) {
        return orders.filter(col("paid").and(UNREADABLE.not()))
                .join(customers, JoinSpec.onPair("customer", "code").type(JoinType.LEFT))
                .fillNull(Segment.UNKNOWN, "segment")
                .groupBy(col("day").dt().bucket(Period.ofMonths(1)).as("month"), col("segment"))
                .agg(count().as("paid_orders"), col("amount").sum().as("revenue"))
                .sort(col("month"), col("revenue").desc())
                .collect();
    }

    /** Prints the report for the export that the one argument names. */
    public static void main(String[] arguments) {
        try (Firepanda fp = Firepanda.open()) {
            LazyFrame orders = orders(fp, Path.of(arguments.length > 0 ? arguments[0] : "examples/orders-export.csv"));
            System.out.println(
                    report(orders, fp.fromRecords(Customer.class, CUSTOMERS)).toMarkdown());
            System.out.println("Left out, for want of a date or an amount: " + unreadable(orders));
        }
    }
}
