/** What names stand for, and how a name is found. It is all immutable, and uses only the plan module. */
@NullMarked
package io.firepanda.internal.sql.catalog;

import org.jspecify.annotations.NullMarked;
