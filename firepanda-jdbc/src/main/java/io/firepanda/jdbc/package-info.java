/** The JDBC driver, for URLs that start with {@code jdbc:firepanda:}. */
@NullMarked
package io.firepanda.jdbc;

import org.jspecify.annotations.NullMarked;
