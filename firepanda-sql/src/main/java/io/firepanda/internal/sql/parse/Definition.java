package io.firepanda.internal.sql.parse;

import io.firepanda.internal.core.Sequence;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.SqlMacro;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.catalog.TableDefinition;
import io.firepanda.internal.sql.command.Command;
import io.firepanda.types.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CREATE, DROP, ALTER, ATTACH or DETACH. */
public sealed interface Definition extends Statement {
    /** What one of them is about. */
    enum Subject {
        DATABASE,
        SCHEMA,
        TABLE,
        VIEW,
        INDEX,
        MACRO,
        TABLE_MACRO,
        SEQUENCE,
        TYPE
    }

    /** CREATE, or ATTACH. */
    record Create(List<String> name, Command.IfExists ifExists, Content content) implements Definition {}

    /** What is created. */
    sealed interface Content {}

    /** A schema, or a database. */
    record Namespace(boolean isDatabase) implements Content {}

    /** A durable database in a folder. */
    record Attachment(String path, boolean isReadOnly) implements Content {}

    /** How a table is to be kept. A temporary one is in memory, even in a durable database. */
    record Storage(boolean isTemporary, List<String> partitionBy) {}

    /** A table with declared columns. */
    record Columns(TableDefinition definition, Storage storage) implements Content {}

    /** A table that a query fills. */
    record Rows(List<String> columns, Relation query, Storage storage) implements Content {}

    /** A view, and the text of its query. */
    record View(List<String> columns, Relation query, String text) implements Content {}

    /** An index of a table. */
    record Index(List<String> table, boolean unique, List<Unbound> expressions) implements Content {}

    /** A macro of either kind. */
    record Macro(boolean isTable, List<SqlMacro.Overload> overloads) implements Content {}

    /** A sequence. */
    record Counter(Sequence.Options options) implements Content {}

    /** Another name for a type. */
    record Type(DataType type) implements Content {}

    /** An ENUM whose labels a query gives. */
    record Labels(Relation query) implements Content {}

    /** DROP, or DETACH. */
    record Drop(Subject subject, List<List<String>> names, boolean ifExists, boolean cascades) implements Definition {}

    /** ALTER TABLE, or ALTER VIEW. */
    record Alter(List<String> name, boolean isView, boolean ifExists, Alteration alteration) implements Definition {}

    /** What ALTER does. A path is a column's name, and perhaps after it those of fields within. */
    sealed interface Alteration {}

    /** RENAME TO. */
    record Rename(String name) implements Alteration {}

    /** RENAME COLUMN. */
    record RenameColumn(List<String> path, String name) implements Alteration {}

    /** ADD COLUMN, with a table of that column alone. */
    record AddColumn(List<String> path, boolean ifAbsent, TableDefinition column) implements Alteration {}

    /** DROP COLUMN. */
    record DropColumn(List<String> path, boolean ifExists) implements Alteration {}

    /** ALTER COLUMN TYPE. Without a type, the column gets that of the USING expression. */
    record SetType(String column, @Nullable DataType type, Unbound using) implements Alteration {}

    /** SET DEFAULT, or with null DROP DEFAULT. */
    record SetDefault(String column, @Nullable Unbound value) implements Alteration {}

    /** SET NOT NULL, or DROP NOT NULL. */
    record SetNotNull(String column, boolean isRequired) implements Alteration {}

    /** ADD PRIMARY KEY, or ADD UNIQUE. */
    record AddKey(List<String> columns, boolean primary) implements Alteration {}

    /** ADD CHECK. */
    record AddCheck(Unbound condition) implements Alteration {}
}
