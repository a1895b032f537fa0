/** Tables as text, Markdown and HTML. It uses the session, to read them. */
@NullMarked
package io.firepanda.internal.display;

import org.jspecify.annotations.NullMarked;
