package io.firepanda.internal.sql.report;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.vector.Hashes;
import io.firepanda.internal.plan.unbound.SqlText;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.catalog.CatalogEntry;
import io.firepanda.internal.sql.catalog.Entries;
import io.firepanda.internal.sql.catalog.QualifiedName;
import io.firepanda.internal.sql.catalog.SchemaName;
import io.firepanda.internal.sql.catalog.TableDefinition;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The system tables that describe tables and views, with DuckDB's columns. */
record TableListings(Entries entries) {
    /** The columns that start most of them. */
    static final String PLACE = "database_name database_oid:long schema_name schema_oid:long ";

    /** A number for a name, by which listings can be joined. */
    static long oid(Object... name) {
        byte[] text = Identifiers.fold(Arrays.toString(name)).getBytes(StandardCharsets.UTF_8);
        return Hashes.bytes(text, 0, text.length) >>> Short.SIZE;
    }

    static long oid(CatalogEntry entry) {
        return oid(entry.kind(), entry.name());
    }

    /** The values of {@link #PLACE}. */
    static List<Object> place(SchemaName home) {
        return List.of(home.database(), oid(home.database()), home.schema(), oid(home));
    }

    /** Those, and the entry's name and number. */
    static List<Object> named(CatalogEntry entry) {
        return Lists.concat(place(entry.name().home()), List.of(entry.name().name(), oid(entry)));
    }

    Listing tables() {
        Listing listing = new Listing(
                PLACE + "table_name table_oid:long comment tags:map internal:bool temporary:bool has_primary_key:bool"
                        + " estimated_size:long column_count:long index_count:long check_constraint_count:long sql");
        for (CatalogEntry.Table table : entries.all(CatalogEntry.Table.class)) {
            TableDefinition definition = table.definition();
            listing.addAfter(
                    named(table),
                    null,
                    List.of(),
                    false,
                    false,
                    !definition.primaryKey().isEmpty(),
                    table.rows().rowCount(),
                    definition.schema().size(),
                    definition.keys().size() + definition.indexes().size(),
                    definition.checks().size(),
                    DefinitionText.of(table));
        }
        return listing;
    }

    Listing views() {
        Listing listing = new Listing(
                PLACE
                        + "view_name view_oid:long comment tags:map internal:bool temporary:bool column_count:long sql is_bound:bool");
        entries.all(CatalogEntry.View.class)
                .forEach(view -> listing.addAfter(
                        named(view),
                        null,
                        List.of(),
                        false,
                        false,
                        view.schema().size(),
                        DefinitionText.of(view),
                        true));
        return listing;
    }

    Listing columns() {
        Listing listing = new Listing(
                PLACE + "table_name table_oid:long column_name column_index:int comment internal:bool column_default"
                        + " is_nullable:bool data_type data_type_id:long character_maximum_length:int numeric_precision:int"
                        + " numeric_precision_radix:int numeric_scale:int tags:map is_generated:bool generation_expression");
        for (CatalogEntry.Tabular table : entries.all(CatalogEntry.Tabular.class)) {
            TableDefinition definition = table.definition();
            for (int column = 0; column < definition.schema().size(); column++) {
                Field field = definition.schema().field(column);
                Integer digits = precision(field.type());
                listing.addAfter(
                        named(table),
                        field.name(),
                        column + 1,
                        null,
                        false,
                        fallback(definition, column),
                        !definition.notNull().contains(column),
                        field.type().toString(),
                        oid(field.type().kind()),
                        null,
                        digits,
                        digits == null ? null : (Object) (field.type().kind() == DataType.Kind.DECIMAL ? 10 : 2),
                        digits == null ? null : (Object) field.type().scale(),
                        List.of(),
                        false);
            }
        }
        return listing;
    }

    /** A decimal's digits, or another signed number's bits. */
    private static @Nullable Integer precision(DataType type) {
        return type.kind() == DataType.Kind.DECIMAL
                ? (Integer) type.precision()
                : Map.of(
                                DataType.TINYINT,
                                8,
                                DataType.SMALLINT,
                                16,
                                DataType.INTEGER,
                                32,
                                DataType.BIGINT,
                                64,
                                DataType.HUGEINT,
                                128,
                                DataType.FLOAT,
                                24,
                                DataType.DOUBLE,
                                53)
                        .get(type);
    }

