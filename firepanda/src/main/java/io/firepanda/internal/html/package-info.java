/** What tables and the profile page share of HTML. It uses nothing. */
@NullMarked
package io.firepanda.internal.html;

import org.jspecify.annotations.NullMarked;
