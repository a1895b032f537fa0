package io.firepanda.internal.plan.unbound;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.SetOpKind;
import io.firepanda.internal.plan.Source;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Rows whose names are not yet resolved: a query, or anything that may follow FROM. */
public sealed interface Relation
        permits Select,
                Relation.Named,
                Relation.Stored,
                Relation.Numbered,
                Relation.TableCall,
                Relation.Values,
                Relation.Alias,
                Relation.Join,
                Relation.SetOp,
                Relation.Limit,
                Relation.With,
                Relation.Pivot,
                Relation.Unpivot,
                Relation.Chain,
                Relation.Built,
                Relation.Extended,
                Relation.Loaded,
                Relation.Parameterized,
                Relation.Sample,
                Relation.Report {
    /** Starts the table name that stands for one dataframe. As a name's whole first part, it marks that frame's own column. */
    String FRAME_PREFIX = "\0frame ";

    /** The name under which the left side of a lateral join offers a dataframe's columns to the right side. */
    static String lateral(String frame) {
        return frame + " lateral";
    }

    /** Dataframe verbs, each of which is given the result of the one before. Its length does not count as nesting. */
    record Chain(Relation source, List<UnaryOperator<Relation>> verbs) implements Relation {}

    /** What a chain gives its next verb: a plan in the arena that is being built, to be used once. */
    record Built(LogicalPlan plan) implements Relation {}

    /**
     * {@code SELECT *, items} over a verb's input, which is quick however wide that is: its columns keep their ids,
     * and are not resolved one by one.
     */
    record Extended(Relation input, List<Unbound> items) implements Relation {}

    /** A plan from elsewhere, such as JSON, that reads nothing of an enclosing query. */
    record Loaded(Function<Environment, LogicalPlan> load) implements Relation {}

    /** A query with values of its own for its parameters. */
    record Parameterized(Relation query, List<Value> parameters) implements Relation {}

    /** A CTE, a table, a view or a file, by a name that may follow its schema's. */
    record Named(List<String> parts) implements Relation {
        public String name() {
            return parts.get(parts.size() - 1);
        }
    }

    /** A frame or files that are already at hand. */
    record Stored(Source.Stored source) implements Relation {}

    /**
     * A table whose last column has its rows' ids. No star gives that column, which answers to {@code rowid} and to {@link #ROW_ID}.
     *
     * @param home the database and the schema that may stand before its name
     */
    record Numbered(Source.Stored source, String name, List<String> home) implements Relation {
        /** A name that no column of the table's own can hide. */
        public static final String ROW_ID = "\0rowid";
    }

    /**
     * A table function, by its lower-case name, which a macro's schema may qualify. Named arguments are {@link
     * Unbound.Aliased}.
     */
    record TableCall(List<String> qualifier, String function, List<Unbound> arguments, boolean withOrdinality)
            implements Relation {
        /** What {@code t AT (VERSION => 3)} calls, with the table's name and that argument. */
        public static final String EARLIER_VERSION = "table at";

        public TableCall(String function, List<Unbound> arguments, boolean withOrdinality) {
            this(List.of(), function, arguments, withOrdinality);
        }
    }

    /**
     * Some rows of a relation, drawn at random, under the names that it has.
     *
     * @param amount a number of rows, or a percentage
     * @param isExact for a percentage, whether just that share is drawn, and not each row with that chance
     */
    record Sample(
            Relation input,
            double amount,
            boolean isPercent,
            boolean isExact,
            @Nullable Long seed) implements Relation {}

    /** A query that is written once its subject's columns are known, as DESCRIBE and SUMMARIZE are. */
    record Report(Relation subject, BiFunction<Environment, LogicalPlan, Relation> query) implements Relation {}

    /** Rows of expressions. */
    record Values(List<List<Unbound>> rows) implements Relation {}

    /** Gives a relation a name, and its first columns new ones. It hides the names of the tables inside. */
    record Alias(Relation input, String name, List<String> columns) implements Relation {}

    /** An INNER, LEFT, RIGHT, FULL, SEMI or ANTI join. The right side may read the left's columns, as under LATERAL. */
    record Join(JoinKind kind, Relation left, Relation right, Match match) implements Relation {}

    /** Which pairs of rows a join matches. */
    sealed interface Match {
        /** Those that meet a condition. */
        record On(Unbound condition) implements Match {}

        /** Those equal in the named columns, which come out once. */
        record Using(List<String> columns) implements Match {}

        /** As USING all the names that the sides share. */
        record Natural() implements Match {}

        /** ASOF: of the rows that match, the nearest under the one inequality, which for USING is on the last column. */
        record Nearest(Match among) implements Match {}

        /** All of them. */
        record Cross() implements Match {}

        /** The first with the first, and so on. */
        record ByPosition() implements Match {}
    }

    /** A set operation on two or more inputs, from left to right, and the ORDER BY that follows it. */
    record SetOp(SetOpKind kind, boolean all, boolean byName, List<Relation> inputs, List<Ordering> order)
            implements Relation {}

    /** LIMIT and OFFSET. With {@code percent}, the limit is a percentage of the input's rows. */
    record Limit(
            Relation input,
            @Nullable Unbound limit,
            boolean percent,
            @Nullable Unbound offset) implements Relation {}

    /** A query under common table expressions, each of which sees those before it. */
    record With(List<Cte> ctes, Relation body) implements Relation {}

    /**
     * A common table expression.
     *
     * @param recursive whether the last input of its UNION may read it
     * @param keys USING KEY
     */
    record Cte(
            String name,
            List<String> columns,
            Relation query,
            boolean materialized,
            boolean recursive,
            List<Unbound> keys) {}

    /**
     * Makes a column for each aggregate and each combination of the axes' values.
     *
     * @param groups the columns that identify a row; if empty, all that the axes and aggregates do not read
     */
    record Pivot(Relation input, List<Axis> axes, List<Unbound> aggregates, List<String> groups) implements Relation {}

    /** What a pivot spreads. Its values are the entries, or else the query's rows, or else all that occur. */
    record Axis(
            List<Unbound> keys,
            List<Entry> entries,
            @Nullable Relation query) {}

    /** For a pivot, a value of each key; for an unpivot, a column for each value column. */
    record Entry(List<Unbound> expressions, @Nullable String alias) {}

    /** Makes a row for each entry of each row. */
    record Unpivot(
            Relation input, List<Entry> entries, String nameColumn, List<String> valueColumns, boolean includeNulls)
            implements Relation {}
}
