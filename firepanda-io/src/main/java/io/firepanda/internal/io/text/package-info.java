/**
 * What CSV and JSON share. Opening a file surveys all of it, in parallel, to find types that fit every value and to cut
 * it into blocks of whole records; a scan then decodes those blocks in any order. Uses core and the format package.
 */
@NullMarked
package io.firepanda.internal.io.text;

import org.jspecify.annotations.NullMarked;
