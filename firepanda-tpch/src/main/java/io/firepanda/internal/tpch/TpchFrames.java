package io.firepanda.internal.tpch;

import static io.firepanda.Exprs.call;
import static io.firepanda.Exprs.col;
import static io.firepanda.Exprs.count;
import static io.firepanda.Exprs.decimal;
import static io.firepanda.Exprs.exists;
import static io.firepanda.Exprs.lit;
import static io.firepanda.Exprs.scalar;
import static io.firepanda.Exprs.when;

import io.firepanda.Expr;
import io.firepanda.Firepanda;
import io.firepanda.JoinType;
import io.firepanda.LazyFrame;
import java.time.LocalDate;
import java.time.Period;
import java.util.List;
import java.util.function.Supplier;

/** The 22 queries through the dataframe API, over an instance that has the tables. Each has the plan of its SQL. */
public record TpchFrames(Firepanda instance, double scaleFactor) {
    private static final Expr DISCOUNTED = col("l_extendedprice").times(lit(1).minus(col("l_discount")));

    public LazyFrame query(int number) {
        List<Supplier<LazyFrame>> queries = List.of(
                this::q1, this::q2, this::q3, this::q4, this::q5, this::q6, this::q7, this::q8, this::q9, this::q10,
                this::q11, this::q12, this::q13, this::q14, this::q15, this::q16, this::q17, this::q18, this::q19,
                this::q20, this::q21, this::q22);
        return queries.get(number - 1).get();
    }

    private LazyFrame q1() {
        return table("lineitem")
                .filter(col("l_shipdate").le(date("1998-12-01").minus(Period.ofDays(90))))
                .groupBy("l_returnflag", "l_linestatus")
                .agg(
                        col("l_quantity").sum().as("sum_qty"),
                        col("l_extendedprice").sum().as("sum_base_price"),
                        DISCOUNTED.sum().as("sum_disc_price"),
                        DISCOUNTED.times(lit(1).plus(col("l_tax"))).sum().as("sum_charge"),
                        col("l_quantity").avg().as("avg_qty"),
                        col("l_extendedprice").avg().as("avg_price"),
                        col("l_discount").avg().as("avg_disc"),
                        count().as("count_order"))
                .sort("l_returnflag", "l_linestatus");
    }

    private LazyFrame q2() {
        LazyFrame offers = withRegion(table("part")
                .crossJoin(table("supplier"))
                .join(table("partsupp"), on("p_partkey", "ps_partkey").and(on("s_suppkey", "ps_suppkey"))));
        LazyFrame cheapest = withRegion(table("partsupp").join(table("supplier"), on("s_suppkey", "ps_suppkey")))
                .filter(offers.col("p_partkey")
                        .eq(col("ps_partkey"))
                        .and(col("r_name").eq("EUROPE")))
                .select(col("ps_supplycost").min());
        return offers.filter(col("p_size")
                        .eq(15)
                        .and(col("p_type").like("%BRASS"))
                        .and(col("r_name").eq("EUROPE"))
                        .and(col("ps_supplycost").eq(scalar(cheapest))))
                .select("s_acctbal", "s_name", "n_name", "p_partkey", "p_mfgr", "s_address", "s_phone", "s_comment")
                .sort(col("s_acctbal").desc(), col("n_name"), col("s_name"), col("p_partkey"))
                .limit(100);
    }

    private LazyFrame q3() {
        return customerLines()
                .filter(col("c_mktsegment")
                        .eq("BUILDING")
                        .and(col("o_orderdate").lt(date("1995-03-15")))
                        .and(col("l_shipdate").gt(date("1995-03-15"))))
                .groupBy("l_orderkey", "o_orderdate", "o_shippriority")
                .agg(DISCOUNTED.sum().as("revenue"))
                .select("l_orderkey", "revenue", "o_orderdate", "o_shippriority")
                .sort(col("revenue").desc(), col("o_orderdate"))
                .limit(10);
    }

