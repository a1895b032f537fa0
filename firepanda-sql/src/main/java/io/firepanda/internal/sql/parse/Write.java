package io.firepanda.internal.sql.parse;

import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.command.Command;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A statement that changes the rows of a table.
 *
 * @param alias what the statement calls the table
 * @param returning the items of RETURNING; empty without it
 */
public record Write(List<Relation.Cte> ctes, List<String> table, String alias, Change change, List<Unbound> returning)
        implements Statement {
    /** What it does. An assignment is its value under the name of its column. */
    public sealed interface Change {}

    /** INSERT. With no columns it fills them all in order, or by the query's names. */
    public record Insert(
            List<String> columns,
            boolean byName,
            Relation query,
            @Nullable OnConflict onConflict) implements Change {}

    /**
     * ON CONFLICT, OR IGNORE or OR REPLACE.
     *
     * @param key its columns; empty for any key
     * @param assignments null for DO NOTHING, and empty for OR REPLACE
     */
    public record OnConflict(
            List<String> key,
            @Nullable List<Unbound.Aliased> assignments,
            @Nullable Unbound where) {}

    /** COPY FROM. */
    public record Copy(List<String> columns, String path, Map<String, Unbound> options) implements Change {}

    /** UPDATE, or with no assignments DELETE, with the tables of FROM or USING. */
    public record Update(
            List<Unbound.Aliased> assignments,
            @Nullable Relation others,
            @Nullable Unbound where) implements Change {}

    /** MERGE. */
    public record Merge(Relation source, Relation.Match match, List<When> clauses) implements Change {}

    /** The rows that a clause of MERGE is for. */
    public enum Side {
        BOTH,
        SOURCE_ONLY,
        TARGET_ONLY
    }

    /**
     * A clause of MERGE.
     *
     * @param action null for DO NOTHING and ERROR
     * @param columns those that get the values; empty for all in order, or for all that the source names
     * @param values null for the source's columns. For ERROR, its message
     */
    public record When(
            Side side,
            Unbound condition,
            Command.@Nullable Action action,
            List<String> columns,
            boolean byName,
            @Nullable List<Unbound> values) {}
}
