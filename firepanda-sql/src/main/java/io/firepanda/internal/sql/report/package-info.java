/** Queries about a relation or the catalog: DESCRIBE, SUMMARIZE and SHOW TABLES. */
@NullMarked
package io.firepanda.internal.sql.report;

import org.jspecify.annotations.NullMarked;