    private LazyFrame q4() {
        LazyFrame orders = table("orders");
        LazyFrame late = table("lineitem")
                .filter(col("l_orderkey")
                        .eq(orders.col("o_orderkey"))
                        .and(col("l_commitdate").lt(col("l_receiptdate"))));
        return orders.filter(
                        within("o_orderdate", "1993-07-01", Period.ofMonths(3)).and(exists(late)))
                .groupBy("o_orderpriority")
                .agg(count().as("order_count"))
                .sort("o_orderpriority");
    }

    private LazyFrame q5() {
        return withRegion(customerLines()
                        .join(table("supplier"), on("l_suppkey", "s_suppkey").and(on("c_nationkey", "s_nationkey"))))
                .filter(col("r_name").eq("ASIA").and(within("o_orderdate", "1994-01-01", Period.ofYears(1))))
                .groupBy("n_name")
                .agg(DISCOUNTED.sum().as("revenue"))
                .sort(col("revenue").desc());
    }

    private LazyFrame q6() {
        return table("lineitem")
                .filter(within("l_shipdate", "1994-01-01", Period.ofYears(1))
                        .and(col("l_discount")
                                .between(
                                        decimal("0.06").minus(decimal("0.01")),
                                        decimal("0.06").plus(decimal("0.01"))))
                        .and(col("l_quantity").lt(24)))
                .select(col("l_extendedprice").times(col("l_discount")).sum().as("revenue"));
    }

    private LazyFrame q7() {
        Expr eitherWay = col("n_name")
                .eq("FRANCE")
                .and(col("n_name_right").eq("GERMANY"))
                .or(col("n_name").eq("GERMANY").and(col("n_name_right").eq("FRANCE")));
        return table("supplier")
                .join(table("lineitem"), on("s_suppkey", "l_suppkey"))
                .join(table("orders"), on("o_orderkey", "l_orderkey"))
                .join(table("customer"), on("c_custkey", "o_custkey"))
                .join(table("nation"), on("s_nationkey", "n_nationkey"))
                .join(table("nation").rename("n_nationkey", "second_key"), on("c_nationkey", "second_key"))
                .filter(eitherWay.and(col("l_shipdate").between(date("1995-01-01"), date("1996-12-31"))))
                .select(
                        col("n_name").as("supp_nation"),
                        col("n_name_right").as("cust_nation"),
                        year("l_shipdate").as("l_year"),
                        DISCOUNTED.as("volume"))
                .groupBy("supp_nation", "cust_nation", "l_year")
                .agg(col("volume").sum().as("revenue"))
                .sort("supp_nation", "cust_nation", "l_year");
    }

    private LazyFrame q8() {
        return table("part")
                .crossJoin(table("supplier"))
                .join(table("lineitem"), on("p_partkey", "l_partkey").and(on("s_suppkey", "l_suppkey")))
                .join(table("orders"), on("l_orderkey", "o_orderkey"))
                .join(table("customer"), on("o_custkey", "c_custkey"))
                .join(table("nation"), on("c_nationkey", "n_nationkey"))
                .join(table("nation").rename("n_nationkey", "second_key"), on("s_nationkey", "second_key"))
                .join(table("region"), on("n_regionkey", "r_regionkey"))
                .filter(col("r_name")
                        .eq("AMERICA")
                        .and(col("o_orderdate").between(date("1995-01-01"), date("1996-12-31")))
                        .and(col("p_type").eq("ECONOMY ANODIZED STEEL")))
                .select(
                        year("o_orderdate").as("o_year"),
                        DISCOUNTED.as("volume"),
                        col("n_name_right").as("nation"))
                .groupBy("o_year")
                .agg(when(col("nation").eq("BRAZIL"))
                        .then(col("volume"))
                        .otherwise(0)
                        .sum()
                        .div(col("volume").sum())
                        .as("mkt_share"))
                .sort("o_year");
    }