    private static @Nullable String fallback(TableDefinition definition, int column) {
        Unbound value = definition.defaults().get(column);
        return value == null ? null : SqlText.of(value);
    }

    Listing constraints() {
        Listing listing = new Listing(
                PLACE + "table_name table_oid:long constraint_index:long constraint_type constraint_text expression"
                        + " constraint_column_indexes:longs constraint_column_names:texts constraint_name referenced_table"
                        + " referenced_column_names:texts");
        record Constraint(
                String type, String text, @Nullable String expression, List<Integer> columns, String name) {}

        int number = 0;
        for (CatalogEntry.Table table : entries.all(CatalogEntry.Table.class)) {
            TableDefinition definition = table.definition();
            List<Constraint> all = new ArrayList<>();
            definition
                    .keys()
                    .forEach(key -> all.add(new Constraint(
                            key.primary() ? "PRIMARY KEY" : "UNIQUE",
                            DefinitionText.of(key, definition),
                            null,
                            key.columns(),
                            table.nameOf(key))));
            definition
                    .checks()
                    .forEach(check -> all.add(new Constraint(
                            "CHECK",
                            DefinitionText.of(check),
                            SqlText.of(check),
                            definition.columnsOf(check),
                            table.nameOf(definition.columnsOf(check), "check"))));
            definition.notNull().stream()
                    .sorted()
                    .forEach(column -> all.add(new Constraint(
                            "NOT NULL", "NOT NULL", null, List.of(column), table.nameOf(List.of(column), "not_null"))));
            for (Constraint constraint : all) {

                listing.addAfter(
                        named(table),
                        number++,
                        constraint.type,
                        constraint.text,
                        constraint.expression,
                        constraint.columns,
                        definition.namesOf(constraint.columns),
                        constraint.name,
                        null,
                        List.of());
            }
        }
        return listing;
    }

    Listing indexes() {
        Listing listing = new Listing(
                PLACE
                        + "index_name index_oid:long table_name table_oid:long comment tags:map is_unique:bool is_primary:bool expressions sql");
        for (CatalogEntry.Table table : entries.all(CatalogEntry.Table.class)) {
            for (TableDefinition.Index index : table.definition().indexes()) {
                listing.addAfter(
                        place(table.name().home()),
                        index.name(),
                        oid(table.name().home(), index.name()),
                        table.name().name(),
                        oid(table),
                        null,
                        List.of(),
                        index.unique(),
                        false,
                        "[" + DefinitionText.expressions(index) + "]",
                        DefinitionText.of(index, table));
            }
        }
        return listing;
    }

    static Listing tableInfo(TableDefinition definition) {
        Listing listing = new Listing("cid:int name type notnull:bool dflt_value pk:bool");
        for (int column = 0; column < definition.schema().size(); column++) {
            Field field = definition.schema().field(column);
            listing.add(
                    column,
                    field.name(),
                    field.type().toString(),
                    definition.notNull().contains(column),
                    fallback(definition, column),
                    definition.primaryKey().contains(column));
        }
        return listing;
    }

    /** SHOW TABLES. */
    Listing names(List<SchemaName> schemas) {
        Listing listing = new Listing("name");
        entries.all(CatalogEntry.Tabular.class).stream()
                .map(CatalogEntry::name)
                .filter(name -> schemas.stream().anyMatch(name.home()::is))
                .map(QualifiedName::name)
                .sorted()
                .forEach(listing::add);
        return listing;
    }

    /** SHOW ALL TABLES. */
    Listing expanded() {
        Listing listing = new Listing("database schema name column_names:texts column_types:texts temporary:bool");
        for (CatalogEntry.Tabular table : entries.all(CatalogEntry.Tabular.class)) {
            Schema schema = table.definition().schema();
            listing.addAfter(
                    table.name().parts(), schema.names(), Lists.map(schema.types(), DataType::toString), false);
        }
        return listing;
    }
}
