package io.firepanda.internal.jdbc;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.unbound.SqlText;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.catalog.CatalogEntry;
import io.firepanda.internal.sql.catalog.QualifiedName;
import io.firepanda.internal.sql.catalog.SchemaName;
import io.firepanda.internal.sql.catalog.TableDefinition;
import io.firepanda.internal.sql.report.Listing;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists what the catalog has. JDBC's catalog is a database. */
final class CatalogMetaData extends EmptyMetaData {
    private final SessionConnection connection;

    CatalogMetaData(SessionConnection connection) {
        this.connection = connection;
    }

    @Override
    public Connection getConnection() {
        return connection;
    }

    @Override
    public String getURL() {
        return connection.url();
    }

    @Override
    public ResultSet getCatalogs() throws SQLException {
        Listing listing = new Listing("TABLE_CAT");
        entries(CatalogEntry.Namespace.class, null, null, null)
                .map(entry -> entry.schema().database())
                .distinct()
                .forEach(listing::add);
        return result(listing);
    }

    @Override
    public ResultSet getSchemas() throws SQLException {
        return getSchemas(null, null);
    }

    @Override
    public ResultSet getSchemas(@Nullable String catalog, @Nullable String schema) throws SQLException {
        Listing listing = new Listing("TABLE_SCHEM TABLE_CATALOG");
        entries(CatalogEntry.Namespace.class, catalog, schema, null)
                .forEach(entry ->
                        listing.add(entry.schema().schema(), entry.schema().database()));
        return result(listing);
    }

    @Override
    public ResultSet getTableTypes() {
        Listing listing = new Listing("TABLE_TYPE");
        List.of("TABLE", "VIEW").forEach(listing::add);
        return result(listing);
    }

    /** DuckDB's driver calls a table a BASE TABLE, so that finds them too. */
    @Override
    public ResultSet getTables(
            @Nullable String catalog, @Nullable String schema, @Nullable String name, String @Nullable [] types)
            throws SQLException {
        Listing listing =
                new Listing("TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME "
                        + "SELF_REFERENCING_COL_NAME REF_GENERATION");
        entries(CatalogEntry.Tabular.class, catalog, schema, name)
                .filter(entry -> types == null
                        || Arrays.asList(types).contains(kind(entry))
                        || Arrays.asList(types).contains("BASE " + kind(entry)))
                .sorted(Comparator.comparing(CatalogMetaData::kind))
                .forEach(entry -> listing.addAfter(entry.name().parts(), kind(entry)));
        return result(listing);
    }

    private static String kind(CatalogEntry entry) {
        return entry instanceof CatalogEntry.View ? "VIEW" : "TABLE";
    }

    @Override
    public ResultSet getColumns(
            @Nullable String catalog, @Nullable String schema, @Nullable String table, @Nullable String column)
            throws SQLException {
        Listing listing =
                new Listing("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE:int TYPE_NAME COLUMN_SIZE:int "
                        + "BUFFER_LENGTH:int DECIMAL_DIGITS:int NUM_PREC_RADIX:int NULLABLE:int REMARKS COLUMN_DEF "
                        + "SQL_DATA_TYPE:int SQL_DATETIME_SUB:int CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int "
                        + "IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE SOURCE_DATA_TYPE:int IS_AUTOINCREMENT "
                        + "IS_GENERATEDCOLUMN");
        for (CatalogEntry.Tabular entry :
                entries(CatalogEntry.Tabular.class, catalog, schema, table).toList()) {
            TableDefinition definition = entry.definition();
            for (int index = 0; index < definition.schema().size(); index++) {
                Field field = definition.schema().field(index);
                DataType type = field.type();
                boolean nullable = !definition.notNull().contains(index);
                Unbound fallback = definition.defaults().get(index);
                if (matches(column, field.name())) {
                    listing.addAfter(
                            entry.name().parts(),
                            field.name(),
                            JdbcTypes.code(type),
                            type.toString(),
                            JdbcTypes.precision(type),
                            null,
                            type.scale(),
                            10,
                            nullable ? columnNullable : columnNoNulls,
                            null,
                            fallback == null ? null : SqlText.of(fallback),
                            null,
                            null,
                            null,
                            index + 1,
                            nullable ? "YES" : "NO",
                            null,
                            null,
                            null,
                            null,
                            fallback != null
                                            && TableDefinition.sequencesOf(fallback)
                                                    .findAny()
                                                    .isPresent()
                                    ? "YES"
                                    : "NO",
                            "NO");
                }
            }
        }
        return result(listing);
    }