    private LazyFrame q9() {
        return table("part")
                .crossJoin(table("supplier"))
                .join(table("lineitem"), on("s_suppkey", "l_suppkey").and(on("p_partkey", "l_partkey")))
                .join(table("partsupp"), on("ps_suppkey", "l_suppkey").and(on("ps_partkey", "l_partkey")))
                .join(table("orders"), on("o_orderkey", "l_orderkey"))
                .join(table("nation"), on("s_nationkey", "n_nationkey"))
                .filter(col("p_name").like("%green%"))
                .select(
                        col("n_name").as("nation"),
                        year("o_orderdate").as("o_year"),
                        DISCOUNTED
                                .minus(col("ps_supplycost").times(col("l_quantity")))
                                .as("amount"))
                .groupBy("nation", "o_year")
                .agg(col("amount").sum().as("sum_profit"))
                .sort(col("nation"), col("o_year").desc());
    }

    private LazyFrame q10() {
        return customerLines()
                .join(table("nation"), on("c_nationkey", "n_nationkey"))
                .filter(within("o_orderdate", "1993-10-01", Period.ofMonths(3))
                        .and(col("l_returnflag").eq("R")))
                .groupBy("c_custkey", "c_name", "c_acctbal", "c_phone", "n_name", "c_address", "c_comment")
                .agg(DISCOUNTED.sum().as("revenue"))
                .select("c_custkey", "c_name", "revenue", "c_acctbal", "n_name", "c_address", "c_phone", "c_comment")
                .sort(col("revenue").desc())
                .limit(20);
    }

    private LazyFrame q11() {
        LazyFrame stock = table("partsupp")
                .join(table("supplier"), on("ps_suppkey", "s_suppkey"))
                .join(table("nation"), on("s_nationkey", "n_nationkey"))
                .filter(col("n_name").eq("GERMANY"));
        Expr value = col("ps_supplycost").times(col("ps_availqty")).sum();
        return stock.groupBy("ps_partkey")
                .agg(value.as("value"))
                .filter(col("value").gt(scalar(stock.select(value.times(TpchSql.fraction(scaleFactor))))))
                .sort(col("value").desc());
    }

    private LazyFrame q12() {
        Expr priority = col("o_orderpriority");
        return table("orders")
                .join(table("lineitem"), on("o_orderkey", "l_orderkey"))
                .filter(col("l_shipmode")
                        .isIn("MAIL", "SHIP")
                        .and(col("l_commitdate").lt(col("l_receiptdate")))
                        .and(col("l_shipdate").lt(col("l_commitdate")))
                        .and(within("l_receiptdate", "1994-01-01", Period.ofYears(1))))
                .groupBy("l_shipmode")
                .agg(
                        when(priority.eq("1-URGENT").or(priority.eq("2-HIGH")))
                                .then(1)
                                .otherwise(0)
                                .sum()
                                .as("high_line_count"),
                        when(priority.ne("1-URGENT").and(priority.ne("2-HIGH")))
                                .then(1)
                                .otherwise(0)
                                .sum()
                                .as("low_line_count"))
                .sort("l_shipmode");
    }

    private LazyFrame q13() {
        return table("customer")
                .join(
                        table("orders"),
                        JoinType.LEFT,
                        on("c_custkey", "o_custkey")
                                .and(col("o_comment").like("%special%requests%").not()))
                .groupBy("c_custkey")
                .agg(col("o_orderkey").count().as("c_count"))
                .groupBy("c_count")
                .agg(count().as("custdist"))
                .sort(col("custdist").desc(), col("c_count").desc());
    }

    private LazyFrame q14() {
        Expr promoted = when(col("p_type").like("PROMO%")).then(DISCOUNTED).otherwise(0);
        return table("lineitem")
                .join(table("part"), on("l_partkey", "p_partkey"))
                .filter(within("l_shipdate", "1995-09-01", Period.ofMonths(1)))
                .select(decimal("100.00")
                        .times(promoted.sum())
                        .div(DISCOUNTED.sum())
                        .as("promo_revenue"));
    }

