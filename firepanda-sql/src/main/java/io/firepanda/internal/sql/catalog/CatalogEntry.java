package io.firepanda.internal.sql.catalog;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Sequence;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.source.DurableDatabase;
import io.firepanda.internal.core.source.DurableTable;
import io.firepanda.internal.core.source.VersionedTable;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.SqlMacro;
import io.firepanda.types.DataType;
import io.firepanda.types.Schema;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a name stands for. */
public sealed interface CatalogEntry {
    /** Entries of different kinds may have the same name. Tables and views are of one kind. */
    enum Kind {
        SCHEMA("schema"),
        RELATION("table or view"),
        MACRO("macro"),
        TABLE_MACRO("table macro"),
        SEQUENCE("sequence"),
        TYPE("type");

        private final String noun;

        Kind(String noun) {
            this.noun = noun;
        }

        public String noun() {
            return noun;
        }
    }

    Kind kind();

    QualifiedName name();

    /** What messages call it. */
    default String noun() {
        return kind().noun();
    }

    /**
     * A schema. A database is there for as long as its schema {@code main} is.
     *
     * @param store where its tables are, unless that is in memory
     */
    record Namespace(SchemaName schema, @Nullable DurableDatabase store) implements CatalogEntry {
        @Override
        public Kind kind() {
            return Kind.SCHEMA;
        }

        @Override
        public QualifiedName name() {
            return new QualifiedName(schema, schema.schema());
        }
    }

    /** A table or a view. */
    sealed interface Tabular extends CatalogEntry {
        TableDefinition definition();

        /** Whether the Java API named it, and not SQL. */
        boolean isRegistered();

        Tabular renamed(QualifiedName name);

        @Override
        default Kind kind() {
            return Kind.RELATION;
        }
    }

    /** A version of a table. */
    record Table(QualifiedName name, TableDefinition definition, VersionedTable rows, boolean isRegistered)
            implements Tabular {
        /** What listings call a constraint of these columns. */
        public String nameOf(List<Integer> columns, String suffix) {
            return name.name() + "_"
                    + Identifiers.fold(String.join("_", Lists.concat(definition.namesOf(columns), List.of(suffix))));
        }

        public String nameOf(TableDefinition.Key key) {
            return nameOf(key.columns(), key.primary() ? "pkey" : "key");
        }

        public boolean isDurable() {
            return rows instanceof DurableTable;
        }

        public Table withRows(VersionedTable others) {
            return new Table(name, definition, others, isRegistered);
        }

        @Override
        public Table renamed(QualifiedName other) {
            return new Table(other, definition, rows, isRegistered);
        }

        @Override
        public String noun() {
            return "table";
        }
    }

    /**
     * A query, with the schema that it had when it was named.
     *
     * @param text the query as it was written; null for a frame
     * @param frames what must stay reachable for as long as the name does
     */
    record View(
            QualifiedName name,
            Relation query,
            Schema schema,
            @Nullable String text,
            Set<?> frames) implements Tabular {
        @Override
        public TableDefinition definition() {
            return TableDefinition.of(schema);
        }

        @Override
        public boolean isRegistered() {
            return text == null;
        }

        @Override
        public View renamed(QualifiedName other) {
            return new View(other, query, schema, text, frames);
        }

        @Override
        public String noun() {
            return "view";
        }
    }

    /** A macro of either kind. */
    record Macro(Kind kind, QualifiedName name, SqlMacro macro) implements CatalogEntry {}

    /** A sequence. */
    record Counter(QualifiedName name, Sequence sequence) implements CatalogEntry {
        @Override
        public Kind kind() {
            return Kind.SEQUENCE;
        }
    }

    /** A type. The tables and views that use it keep it when it is dropped. */
    record Type(QualifiedName name, DataType type) implements CatalogEntry {
        @Override
        public Kind kind() {
            return Kind.TYPE;
        }
    }
}
