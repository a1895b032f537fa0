package io.firepanda.internal.sql.report;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Sequence;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.Version;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.name.Keywords;
import io.firepanda.internal.core.source.DurableDatabase;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.plan.function.AggregateFunction;
import io.firepanda.internal.plan.function.FunctionDefinition;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.function.HostTableFunction;
import io.firepanda.internal.plan.function.ScalarFunction;
import io.firepanda.internal.plan.function.WindowFunction;
import io.firepanda.internal.plan.unbound.SqlMacro;
import io.firepanda.internal.sql.catalog.Catalog;
import io.firepanda.internal.sql.catalog.CatalogEntry;
import io.firepanda.internal.sql.catalog.SchemaName;
import io.firepanda.types.DataType;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The functions that tell of the catalog and the connection: {@code duckdb_*}, {@code pragma_*}, and scalars such
 * as {@code getvariable}.
 */
public final class SystemFunctions {
    private static final SchemaName SYSTEM = SchemaName.SYSTEM;

    private static final Map<String, Function<Catalog, Listing>> LISTINGS = Map.ofEntries(
            Map.entry("duckdb_tables", catalog -> new TableListings(catalog.entries()).tables()),
            Map.entry("duckdb_views", catalog -> new TableListings(catalog.entries()).views()),
            Map.entry("duckdb_columns", catalog -> new TableListings(catalog.entries()).columns()),
            Map.entry("duckdb_constraints", catalog -> new TableListings(catalog.entries()).constraints()),
            Map.entry("duckdb_indexes", catalog -> new TableListings(catalog.entries()).indexes()),
            Map.entry("duckdb_databases", SystemFunctions::databases),
            Map.entry("duckdb_schemas", SystemFunctions::schemas),
            Map.entry("duckdb_sequences", SystemFunctions::sequences),
            Map.entry("duckdb_types", SystemFunctions::types),
            Map.entry("duckdb_functions", SystemFunctions::functions),
            Map.entry("duckdb_keywords", catalog -> keywords()),
            Map.entry("duckdb_settings", SystemFunctions::settings),
            Map.entry("duckdb_variables", SystemFunctions::variables),
            Map.entry("pragma_show_variables", SystemFunctions::variables),
            Map.entry("pragma_show_tables_expanded", catalog -> new TableListings(catalog.entries()).expanded()),
            Map.entry(
                    "pragma_show_databases",
                    catalog -> listed("database_name", databaseNames(catalog), (listing, name) -> listing.add(name))),
            Map.entry(
                    "pragma_database_list",
                    catalog -> listed(
                            "seq:long name file",
                            databaseNames(catalog),
                            (listing, name) -> listing.add(TableListings.oid(name), name))),
            Map.entry(
                    "pragma_show_schemas",
                    catalog -> listed(
                            "database_name schema_name current:bool",
                            schemaNames(catalog),
                            (listing, name) -> listing.addAfter(
                                    name.parts(), name.is(catalog.searchPath().get(0))))),
            Map.entry(
                    "pragma_version",
                    catalog -> listed(
                            "library_version source_id codename",
                            List.of("v" + Version.text()),
                            (listing, version) -> listing.add(version, "", "firepanda"))));

    private SystemFunctions() {}

    /** Whether a folded name is that of a table function that takes no arguments. */
    static boolean isListing(String name) {
        return LISTINGS.containsKey(name);
    }

    /** The table function of this folded name, if it is one of these. */
    public static @Nullable HostTableFunction table(String name, Catalog catalog) {
        Function<Catalog, Listing> listing = LISTINGS.get(name);
        if (listing != null) {
            return (arguments, options) -> {
                if (!arguments.isEmpty() || !options.isEmpty()) {
                    throw new BindingException(name + " takes no arguments");
                }
                return listing.apply(catalog).source();
            };
        } else if (name.equals("pragma_table_info")) {
            return (arguments, options) -> TableListings.tableInfo(
                            ((CatalogEntry.Tabular) catalog.require(CatalogEntry.Kind.RELATION, nameIn(arguments)))
                                    .definition())
                    .source();
        } else if (name.equals("pragma_show_tables")) {
            return (arguments, options) -> new TableListings(catalog.entries())
                    .names(
                            arguments.isEmpty()
                                    ? catalog.entries().schemas(List.of(), catalog.searchPath())
                                    : List.of(catalog.entries().requireSchema(nameIn(arguments), catalog.searchPath())))
                    .source();
        }
        return null;
    }

