package io.firepanda.internal.export;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.values.Records;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds or creates the table that a frame is written to, and spells its names as the database does. */
record JdbcTable(Connection connection, @Nullable String schema, String name) {
    /** A name that needs no quotes, and that a database may therefore store in upper case. */
    private static final Pattern PLAIN = Pattern.compile("[a-z_][a-z0-9_]*");

    /** The text of an INSERT with a parameter for each column. */
    String prepareInsert(List<JdbcColumn> columns, boolean mayCreate) throws SQLException {
        String table = find();
        if (table == null) {
            if (!mayCreate) {
                throw new BindingException("The database has no table " + Identifiers.quote(name));
            }
            table = create(columns);
        }
        List<String> existing = columnsOf(table);
        Set<String> targets = new LinkedHashSet<>();
        for (JdbcColumn column : columns) {
            String target =
                    existing.get(Records.match(column.field().name(), "frame's column", existing, "table column"));
            if (!targets.add(quoted(target))) {
                throw new BindingException(
                        "Several columns of the frame match the table's column " + Identifiers.quote(target));
            }
        }
        return "INSERT INTO " + table + " (" + String.join(", ", targets) + ") VALUES (?"
                + ", ?".repeat(columns.size() - 1) + ")";
    }

    /** The quoted name of the table that has this one, exactly or else in another letter case. */
    private @Nullable String find() throws SQLException {
        String catalog = connection.getCatalog();
        String wanted = schema != null ? schema : connection.getSchema();
        Set<String> exact = new LinkedHashSet<>();
        Set<String> alike = new LinkedHashSet<>();
        try (ResultSet tables = connection.getMetaData().getTables(null, null, "%", null)) {
            while (tables.next()) {
                String itsCatalog = tables.getString("TABLE_CAT");
                String itsSchema = tables.getString("TABLE_SCHEM");
                String itsName = tables.getString("TABLE_NAME");
                boolean isTemporary = schema == null
                        && String.valueOf(tables.getString("TABLE_TYPE")).contains("TEMPORARY");
                if (name.equalsIgnoreCase(itsName) && (isTemporary || isIn(itsCatalog, itsSchema, catalog, wanted))) {
                    String qualifier = schema == null ? null : Objects.requireNonNullElse(itsSchema, schema);
                    (name.equals(itsName) ? exact : alike).add(qualified(qualifier, itsName));
                }
            }
        }
        Set<String> found = exact.isEmpty() ? alike : exact;
        if (found.size() > 1) {
            throw new BindingException(
                    "Several tables match " + Identifiers.quote(name) + ": " + String.join(", ", found));
        }
        return found.stream().findAny().orElse(null);
    }

    /** A database without schemas, as MySQL is, calls them catalogs. */
    private static boolean isIn(
            @Nullable String itsCatalog,
            @Nullable String itsSchema,
            @Nullable String catalog,
            @Nullable String wanted) {
        return itsSchema == null
                ? agree(itsCatalog, wanted != null ? wanted : catalog)
                : agree(itsCatalog, catalog) && agree(itsSchema, wanted);
    }

    private static boolean agree(@Nullable String left, @Nullable String right) {
        return left == null || right == null || left.equalsIgnoreCase(right);
    }

    private String create(List<JdbcColumn> columns) throws SQLException {
        Map<String, Boolean> types = new HashMap<>();
        try (ResultSet known = connection.getMetaData().getTypeInfo()) {
            while (known.next()) {
                String type = known.getString("TYPE_NAME").toUpperCase(Locale.ROOT);
                String parameters = known.getString("CREATE_PARAMS");
                types.put(type, parameters != null && !parameters.isEmpty());
            }
        }
        StringJoiner definitions = new StringJoiner(", ", " (", ")");
        for (JdbcColumn column : columns) {
            definitions.add(quoted(stored(column.field().name())) + " " + column.declaration(types));
        }
        String table = qualified(schema == null ? null : stored(schema), stored(name));
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE " + table + definitions);
        }
        return table;
    }

    private List<String> columnsOf(String table) throws SQLException {
        List<String> names = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet none = statement.executeQuery("SELECT * FROM " + table + " WHERE 1 = 0")) {
            ResultSetMetaData metadata = none.getMetaData();
            for (int column = 1; column <= metadata.getColumnCount(); column++) {
                names.add(metadata.getColumnName(column));
            }
        }
        return names;
    }

    /** A plain name takes the case that the database gives it, so that SQL finds it without quotes. */
    private String stored(String identifier) throws SQLException {
        return PLAIN.matcher(identifier).matches() && connection.getMetaData().storesUpperCaseIdentifiers()
                ? identifier.toUpperCase(Locale.ROOT)
                : identifier;
    }

    private String qualified(@Nullable String qualifier, String table) throws SQLException {
        return (qualifier == null ? "" : quoted(qualifier) + ".") + quoted(table);
    }

    private String quoted(String identifier) throws SQLException {
        String quote = connection.getMetaData().getIdentifierQuoteString();
        if (quote == null || quote.isBlank()) {
            throw new UnsupportedFeatureException("A database that cannot quote names is not supported in writeJdbc");
        }
        return quote + identifier.replace(quote, quote + quote) + quote;
    }
}
