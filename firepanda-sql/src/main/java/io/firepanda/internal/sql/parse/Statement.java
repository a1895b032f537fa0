package io.firepanda.internal.sql.parse;

import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.command.Command;
import io.firepanda.internal.sql.command.TableDefinition;
import java.util.List;
import java.util.Map;

/** A statement as it was written. */
public sealed interface Statement {
    /** A statement that gives rows and changes nothing. */
    sealed interface Reading extends Statement {}

    /** A query. */
    record Query(Relation query) implements Reading {}

    /** EXPLAIN. */
    record Explain(Relation query, boolean analyze, List<String> options) implements Reading {}

    /** DESCRIBE or SUMMARIZE, which runs at once. */
    record Report(Relation report) implements Reading {}

    /** SHOW TABLES. */
    record ShowTables() implements Reading {}

    /** CREATE TABLE with columns. */
    record CreateTable(String name, Command.IfExists ifExists, TableDefinition definition) implements Statement {}

    /** CREATE TABLE AS, or CREATE VIEW. */
    record CreateAs(String name, boolean view, Command.IfExists ifExists, List<String> columns, Relation query)
            implements Statement {}

    /** INSERT. With no columns it fills them all in order, or by the query's names. */
    record Insert(Relation.Named table, List<String> columns, boolean byName, List<Relation.Cte> ctes, Relation query)
            implements Statement {}

    /** CREATE TYPE of an ENUM whose labels a query gives. */
    record CreateEnum(String name, Command.IfExists ifExists, Relation labels) implements Statement {}

    /** SET. */
    record SetSetting(String name, Unbound value) implements Statement {}

    /** COPY TO. */
    record CopyTo(Relation query, String path, Map<String, Unbound> options) implements Statement {}

    /** A statement with nothing to resolve. */
    record Ready(Command command) implements Statement {}
}