    private static List<String> nameIn(List<Value> arguments) {
        if (arguments.size() != 1 || !(arguments.get(0).payload() instanceof String name)) {
            throw new BindingException("The function takes one name, as text");
        }
        return Identifiers.split(name);
    }

    /** See {@link Catalog#sessionValue}. */
    public static Value scalar(String function, List<Value> arguments, Catalog catalog) {
        List<SchemaName> path = catalog.searchPath();
        if (arguments.stream().anyMatch(Value::isNull)) {
            return Value.nullOf(DataType.NULL);
        }
        return switch (function) {
            case "current_database" -> Value.varchar(path.get(0).database());
            case "current_schema" -> Value.varchar(path.get(0).schema());
            case "current_schemas" -> new Value(DataType.list(DataType.VARCHAR), Lists.map(path, SchemaName::schema));
            case "getvariable" ->
                catalog.variables()
                        .getOrDefault(Identifiers.fold(arguments.get(0).asString()), Value.nullOf(DataType.NULL));
            default -> {
                Value value =
                        catalog.settings().get(Identifiers.fold(arguments.get(0).asString()));
                if (value == null) {
                    throw new UnsupportedFeatureException(
                            "The setting " + Identifiers.quote(arguments.get(0).asString()) + " is not supported");
                }
                yield value;
            }
        };
    }

    private static <T> Listing listed(String columns, Collection<T> items, BiConsumer<Listing, T> row) {
        Listing listing = new Listing(columns);
        items.forEach(item -> row.accept(listing, item));
        return listing;
    }

    private static List<SchemaName> schemaNames(Catalog catalog) {
        return Lists.map(catalog.entries().all(CatalogEntry.Namespace.class), CatalogEntry.Namespace::schema);
    }

    private static List<String> databaseNames(Catalog catalog) {
        return schemaNames(catalog).stream()
                .map(SchemaName::database)
                .distinct()
                .toList();
    }

    private static Listing databases(Catalog catalog) {
        return listed(
                "database_name database_oid:long path comment tags:map internal:bool type readonly:bool encrypted:bool cipher options:map",
                databaseNames(catalog),
                (listing, name) -> {
                    DurableDatabase store = catalog.entries().store(new SchemaName(name, SchemaName.MAIN));
                    listing.add(
                            name,
                            TableListings.oid(name),
                            store == null ? null : store.path(),
                            null,
                            List.of(),
                            false,
                            store == null ? "duckdb" : "delta",
                            store != null && store.isReadOnly(),
                            false,
                            null,
                            List.of());
                });
    }

    private static Listing schemas(Catalog catalog) {
        return listed(
                "oid:long database_name database_oid:long schema_name comment tags:map internal:bool sql parent_schema parent_schema_oid:long",
                schemaNames(catalog),
                (listing, name) -> listing.add(
                        TableListings.oid(name),
                        name.database(),
                        TableListings.oid(name.database()),
                        name.schema(),
                        null,
                        List.of(),
                        name.schema().equals(SchemaName.MAIN)));
    }

    private static Listing sequences(Catalog catalog) {
        return listed(
                TableListings.PLACE + "sequence_name sequence_oid:long comment tags:map temporary:bool start_value:long"
                        + " min_value:long max_value:long increment_by:long cycle:bool last_value:long sql",
                catalog.entries().all(CatalogEntry.Counter.class),
                (listing, counter) -> {
                    Sequence.Options options = counter.sequence().options();
                    listing.addAfter(
                            TableListings.named(counter),
                            null,
                            List.of(),
                            false,
                            options.start(),
                            options.min(),
                            options.max(),
                            options.increment(),
                            options.cycles(),
                            counter.sequence().last(),
                            DefinitionText.of(counter));
                });
    }

