/** Excel workbooks, read and written through fastexcel. Uses core, and the format and text packages of io. */
@NullMarked
package io.firepanda.internal.excel;

import org.jspecify.annotations.NullMarked;