    @Override
    public ResultSet getPrimaryKeys(@Nullable String catalog, @Nullable String schema, @Nullable String table)
            throws SQLException {
        Listing listing = new Listing("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ:int PK_NAME");
        for (CatalogEntry.Table entry : tables(catalog, schema, table)) {
            TableDefinition.Key key = new TableDefinition.Key(entry.definition().primaryKey(), true);
            List<String> names = entry.definition().namesOf(key.columns());
            names.forEach(
                    name -> listing.addAfter(entry.name().parts(), name, names.indexOf(name) + 1, entry.nameOf(key)));
        }
        return result(listing);
    }

    @Override
    public ResultSet getBestRowIdentifier(
            @Nullable String catalog, @Nullable String schema, @Nullable String table, int scope, boolean nullable)
            throws SQLException {
        Listing listing = new Listing(ROW_IDENTIFIERS);
        for (CatalogEntry.Table entry : tables(catalog, schema, table)) {
            for (Field field : Lists.map(
                    entry.definition().primaryKey(), entry.definition().schema()::field)) {
                listing.add(
                        bestRowSession,
                        field.name(),
                        JdbcTypes.code(field.type()),
                        field.type().toString(),
                        JdbcTypes.precision(field.type()),
                        null,
                        field.type().scale(),
                        bestRowNotPseudo);
            }
        }
        return result(listing);
    }

    @Override
    public ResultSet getIndexInfo(
            @Nullable String catalog,
            @Nullable String schema,
            @Nullable String table,
            boolean onlyUnique,
            boolean approximate)
            throws SQLException {
        record Index(CatalogEntry.Table table, String name, boolean isRepeating, List<String> columns) {}

        List<Index> indexes = new ArrayList<>();
        for (CatalogEntry.Table entry : tables(catalog, schema, table)) {
            entry.definition()
                    .keys()
                    .forEach(key -> indexes.add(new Index(
                            entry, entry.nameOf(key), false, entry.definition().namesOf(key.columns()))));
            entry.definition()
                    .indexes()
                    .forEach(index -> indexes.add(new Index(
                            entry,
                            index.name(),
                            !index.unique(),
                            Lists.map(
                                    index.expressions(),
                                    key -> key instanceof Unbound.Name name ? name.last() : SqlText.of(key)))));
        }
        indexes.removeIf(index -> onlyUnique && index.isRepeating);
        indexes.sort(Comparator.comparing(Index::isRepeating).thenComparing(Index::name));
        Listing listing =
                new Listing("TABLE_CAT TABLE_SCHEM TABLE_NAME NON_UNIQUE:bool INDEX_QUALIFIER INDEX_NAME TYPE:int "
                        + "ORDINAL_POSITION:int COLUMN_NAME ASC_OR_DESC CARDINALITY:long PAGES:long FILTER_CONDITION");
        for (Index index : indexes) {
            for (int place = 0; place < index.columns.size(); place++) {
                listing.addAfter(
                        index.table.name().parts(),
                        index.isRepeating,
                        null,
                        index.name,
                        tableIndexHashed,
                        place + 1,
                        index.columns.get(place),
                        null,
                        index.table.rows().rowCount(),
                        0);
            }
        }
        return result(listing);
    }

