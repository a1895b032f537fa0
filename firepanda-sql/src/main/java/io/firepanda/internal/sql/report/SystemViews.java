package io.firepanda.internal.sql.report;

import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.unbound.Schemas;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code information_schema} and {@code sqlite_master}, as queries of the {@link SystemFunctions}. */
public final class SystemViews {
    private static final String TABLE = "database_name table_catalog, schema_name table_schema";
    private static final String CONSTRAINT =
            "database_name constraint_catalog, schema_name constraint_schema, constraint_name";

    /** Each {@code [names TYPE]} stands for columns that are NULL. */
    private static final Pattern NULL_COLUMNS = Pattern.compile("\\[([a-zA-Z_\\s]+)\\s([A-Z]+)]");

    private static final Map<String, String> INFORMATION_SCHEMA = Map.of(
            "schemata", """
    SELECT database_name catalog_name, schema_name, 'duckdb' schema_owner,
      [default_character_set_catalog default_character_set_schema default_character_set_name sql_path VARCHAR]
    FROM duckdb_schemas()""",
            "tables", """
    SELECT $table, table_name, table_type,
      [self_referencing_column_name reference_generation user_defined_type_catalog user_defined_type_schema
       user_defined_type_name VARCHAR],
      if(table_type = 'VIEW', 'NO', 'YES') is_insertable_into, 'NO' is_typed, [commit_action TABLE_COMMENT VARCHAR]
    FROM (SELECT database_name, schema_name, table_name, 'BASE TABLE' table_type FROM duckdb_tables()
      UNION ALL SELECT database_name, schema_name, view_name, 'VIEW' FROM duckdb_views())""",
            "columns", """
    SELECT $table, table_name, column_name, column_index ordinal_position, column_default,
      if(is_nullable, 'YES', 'NO') is_nullable, data_type, character_maximum_length, [character_octet_length INTEGER],
      numeric_precision, numeric_precision_radix, numeric_scale, [datetime_precision INTEGER], [interval_type VARCHAR],
      [interval_precision INTEGER],
      [character_set_catalog character_set_schema character_set_name collation_catalog collation_schema collation_name
       domain_catalog domain_schema domain_name udt_catalog udt_schema udt_name scope_catalog scope_schema scope_name VARCHAR],
      [maximum_cardinality BIGINT], [dtd_identifier VARCHAR], [is_self_referencing is_identity BOOLEAN],
      [identity_generation identity_start identity_increment identity_maximum identity_minimum VARCHAR],
      [identity_cycle BOOLEAN], 'NEVER' is_generated, generation_expression, [is_updatable BOOLEAN], [COLUMN_COMMENT VARCHAR]
    FROM duckdb_columns()""",
            "views", """
    SELECT $table, view_name table_name, sql view_definition, 'NONE' check_option, 'NO' is_updatable,
      'NO' is_insertable_into, 'NO' is_trigger_updatable, 'NO' is_trigger_deletable, 'NO' is_trigger_insertable_into
    FROM duckdb_views()""",
            "table_constraints", """
    SELECT $constraint, $table, table_name, if(constraint_type = 'NOT NULL', 'CHECK', constraint_type) constraint_type,
      'NO' is_deferrable, 'NO' initially_deferred, 'YES' AS enforced, 'YES' nulls_distinct
    FROM duckdb_constraints()""",
            "key_column_usage", """
    SELECT $constraint, $table, table_name, unnest(constraint_column_names) column_name,
      unnest(generate_series(1, len(constraint_column_names))) ordinal_position, [position_in_unique_constraint BIGINT]
    FROM duckdb_constraints() WHERE constraint_type IN ('PRIMARY KEY', 'UNIQUE')""",
            "constraint_column_usage", """
    SELECT $table, table_name, unnest(constraint_column_names) column_name, $constraint, constraint_type, constraint_text
    FROM duckdb_constraints() WHERE constraint_type <> 'NOT NULL'""",
            "check_constraints", """
    SELECT $constraint, if(constraint_type = 'CHECK', constraint_text, constraint_column_names[1] || ' IS NOT NULL') check_clause
    FROM duckdb_constraints() WHERE constraint_type IN ('CHECK', 'NOT NULL')""",
            "referential_constraints", """
    SELECT [constraint_catalog constraint_schema constraint_name unique_constraint_catalog unique_constraint_schema
      unique_constraint_name match_option update_rule delete_rule VARCHAR] LIMIT 0""");

    private static final String SQLITE_MASTER = """
    SELECT 'table' AS type, table_name AS name, table_name tbl_name, 0 rootpage, sql FROM duckdb_tables()
    UNION ALL SELECT 'view', view_name, view_name, 0, sql FROM duckdb_views()
    UNION ALL SELECT 'index', index_name, table_name, 0, sql FROM duckdb_indexes()""";

    private SystemViews() {}

    /**
     * The text of the query that a name stands for, if it is one of these, or that of a listing without its
     * parentheses.
     */
    public static @Nullable String find(List<String> name) {
        String last = Identifiers.fold(name.get(name.size() - 1));
        List<String> qualifier = name.subList(0, name.size() - 1);
        if (!qualifier.isEmpty() && qualifier.get(qualifier.size() - 1).equalsIgnoreCase("information_schema")) {
            String text = INFORMATION_SCHEMA.get(last);
            return text == null
                    ? null
                    : NULL_COLUMNS
                            .matcher(text.replace("$table", TABLE).replace("$constraint", CONSTRAINT))
                            .replaceAll(SystemViews::nullColumns);
        } else if (!qualifier.isEmpty() && !Schemas.isBuiltIn(qualifier)) {
            return null;
        }
        return last.equals("sqlite_master") || last.equals("sqlite_schema")
                ? SQLITE_MASTER
                : SystemFunctions.isListing(last) ? "FROM " + last + "()" : null;
    }

    private static String nullColumns(MatchResult found) {
        return Stream.of(found.group(1).strip().split("\\s+"))
                .map(column -> "NULL::" + found.group(2) + " AS " + column)
                .collect(Collectors.joining(", "));
    }
}
