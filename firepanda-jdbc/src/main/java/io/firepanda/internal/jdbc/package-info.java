/** The JDBC objects, over a session. What an engine without transactions or cursors cannot do is refused by name. */
@NullMarked
package io.firepanda.internal.jdbc;

import org.jspecify.annotations.NullMarked;
