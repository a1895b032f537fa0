package io.firepanda.source;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes a source from constant arguments, as in {@code FROM tickets('open', team := 7)}, for {@code
 * Firepanda.registerTableFunction}. It is called whenever a query that names it is checked or run, so it should read no rows.
 */
@FunctionalInterface
public interface TableFunction {
    /**
     * The source for one call. Values come as {@code Row.get} gives them.
     *
     * @param arguments those without a name, in order
     * @param options the others, by lower-case name
     */
    TableSource<?> call(List<@Nullable Object> arguments, Map<String, @Nullable Object> options) throws Exception;
}
