package io.firepanda.examples;

import static io.firepanda.Exprs.col;

import io.firepanda.LazyFrame;
import java.time.LocalDate;

/** A query of an application, whose unit test holds it to its answer and to what it reads. */
public final class OverdueInvoices {
    private OverdueInvoices() {}

    /** What each customer of a country owes on invoices that were due before a day, the largest debt first. */
    public static LazyFrame debts(LazyFrame invoices, LazyFrame customers, String country, LocalDate today) {
        return invoices.join(customers, "customer_id")
                .filter(col("due")
                        .lt(today)
                        .and(col("paid").not())
                        .and(col("country").eq(country)))
                .groupBy("name")
                .agg(col("amount").sum().as("owed"))
                .sort(col("owed").desc());
    }
}
