package io.firepanda.internal.sql;

import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Value;
import java.util.List;

/** One parsed statement. It is immutable, and may be bound any number of times. */
public interface SqlStatement {
    /** Parses statements that semicolons separate. Text of only blanks and comments has none. */
    static List<SqlStatement> parse(String sql) {
        throw new UnsupportedFeatureException("SQL text is not supported yet: " + sql);
    }

    /** The statement as it was written. */
    String text();

    /** How many values {@link #bind} takes. */
    int parameterCount();

    /** For each parameter in order, its folded name: {@code "name"} for $name, and {@code "1"} for $1 or the first ?. */
    List<String> parameterNames();

    /** Whether it binds to a {@link Command.Query} or a {@link Command.Explain}. */
    boolean returnsRows();

    /** Resolves the statement, with a value for each parameter. */
    Command bind(Catalog catalog, List<Value> parameters);
}
