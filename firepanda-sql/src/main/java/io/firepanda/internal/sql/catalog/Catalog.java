package io.firepanda.internal.sql.catalog;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.source.DurableDatabase;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.unbound.Environment;
import io.firepanda.internal.plan.unbound.Schemas;
import io.firepanda.internal.plan.unbound.SqlMacro;
import io.firepanda.types.DataType;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What binding a statement needs from the connection that runs it. */
public interface Catalog extends Environment {
    /** The entries as the statement sees them. */
    Entries entries();

    /** The schemas in which a bare name is looked for. The first gets what is created. */
    List<SchemaName> searchPath();

    /** What SET VARIABLE has set, by folded name. */
    Map<String, Value> variables();

    /** The value of each setting. */
    Map<String, Value> settings();

    /** The text of the statement that PREPARE gave this folded name, if any. */
    @Nullable
    String prepared(String name);

    /** The durable database in a folder, under this name. */
    DurableDatabase attach(String path, String name, boolean isReadOnly);

    default @Nullable CatalogEntry find(CatalogEntry.Kind kind, List<String> name) {
        return entries().find(kind, name, searchPath());
    }

    default CatalogEntry require(CatalogEntry.Kind kind, List<String> name) {
        return entries().require(kind, name, searchPath());
    }

    /** The table that a statement is to change. */
    default CatalogEntry.Table requireTable(List<String> name, String statement) {
        if (require(CatalogEntry.Kind.RELATION, name) instanceof CatalogEntry.Table table) {
            return table;
        }
        throw new BindingException(Identifiers.quote(String.join(".", name)) + " is a view, and takes no " + statement);
    }

    default QualifiedName place(List<String> name) {
        return entries().place(name, searchPath());
    }

    @Override
    default Source.@Nullable Stored table(List<String> name) {
        CatalogEntry entry = find(CatalogEntry.Kind.RELATION, name);
        return entry instanceof CatalogEntry.Table table
                ? new Source.Stored(table.rows().source(), table.name().label())
                : null;
    }

    @Override
    default Source.@Nullable Stored numberedTable(List<String> name) {
        return find(CatalogEntry.Kind.RELATION, name) instanceof CatalogEntry.Table table
                ? new Source.Stored(table.rows().withRowIds(), table.name().label())
                : null;
    }

    @Override
    default @Nullable View view(List<String> name) {
        return find(CatalogEntry.Kind.RELATION, name) instanceof CatalogEntry.View view
                ? new View(view.name().home().parts(), view.query())
                : null;
    }

    @Override
    default List<String> homeOf(List<String> name) {
        CatalogEntry entry = find(CatalogEntry.Kind.RELATION, name);
        return entry == null ? List.of() : entry.name().home().parts();
    }

    @Override
    default Collection<String> names() {
        return Lists.map(
                entries().all(CatalogEntry.Tabular.class), entry -> entry.name().label());
    }

    @Override
    default boolean isSchema(List<String> name) {
        return Schemas.isBuiltIn(name) || !entries().schemas(name, searchPath()).isEmpty();
    }

    @Override
    default @Nullable SqlMacro macro(List<String> name, boolean isTable) {
        return find(isTable ? CatalogEntry.Kind.TABLE_MACRO : CatalogEntry.Kind.MACRO, name)
                        instanceof CatalogEntry.Macro found
                ? found.macro()
                : null;
    }

    @Override
    default @Nullable DataType type(List<String> name) {
        return find(CatalogEntry.Kind.TYPE, name) instanceof CatalogEntry.Type found ? found.type() : null;
    }
}
