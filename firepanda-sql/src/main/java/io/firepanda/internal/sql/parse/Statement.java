package io.firepanda.internal.sql.parse;

import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.command.Command;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A statement as it was written. A name is its parts, which may include a database and a schema. */
public sealed interface Statement
        permits Statement.Reading,
                Statement.SetSetting,
                Statement.SetVariable,
                Statement.Use,
                Statement.CopyTo,
                Statement.Execute,
                Statement.Maintain,
                Statement.Ready,
                Write,
                Definition {
    /** A statement that gives rows and changes nothing. */
    sealed interface Reading extends Statement {}

    /** A query. */
    record Query(Relation query) implements Reading {}

    /** EXPLAIN. */
    record Explain(Relation query, boolean analyze, List<String> options) implements Reading {}

    /** DESCRIBE, SUMMARIZE, SHOW or a PRAGMA that gives rows, which runs at once. */
    record Report(Relation report) implements Reading {}

    /** SET. */
    record SetSetting(String name, Unbound value) implements Statement {}

    /** SET VARIABLE. */
    record SetVariable(String name, Unbound value) implements Statement {}

    /** USE. */
    record Use(List<String> name) implements Statement {}

    /** COPY TO. */
    record CopyTo(Relation query, String path, Map<String, Unbound> options) implements Statement {}

    /** EXECUTE. Named arguments are {@link Unbound.Aliased}. */
    record Execute(String name, List<Unbound> arguments) implements Statement {}

    /** OPTIMIZE, or else VACUUM, of a table. Neither does anything to one in memory. */
    record Maintain(
            List<String> table, boolean compacts, @Nullable Duration retention) implements Statement {}

    /** A statement with nothing to resolve. */
    record Ready(Command command) implements Statement {
        static final Ready NOTHING = new Ready(new Command.Nothing());
    }
}
