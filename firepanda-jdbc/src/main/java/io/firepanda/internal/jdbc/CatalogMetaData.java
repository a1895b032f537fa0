package io.firepanda.internal.jdbc;

import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.session.HeldTable;
import io.firepanda.internal.session.Names;
import io.firepanda.internal.session.Session;
import io.firepanda.internal.sql.command.TableDefinition;
import io.firepanda.internal.storage.Table;
import io.firepanda.internal.values.FromJava;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the tables, views and columns. All are in the schema {@code main}, and there are no catalogs. */
final class CatalogMetaData extends DialectMetaData {
    private static final String SCHEMA = "main";

    private final SessionConnection connection;

    CatalogMetaData(SessionConnection connection) {
        this.connection = connection;
    }

    @Override
    public ResultSet getTables(
            @Nullable String catalog, @Nullable String schema, @Nullable String name, String @Nullable [] types)
            throws SQLException {
        List<List<?>> rows = new ArrayList<>();
        entries(schema, name).stream()
                .filter(entry -> types == null || List.of(types).contains(kind(entry)))
                .sorted(Comparator.comparing(CatalogMetaData::kind))
                .forEach(entry -> rows.add(Arrays.asList(null, SCHEMA, entry.name(), kind(entry))));
        return result(
                "TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME SELF_REFERENCING_COL_NAME REF_GENERATION",
                rows);
    }

    @Override
    public ResultSet getColumns(
            @Nullable String catalog, @Nullable String schema, @Nullable String table, @Nullable String column)
            throws SQLException {
        List<List<?>> rows = new ArrayList<>();
        for (Names.Entry entry : entries(schema, table)) {
            for (int index = 0; index < entry.schema().size(); index++) {
                Field field = entry.schema().field(index);
                DataType type = field.type();
                boolean nullable = !definition(entry).notNull().contains(index);
                if (matches(column, field.name())) {
                    rows.add(Arrays.asList(
                            null,
                            SCHEMA,
                            entry.name(),
                            field.name(),
                            JdbcTypes.code(type),
                            type.toString(),
                            JdbcTypes.precision(type),
                            null,
                            type.scale(),
                            10,
                            nullable ? columnNullable : columnNoNulls,
                            null,
                            null,
                            null,
                            null,
                            null,
                            index + 1,
                            nullable ? "YES" : "NO",
                            null,
                            null,
                            null,
                            null,
                            "NO",
                            "NO"));
                }
            }
        }
        return result(
                "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME #DATA_TYPE TYPE_NAME #COLUMN_SIZE #BUFFER_LENGTH"
                        + " #DECIMAL_DIGITS #NUM_PREC_RADIX #NULLABLE REMARKS COLUMN_DEF #SQL_DATA_TYPE #SQL_DATETIME_SUB"
                        + " #CHAR_OCTET_LENGTH #ORDINAL_POSITION IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE"
                        + " #SOURCE_DATA_TYPE IS_AUTOINCREMENT IS_GENERATEDCOLUMN",
                rows);
    }

    @Override
    public ResultSet getPrimaryKeys(@Nullable String catalog, @Nullable String schema, String table)
            throws SQLException {
        List<List<?>> rows = new ArrayList<>();
        for (Names.Entry entry : entries(schema, null)) {
            for (TableDefinition.Key key : definition(entry).keys()) {
                for (int place = 0;
                        key.primary()
                                && entry.name().equalsIgnoreCase(table)
                                && place < key.columns().size();
                        place++) {
                    rows.add(Arrays.asList(
                            null,
                            SCHEMA,
                            entry.name(),
                            entry.schema().field(key.columns().get(place)).name(),
                            place + 1));
                }
            }
        }
        return result("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME #KEY_SEQ PK_NAME", rows);
    }

    @Override
    public ResultSet getSchemas(@Nullable String catalog, @Nullable String schema) throws SQLException {
        return result("TABLE_SCHEM TABLE_CATALOG", matches(schema, SCHEMA) ? List.of(List.of(SCHEMA)) : List.of());
    }

    private List<Names.Entry> entries(@Nullable String schema, @Nullable String name) throws SQLException {
        return connection.session().names().entries().stream()
                .filter(entry -> matches(schema, SCHEMA) && matches(name, entry.name()))
                .toList();
    }

    private static String kind(Names.Entry entry) {
        return entry instanceof Names.View ? "VIEW" : "TABLE";
    }

    private static TableDefinition definition(Names.Entry entry) {
        return entry instanceof Names.Frame frame && frame.definition() != null
                ? frame.definition()
                : TableDefinition.of(entry.schema());
    }

    /** LIKE, in any letter case, with a backslash to escape. A null pattern matches all. */
    private static boolean matches(@Nullable String pattern, String name) {
        if (pattern == null) {
            return true;
        }
        StringBuilder regex = new StringBuilder();
        for (int index = 0; index < pattern.length(); index++) {
            char symbol = pattern.charAt(index);
            if (symbol == '%' || symbol == '_') {
                regex.append(symbol == '%' ? ".*" : ".");
            } else {
                index += symbol == '\\' && index + 1 < pattern.length() ? 1 : 0;
                regex.append(Pattern.quote(pattern.substring(index, index + 1)));
            }
        }
        return Pattern.compile(regex.toString(), Pattern.CASE_INSENSITIVE | Pattern.DOTALL)
                .matcher(name)
                .matches();
    }

