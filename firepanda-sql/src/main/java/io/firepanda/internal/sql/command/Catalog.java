package io.firepanda.internal.sql.command;

import io.firepanda.internal.plan.unbound.Environment;
import org.jspecify.annotations.Nullable;

/** What binding a statement needs from the session that runs it. */
public interface Catalog extends Environment {
    /** What CREATE TABLE said of a table; null for a frame that was only registered, or an unknown name. */
    @Nullable
    TableDefinition definition(String name);
}
