package io.firepanda.internal.plan.unbound;

import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.source.FileSource;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.plan.ConstantEvaluator;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.function.HostTableFunction;
import io.firepanda.internal.plan.function.JavaScalar;
import io.firepanda.types.DataType;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What resolving a query needs from the session that runs it. Names match in any letter case, and may come after those of a
 * database and a schema.
 */
public interface Environment {
    /**
     * A named query.
     *
     * @param home the database and the schema in which its own names are looked for first; empty for none
     */
    record View(List<String> home, Relation query) {}

    /** The table or registered frame of this name, if there is one. */
    Source.@Nullable Stored table(List<String> name);

    /** The same with its rows' ids as a last column, if it has any. */
    default Source.@Nullable Stored numberedTable(List<String> name) {
        return null;
    }

    default @Nullable View view(List<String> name) {
        return null;
    }

    /** The names of all tables and views, to suggest when one is misspelt. */
    Collection<String> names();

    /** The database and the schema of the table or view of this name; empty if they are unknown. */
    default List<String> homeOf(List<String> name) {
        return List.of();
    }

    /** Whether a name is that of a database or a schema, and so may stand before a table's. */
    default boolean isSchema(List<String> name) {
        return Schemas.isBuiltIn(name);
    }

    /** The macro of this name that follows FROM, or else the one that is an expression. */
    default @Nullable SqlMacro macro(List<String> name, boolean isTable) {
        return null;
    }

    /** The host's function of this folded name, if there is one. */
    default @Nullable JavaScalar function(String name) {
        return null;
    }

    /** The table function of this folded name that the host or the session supplies, if there is one. */
    default @Nullable HostTableFunction tableFunction(String name) {
        return null;
    }

    /** The type that CREATE TYPE gave this name, if any. */
    default @Nullable DataType type(List<String> name) {
        return null;
    }

    /** What a function of the session's state, such as {@code getvariable}, gives now. */
    default Value sessionValue(String function, List<Value> arguments) {
        throw new UnsupportedFeatureException("The function " + function + " is not supported without a session");
    }

    /** The type that a text such as {@code DECIMAL(9,2)[]} names; null if it names none. */
    default @Nullable DataType parseType(String text) {
        return TypeDescriptor.simpleType(text);
    }

    /** Parses an expression, in which these folded names stand for others. */
    default Unbound parseExpression(String text, Map<String, Unbound> arguments) {
        throw new UnsupportedFeatureException("SQL text is not supported without a session");
    }

    /** As {@link #parseExpression}, for a query. */
    default Relation parseQuery(String text, Map<String, Unbound> arguments) {
        throw new UnsupportedFeatureException("SQL text is not supported without a session");
    }

    /** Finds the files and their schema. */
    FileSource open(FileReference files);

    /** The rows of a plan that is not yet lowered. It finds the values of a PIVOT. */
    List<List<Value>> run(LogicalPlan plan);

    ConstantEvaluator evaluator();
}