    @Override
    public ResultSet getTypeInfo() {
        Listing listing =
                new Listing("TYPE_NAME DATA_TYPE:int PRECISION:int LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS "
                        + "NULLABLE:int CASE_SENSITIVE:bool SEARCHABLE:int UNSIGNED_ATTRIBUTE:bool "
                        + "FIXED_PREC_SCALE:bool AUTO_INCREMENT:bool LOCAL_TYPE_NAME MINIMUM_SCALE:int "
                        + "MAXIMUM_SCALE:int SQL_DATA_TYPE:int SQL_DATETIME_SUB:int NUM_PREC_RADIX:int");
        Stream<DataType> simple = TypeDescriptor.all().stream()
                .filter(TypeDescriptor::isSimple)
                .map(TypeDescriptor::type)
                .filter(type -> !type.equals(DataType.NULL));
        Stream.concat(Stream.of(DataType.decimal(DataType.MAX_PRECISION, 0)), simple)
                .sorted(Comparator.comparingInt(JdbcTypes::code))
                .forEach(type -> {
                    boolean isDecimal = type.kind() == DataType.Kind.DECIMAL;
                    boolean isText = type.equals(DataType.VARCHAR);
                    String quote = type.isNumeric() || type.equals(DataType.BOOLEAN) ? null : "'";
                    listing.add(
                            isDecimal ? type.kind().name() : type.toString(),
                            JdbcTypes.code(type),
                            JdbcTypes.precision(type),
                            quote,
                            quote,
                            isDecimal ? "precision,scale" : null,
                            typeNullable,
                            isText,
                            isText ? typeSearchable : typePredBasic,
                            type.isInteger()
                                    && TypeDescriptor.of(type).range().min().signum() == 0,
                            false,
                            false,
                            null,
                            0,
                            isDecimal ? DataType.MAX_PRECISION : 0,
                            null,
                            null,
                            10);
                });
        return result(listing);
    }

    /** Macros, and then the built-in functions, which are in the catalog {@code system}. */
    @Override
    public ResultSet getFunctions(@Nullable String catalog, @Nullable String schema, @Nullable String name)
            throws SQLException {
        Listing listing =
                new Listing("FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS FUNCTION_TYPE:int SPECIFIC_NAME");
        entries(CatalogEntry.Macro.class, catalog, schema, name)
                .forEach(entry -> listing.addAfter(
                        entry.name().parts(),
                        null,
                        entry.kind() == CatalogEntry.Kind.MACRO ? functionNoTable : functionReturnsTable,
                        entry.name().name()));
        FunctionRegistry.builtIn().names().stream()
                .sorted()
                .map(function -> new QualifiedName(SchemaName.SYSTEM, function))
                .filter(function -> matches(function, catalog, schema, name))
                .forEach(function -> listing.addAfter(function.parts(), null, functionNoTable, function.name()));
        return result(listing);
    }

    @Override
    public ResultSet getFunctionColumns(
            @Nullable String catalog, @Nullable String schema, @Nullable String name, @Nullable String column)
            throws SQLException {
        throw SqlErrors.unsupported("getFunctionColumns");
    }

    private <E extends CatalogEntry> Stream<E> entries(
            Class<E> type, @Nullable String catalog, @Nullable String schema, @Nullable String name)
            throws SQLException {
        return connection.call(operation -> operation.catalog().entries().all(type)).stream()
                .filter(entry -> matches(entry.name(), catalog, schema, name));
    }

    /** The tables of a name that is no pattern; with null, all. */
    private List<CatalogEntry.Table> tables(@Nullable String catalog, @Nullable String schema, @Nullable String name)
            throws SQLException {
        return entries(CatalogEntry.Table.class, catalog, schema, null)
                .filter(entry ->
                        name == null || name.equalsIgnoreCase(entry.name().name()))
                .toList();
    }

    private static boolean matches(
            QualifiedName entry, @Nullable String catalog, @Nullable String schema, @Nullable String name) {
        return (catalog == null
                        || catalog.isEmpty()
                        || catalog.equalsIgnoreCase(entry.home().database()))
                && matches(schema, entry.home().schema())
                && matches(name, entry.name());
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
}