    /** Columns are VARCHAR, or INTEGER if marked with {@code #}. A row that is too short ends in NULLs. */
    private ResultSet result(String columns, List<? extends List<?>> rows) throws SQLException {
        Schema schema = new Schema(Stream.of(columns.split(" ", -1))
                .map(name -> name.startsWith("#")
                        ? new Field(name.substring(1), DataType.INTEGER)
                        : new Field(name, DataType.VARCHAR))
                .toList());
        Vector[] vectors = Vector.of(schema.types());
        for (List<?> row : rows) {
            for (int column = 0; column < vectors.length; column++) {
                vectors[column].set(
                        vectors[column].addRow(),
                        column < row.size() ? FromJava.value(row.get(column)).payload() : null);
            }
        }
        Session session = connection.session();
        return SqlErrors.translating(() -> session.call(operation -> new TableResultSet(
                null,
                new HeldTable(session, Table.of(schema, vectors, rows.size(), session.memory())),
                ZoneOffset.UTC,
                0)));
    }

    @Override
    public String getURL() {
        return connection.url();
    }

    @Override
    public ResultSet getSchemas() throws SQLException {
        return getSchemas(null, null);
    }

    @Override
    public ResultSet getCatalogs() throws SQLException {
        return result("TABLE_CAT", List.of());
    }

    @Override
    public ResultSet getTableTypes() throws SQLException {
        return result("TABLE_TYPE", List.of(List.of("TABLE"), List.of("VIEW")));
    }

    @Override
    public Connection getConnection() {
        return connection;
    }

    @Override
    public ResultSet getProcedures(String first, String second, String third) throws SQLException {
        throw SqlErrors.unsupported("getProcedures");
    }

    @Override
    public ResultSet getProcedureColumns(String first, String second, String third, String fourth) throws SQLException {
        throw SqlErrors.unsupported("getProcedureColumns");
    }

    @Override
    public ResultSet getColumnPrivileges(String first, String second, String third, String fourth) throws SQLException {
        throw SqlErrors.unsupported("getColumnPrivileges");
    }

    @Override
    public ResultSet getTablePrivileges(String first, String second, String third) throws SQLException {
        throw SqlErrors.unsupported("getTablePrivileges");
    }

    @Override
    public ResultSet getBestRowIdentifier(String first, String second, String third, int fourth, boolean fifth)
            throws SQLException {
        throw SqlErrors.unsupported("getBestRowIdentifier");
    }

    @Override
    public ResultSet getVersionColumns(String first, String second, String third) throws SQLException {
        throw SqlErrors.unsupported("getVersionColumns");
    }

    @Override
    public ResultSet getImportedKeys(String first, String second, String third) throws SQLException {
        throw SqlErrors.unsupported("getImportedKeys");
    }

    @Override
    public ResultSet getExportedKeys(String first, String second, String third) throws SQLException {
        throw SqlErrors.unsupported("getExportedKeys");
    }

    @Override
    public ResultSet getCrossReference(
            String first, String second, String third, String fourth, String fifth, String sixth) throws SQLException {
        throw SqlErrors.unsupported("getCrossReference");
    }

    @Override
    public ResultSet getTypeInfo() throws SQLException {
        throw SqlErrors.unsupported("getTypeInfo");
    }

    @Override
    public ResultSet getIndexInfo(String first, String second, String third, boolean fourth, boolean fifth)
            throws SQLException {
        throw SqlErrors.unsupported("getIndexInfo");
    }

    @Override
    public ResultSet getUDTs(String first, String second, String third, int[] fourth) throws SQLException {
        throw SqlErrors.unsupported("getUDTs");
    }

    @Override
    public ResultSet getSuperTypes(String first, String second, String third) throws SQLException {
        throw SqlErrors.unsupported("getSuperTypes");
    }

    @Override
    public ResultSet getSuperTables(String first, String second, String third) throws SQLException {
        throw SqlErrors.unsupported("getSuperTables");
    }

    @Override
    public ResultSet getAttributes(String first, String second, String third, String fourth) throws SQLException {
        throw SqlErrors.unsupported("getAttributes");
    }

    @Override
    public ResultSet getClientInfoProperties() throws SQLException {
        throw SqlErrors.unsupported("getClientInfoProperties");
    }

    @Override
    public ResultSet getFunctions(String first, String second, String third) throws SQLException {
        throw SqlErrors.unsupported("getFunctions");
    }

    @Override
    public ResultSet getFunctionColumns(String first, String second, String third, String fourth) throws SQLException {
        throw SqlErrors.unsupported("getFunctionColumns");
    }

    @Override
    public ResultSet getPseudoColumns(String first, String second, String third, String fourth) throws SQLException {
        throw SqlErrors.unsupported("getPseudoColumns");
    }
}