    private LazyFrame q15() {
        LazyFrame revenue = table("lineitem")
                .filter(within("l_shipdate", "1996-01-01", Period.ofMonths(3)))
                .groupBy(col("l_suppkey").as("supplier_no"))
                .agg(DISCOUNTED.sum().as("total_revenue"));
        return table("supplier")
                .join(revenue, on("s_suppkey", "supplier_no"))
                .filter(col("total_revenue")
                        .eq(scalar(revenue.select(col("total_revenue").max()))))
                .select("s_suppkey", "s_name", "s_address", "s_phone", "total_revenue")
                .sort("s_suppkey");
    }

    private LazyFrame q16() {
        LazyFrame complaints = table("supplier")
                .filter(col("s_comment").like("%Customer%Complaints%"))
                .select("s_suppkey");
        return table("partsupp")
                .join(table("part"), on("p_partkey", "ps_partkey"))
                .filter(col("p_brand")
                        .ne("Brand#45")
                        .and(col("p_type").like("MEDIUM POLISHED%").not())
                        .and(col("p_size").isIn(49, 14, 23, 45, 19, 3, 36, 9))
                        .and(col("ps_suppkey").isIn(complaints).not()))
                .groupBy("p_brand", "p_type", "p_size")
                .agg(col("ps_suppkey").countDistinct().as("supplier_cnt"))
                .sort(col("supplier_cnt").desc(), col("p_brand"), col("p_type"), col("p_size"));
    }

    private LazyFrame q17() {
        LazyFrame lines = table("lineitem").join(table("part"), on("p_partkey", "l_partkey"));
        LazyFrame usual = table("lineitem")
                .filter(col("l_partkey").eq(lines.col("p_partkey")))
                .select(decimal("0.2").times(col("l_quantity").avg()));
        return lines.filter(col("p_brand")
                        .eq("Brand#23")
                        .and(col("p_container").eq("MED BOX"))
                        .and(col("l_quantity").lt(scalar(usual))))
                .select(col("l_extendedprice").sum().div(decimal("7.0")).as("avg_yearly"));
    }

    private LazyFrame q18() {
        LazyFrame large = table("lineitem")
                .groupBy("l_orderkey")
                .agg(col("l_quantity").sum().as("quantity"))
                .filter(col("quantity").gt(300))
                .select("l_orderkey");
        return customerLines()
                .filter(col("o_orderkey").isIn(large))
                .groupBy("c_name", "c_custkey", "o_orderkey", "o_orderdate", "o_totalprice")
                .agg(col("l_quantity").sum())
                .sort(col("o_totalprice").desc(), col("o_orderdate"))
                .limit(100);
    }

    private LazyFrame q19() {
        return table("lineitem")
                .crossJoin(table("part"))
                .filter(shipped("Brand#12", List.of("SM CASE", "SM BOX", "SM PACK", "SM PKG"), 1, 5)
                        .or(shipped("Brand#23", List.of("MED BAG", "MED BOX", "MED PKG", "MED PACK"), 10, 10))
                        .or(shipped("Brand#34", List.of("LG CASE", "LG BOX", "LG PACK", "LG PKG"), 20, 15)))
                .select(DISCOUNTED.sum().as("revenue"));
    }

    private static Expr shipped(String brand, List<String> containers, int quantity, int maxSize) {
        return on("p_partkey", "l_partkey")
                .and(col("p_brand").eq(brand))
                .and(col("p_container").isIn(containers))
                .and(col("l_quantity").ge(quantity))
                .and(col("l_quantity").le(lit(quantity).plus(10)))
                .and(col("p_size").between(1, maxSize))
                .and(col("l_shipmode").isIn("AIR", "AIR REG"))
                .and(col("l_shipinstruct").eq("DELIVER IN PERSON"));
    }

