package io.firepanda.internal.sql.command;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.DurableTable;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.sql.catalog.CatalogEntry;
import io.firepanda.internal.sql.catalog.Entries;
import io.firepanda.internal.sql.catalog.QualifiedName;
import io.firepanda.internal.sql.catalog.SchemaName;
import io.firepanda.internal.sql.catalog.TableDefinition;
import io.firepanda.types.Schema;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A bound statement: what the session is to do. Its plans are not yet lowered. */
public sealed interface Command {
    /** What CREATE does if the name is taken. */
    enum IfExists {
        FAIL,
        REPLACE,
        SKIP
    }

    /** Gives the plan's rows. DESCRIBE, SUMMARIZE and SHOW are queries too. */
    record Query(LogicalPlan plan) implements Command {}

    /** EXPLAIN. The options are the other words in its parentheses, in lower case, such as {@code "format json"}. */
    record Explain(LogicalPlan plan, boolean analyze, List<String> options) implements Command {}

    /** COPY TO, of one path. */
    record CopyTo(LogicalPlan plan, FileReference target) implements Command {}

    /** Puts other entries in place of those that the statement saw. Their tables have rows that are stored already. */
    record ChangeCatalog(Entries entries) implements Command {}

    /**
     * CREATE TABLE, or an ALTER TABLE that reads the rows.
     *
     * @param plan gives the rows, with the definition's types; null for none
     * @param violations as in {@link Write}
     * @param countsRows whether the statement tells how many rows there are
     */
    record PutTable(
            QualifiedName name,
            TableDefinition definition,
            @Nullable LogicalPlan plan,
            @Nullable QueryOfRows violations,
            boolean countsRows)
            implements Command {}

    /**
     * CREATE TABLE or ALTER TABLE in a durable database.
     *
     * @param plan gives the rows; null for none, or if the table keeps those that it has
     */
    record PutDurable(
            QualifiedName name,
            DurableTable.Layout layout,
            @Nullable LogicalPlan plan,
            boolean keepsRows,
            boolean countsRows)
            implements Command {}

    /** OPTIMIZE, of a durable table. */
    record Compact(CatalogEntry.Table table) implements Command {}

    /** VACUUM, of a durable table. Without a retention, the table's own holds. */
    record Vacuum(CatalogEntry.Table table, @Nullable Duration retention) implements Command {}

    /** DROP TABLE, of a durable table. */
    record DropDurable(CatalogEntry.Table table) implements Command {}

    /** A query of rows that the statement has yet to make. */
    @FunctionalInterface
    interface QueryOfRows {
        LogicalPlan over(TableSource rows);
    }

    /** What a statement does to a row. */
    enum Action {
        INSERT,
        UPDATE,
        DELETE
    }

    /**
     * A change of a table's rows. The plan gives the rows as they are to be, or for a deletion as they were: first some of the table's
     * columns; then the row's id, unless all rows are inserted; and last the name of its action, if they differ in that.
     *
     * @param action that of all rows; null if each has its own
     * @param columns the table's columns that the rows have. These are all of them for an insertion, a check, RETURNING and an update of a durable table
     * @param assigned those of them that an update overwrites
     * @param violations gives the position of a CHECK that a row fails, if any does; null if the table has none
     */
    record Write(
            CatalogEntry.Table table,
            @Nullable Action action,
            LogicalPlan plan,
            @Nullable Upsert upsert,
            List<Integer> columns,
            Set<Integer> assigned,
            @Nullable QueryOfRows violations,
            @Nullable Returning returning)
            implements Command {}

    /**
     * ON CONFLICT. With it, the plan of a {@link Write} only proposes rows.
     *
     * @param keys the positions among the table's keys of those that count
     * @param resolution makes the rows to write. It reads the columns of the row that a proposal conflicts with, then the proposal's, and last that row's id; with NULLs if there is no such row
     */
    record Upsert(List<Integer> keys, QueryOfRows resolution) {}

    /** RETURNING, over the rows of a {@link Write}. */
    record Returning(Schema schema, QueryOfRows query) {}

    /** A command that changes only its connection or the settings, and so has no part in a transaction. */
    sealed interface Control extends Command {}

    /** BEGIN. */
    record Begin(boolean isReadOnly) implements Control {}

    /** COMMIT, or else ROLLBACK. */
    record End(boolean commits) implements Control {}

    /** USE, and setting the search path. */
    record Use(List<SchemaName> path) implements Control {}

    /** SET VARIABLE, or with null RESET VARIABLE, by folded name. */
    record SetVariable(String name, @Nullable Value value) implements Control {}

    /** PREPARE, or with null DEALLOCATE, by folded name. */
    record Prepare(String name, @Nullable String text) implements Control {}

    /** SET, or with null RESET, by lower-case name. A bare word is a VARCHAR. */
    record SetSetting(String name, @Nullable Value value) implements Control {}

    /** A statement that finds nothing to do, or that only tunes DuckDB. */
    record Nothing() implements Control {}
}
