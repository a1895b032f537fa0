package io.firepanda.internal.core.source;

import io.firepanda.internal.core.QueryContext;
import java.util.List;

/** A folder of tables that outlive the JVM. It holds nothing open, and other processes may change it at any time. */
public interface DurableDatabase {
    /** The folder, as the user wrote it. */
    String path();

    boolean isReadOnly();

    /** Whether the folder is itself a table, which then has the database's name. */
    boolean isOneTable();

    List<String> tableNames(QueryContext context);

    /** The latest version of a table, named in any letter case. It need not exist. The caller closes it. */
    DurableTable open(String name, QueryContext context);
}
