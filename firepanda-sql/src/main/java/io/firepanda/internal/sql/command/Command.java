package io.firepanda.internal.sql.command;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.types.DataType;
import io.firepanda.types.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A bound statement: what the session is to do. Its plans are not yet lowered. */
public sealed interface Command {
    /** What CREATE does if the name is taken. */
    enum IfExists {
        FAIL,
        REPLACE,
        SKIP
    }

    /** Gives the plan's rows. DESCRIBE, SUMMARIZE and SHOW TABLES are queries too. */
    record Query(LogicalPlan plan) implements Command {}

    /** EXPLAIN. The options are the other words in its parentheses, in lower case, such as {@code "format json"}. */
    record Explain(LogicalPlan plan, boolean analyze, List<String> options) implements Command {}

    /** CREATE TABLE, filled by the plan if there is one, which has the definition's types. */
    record CreateTable(
            String name,
            IfExists ifExists,
            TableDefinition definition,
            @Nullable LogicalPlan plan) implements Command {}

    /** CREATE VIEW. {@link Catalog#view} gives the query back; the schema is what it has now. */
    record CreateView(String name, IfExists ifExists, Relation query, Schema schema) implements Command {}

    /** INSERT. The plan has all the table's columns, in its order and of its types. Constraints are not yet checked. */
    record Insert(String table, LogicalPlan plan) implements Command {}

    /** DROP TABLE, or DROP VIEW. */
    record Drop(String name, boolean view, boolean ifExists) implements Command {}

    /** CREATE TYPE. */
    record CreateType(String name, IfExists ifExists, DataType type) implements Command {}

    /** DROP TYPE. */
    record DropType(String name, boolean ifExists) implements Command {}

    /** SET, by lower-case name. A bare word is a VARCHAR. */
    record SetSetting(String name, Value value) implements Command {}

    /** RESET, by lower-case name. */
    record ResetSetting(String name) implements Command {}

    /** COPY TO, of one path. */
    record CopyTo(LogicalPlan plan, FileReference target) implements Command {}
}
