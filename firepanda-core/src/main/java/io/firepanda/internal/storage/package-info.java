/**
 * Immutable, chunked tables of Arrow arrays. Storage is apart from the logical type: integers take the narrowest width
 * that their chunk needs, and repetitive strings become dictionary codes.
 */
@NullMarked
package io.firepanda.internal.storage;

import org.jspecify.annotations.NullMarked;