    private static Listing types(Catalog catalog) {
        Listing listing = new Listing(TableListings.PLACE
                + "type_oid:long type_name type_size:long logical_type type_category comment tags:map"
                + " internal:bool extension_name labels:texts");
        for (CatalogEntry.Type entry : catalog.entries().all(CatalogEntry.Type.class)) {
            DataType type = entry.type();
            listing.addAfter(
                    TableListings.place(entry.name().home()),
                    TableListings.oid(entry),
                    entry.name().name(),
                    null,
                    type.kind().name(),
                    null,
                    null,
                    List.of(),
                    false,
                    null,
                    type.kind() == DataType.Kind.ENUM ? type.labels() : null);
        }
        for (TypeDescriptor type : TypeDescriptor.all()) {
            type.names()
                    .forEach(name -> listing.addAfter(
                            TableListings.place(SYSTEM),
                            TableListings.oid(type.type().kind()),
                            name,
                            null,
                            type.type().kind().name(),
                            null,
                            null,
                            List.of(),
                            true));
        }
        return listing;
    }

    /** A built-in function has one row, without its types, since those are worked out from each call. */
    private static Listing functions(Catalog catalog) {
        Listing listing = new Listing(
                "database_name database_oid schema_name function_name alias_of function_type description comment tags:map"
                        + " return_type parameters:texts parameter_types:texts varargs macro_definition has_side_effects:bool"
                        + " internal:bool extension_name function_oid:long examples:texts stability categories:texts");
        for (CatalogEntry.Macro entry : catalog.entries().all(CatalogEntry.Macro.class)) {
            SchemaName home = entry.name().home();
            for (SqlMacro.Overload overload : entry.macro().overloads()) {
                List<@Nullable String> types = new ArrayList<>();
                overload.parameters()
                        .forEach(parameter -> types.add(
                                parameter.type() == null
                                        ? null
                                        : parameter.type().toString()));
                listing.add(
                        home.database(),
                        String.valueOf(TableListings.oid(home.database())),
                        home.schema(),
                        entry.name().name(),
                        null,
                        Identifiers.fold(entry.kind().name()),
                        null,
                        null,
                        List.of(),
                        null,
                        Lists.map(overload.parameters(), SqlMacro.Parameter::name),
                        types,
                        null,
                        overload.body(),
                        null,
                        false,
                        null,
                        TableListings.oid(entry));
            }
        }
        for (String name : new TreeSet<>(FunctionRegistry.builtIn().names())) {
            FunctionDefinition function =
                    requireNonNull(FunctionRegistry.builtIn().find(name));
            listing.add(
                    SYSTEM.database(),
                    String.valueOf(TableListings.oid(SYSTEM.database())),
                    SYSTEM.schema(),
                    name,
                    function.name().equals(name) ? null : function.name(),
                    function instanceof AggregateFunction
                            ? "aggregate"
                            : function instanceof WindowFunction ? "window" : "scalar",
                    null,
                    null,
                    List.of(),
                    null,
                    null,
                    null,
                    null,
                    null,
                    function instanceof ScalarFunction scalar && scalar.isVolatile(),
                    true,
                    null,
                    TableListings.oid(SYSTEM, name));
        }
        return listing;
    }

    private static Listing keywords() {
        return listed(
                "keyword_name keyword_category",
                new TreeSet<>(Keywords.all()),
                (listing, word) -> listing.add(word, Identifiers.fold(String.valueOf(Keywords.category(word)))));
    }

    private static Listing settings(Catalog catalog) {
        return listed(
                "name value description input_type scope",
                new TreeMap<>(catalog.settings()).entrySet(),
                (listing, setting) -> listing.add(
                        setting.getKey(),
                        text(setting.getValue()),
                        null,
                        setting.getValue().type().toString(),
                        setting.getKey().matches("schema|search_path") ? "LOCAL" : "GLOBAL"));
    }

    private static Listing variables(Catalog catalog) {
        return listed(
                "name value type",
                new TreeMap<>(catalog.variables()).entrySet(),
                (listing, variable) -> listing.add(
                        variable.getKey(),
                        text(variable.getValue()),
                        variable.getValue().type().toString()));
    }

    private static @Nullable String text(Value value) {
        return value.isNull() ? null : TextFormatter.format(value, ZoneOffset.UTC);
    }
}
