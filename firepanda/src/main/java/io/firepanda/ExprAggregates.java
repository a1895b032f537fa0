package io.firepanda;

import io.firepanda.internal.frame.Dependencies;
import io.firepanda.internal.plan.unbound.Modifiers;

/** The methods of {@link Expr} that reduce many rows to one value. */
public abstract sealed class ExprAggregates permits ExprWindows {
    ExprAggregates() {}

    /** The sum of the values that are not NULL; NULL if there are none. */
    public Expr sum() {
        return self().call("sum");
    }

    /** The running sum; the same as {@code sum().cumulative()}. */
    public Expr cumSum() {
        return sum().cumulative();
    }

    /** The mean of the values that are not NULL. Of a condition, it is the share of them that are true. */
    public Expr avg() {
        return self().booleanAsInteger().call("avg");
    }

    /** The least value. */
    public Expr min() {
        return self().call("min");
    }

    /** The greatest value. */
    public Expr max() {
        return self().call("max");
    }

    /** The number of values that are not NULL. */
    public Expr count() {
        return self().call("count");
    }

    /** The number of different values that are not NULL. */
    public Expr countDistinct() {
        return count().distinct();
    }

    /** The middle value, or the mean of the two in the middle. */
    public Expr median() {
        return self().call("median");
    }

    /** The value below which a fraction of the values lie, interpolated between its neighbours. */
    public Expr quantile(double fraction) {
        return self().call("quantile_cont", fraction);
    }

    /** The standard deviation of a sample. */
    public Expr stddev() {
        return self().call("stddev_samp");
    }

    /** The variance of a sample. */
    public Expr variance() {
        return self().call("var_samp");
    }

    /** The first row's value, NULL or not, in the frame's order or that of {@link #orderBy}. */
    public Expr first() {
        return self().call("first");
    }

    /** The last row's value, NULL or not. */
    public Expr last() {
        return self().call("last");
    }

    /** The value in the row where a key is least. */
    public Expr minBy(Expr key) {
        return self().call("arg_min", key);
    }

    /** The value in the row where a key is greatest. */
    public Expr maxBy(Expr key) {
        return self().call("arg_max", key);
    }

    /** All the values as one list, NULLs included. */
    public Expr collectList() {
        return self().call("list");
    }

    /** This aggregate over each different value once. */
    public Expr distinct() {
        return self().modify(
                        "distinct",
                        Dependencies.NONE,
                        old -> new Modifiers(true, old.order(), old.filter(), old.ignoreNulls(), old.over()));
    }

    /** This aggregate over only the rows for which a condition is true. */
    public Expr filter(Expr condition) {
        return self().modify("filter", condition.dependencies(), old -> old.withFilter(condition.operand()));
    }

    /** This aggregate over its rows in an order. */
    public Expr orderBy(Sortable... keys) {
        return self().modify("orderBy", SortOrder.dependencies(keys), old -> old.withOrder(SortOrder.orderings(keys)));
    }

    /** The same as {@link #avg}. */
    public Expr mean() {
        return self().booleanAsInteger().call("mean");
    }

    /** The product of the values that are not NULL, as a DOUBLE. */
    public Expr product() {
        return self().call("product");
    }

    /** The commonest value that is not NULL; of several, the one that comes first. */
    public Expr mode() {
        return self().call("mode");
    }

    /** Whether this condition is true in any row; NULL if it is NULL in all. */
    public Expr any() {
        return self().call("bool_or");
    }

    /** Whether this condition is true in every row where it is not NULL; NULL if there is none. */
    public Expr all() {
        return self().call("bool_and");
    }

    /** The number of NULLs. */
    public Expr nullCount() {
        return Exprs.count().filter(self().isNull());
    }

    /** The skewness of a sample. */
    public Expr skewness() {
        return self().call("skewness");
    }

    /** The excess kurtosis of a sample. */
    public Expr kurtosis() {
        return self().call("kurtosis");
    }

    /** Pearson's correlation with another expression, over the rows where neither is NULL. */
    public Expr corr(Expr other) {
        return self().call("corr", other);
    }

    /** The covariance of a sample with another expression, over the rows where neither is NULL. */
    public Expr cov(Expr other) {
        return self().call("covar_samp", other);
    }

    final Expr self() {
        return (Expr) this;
    }
}