    private LazyFrame q20() {
        LazyFrame stock = table("partsupp");
        LazyFrame forest = table("part").filter(col("p_name").like("forest%")).select("p_partkey");
        LazyFrame halfOfSales = table("lineitem")
                .filter(col("l_partkey")
                        .eq(stock.col("ps_partkey"))
                        .and(col("l_suppkey").eq(stock.col("ps_suppkey")))
                        .and(within("l_shipdate", "1994-01-01", Period.ofYears(1))))
                .select(decimal("0.5").times(col("l_quantity").sum()));
        LazyFrame overstocked = stock.filter(
                        col("ps_partkey").isIn(forest).and(col("ps_availqty").gt(scalar(halfOfSales))))
                .select("ps_suppkey");
        return table("supplier")
                .join(table("nation"), on("s_nationkey", "n_nationkey"))
                .filter(col("s_suppkey").isIn(overstocked).and(col("n_name").eq("CANADA")))
                .select("s_name", "s_address")
                .sort("s_name");
    }

    private LazyFrame q21() {
        LazyFrame lines = table("supplier")
                .join(table("lineitem"), on("s_suppkey", "l_suppkey"))
                .join(table("orders"), on("o_orderkey", "l_orderkey"))
                .join(table("nation"), on("s_nationkey", "n_nationkey"));
        Expr late = col("l_receiptdate").gt(col("l_commitdate"));
        Expr byAnother = col("l_orderkey")
                .eq(lines.col("l_orderkey"))
                .and(col("l_suppkey").ne(lines.col("l_suppkey")));
        return lines.filter(col("o_orderstatus")
                        .eq("F")
                        .and(late)
                        .and(exists(table("lineitem").filter(byAnother)))
                        .and(exists(table("lineitem").filter(byAnother.and(late)))
                                .not())
                        .and(col("n_name").eq("SAUDI ARABIA")))
                .groupBy("s_name")
                .agg(count().as("numwait"))
                .sort(col("numwait").desc(), col("s_name"))
                .limit(100);
    }

    private LazyFrame q22() {
        LazyFrame customer = table("customer");
        Expr code = call("substring", col("c_phone"), 1, 2);
        Expr chosen = code.isIn("13", "31", "23", "29", "30", "18", "17");
        LazyFrame average = table("customer")
                .filter(col("c_acctbal").gt(decimal("0.00")).and(chosen))
                .select(col("c_acctbal").avg());
        LazyFrame orders = table("orders").filter(col("o_custkey").eq(customer.col("c_custkey")));
        return customer.filter(chosen.and(col("c_acctbal").gt(scalar(average)))
                        .and(exists(orders).not()))
                .select(code.as("cntrycode"), col("c_acctbal"))
                .groupBy("cntrycode")
                .agg(count().as("numcust"), col("c_acctbal").sum().as("totacctbal"))
                .sort("cntrycode");
    }

    private LazyFrame table(String name) {
        return instance.table(name);
    }

    private LazyFrame customerLines() {
        return table("customer")
                .join(table("orders"), on("c_custkey", "o_custkey"))
                .join(table("lineitem"), on("l_orderkey", "o_orderkey"));
    }

    private LazyFrame withRegion(LazyFrame suppliers) {
        return suppliers
                .join(table("nation"), on("s_nationkey", "n_nationkey"))
                .join(table("region"), on("n_regionkey", "r_regionkey"));
    }

    private static Expr on(String left, String right) {
        return col(left).eq(col(right));
    }

    private static Expr date(String text) {
        return lit(LocalDate.parse(text));
    }

    private static Expr year(String column) {
        return call("date_part", "year", col(column));
    }

    private static Expr within(String column, String start, Period length) {
        return col(column).ge(date(start)).and(col(column).lt(date(start).plus(length)));
    }
}
