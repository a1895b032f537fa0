/** Sorting: the stable row sorter, which windows and ordered aggregates use too, and top-n. */
@NullMarked
package io.firepanda.internal.exec.sort;

import org.jspecify.annotations.NullMarked;
