/** What all file formats share: globs, partitions, scans of many files and safe writes. Uses only core. */
@NullMarked
package io.firepanda.internal.io;

import org.jspecify.annotations.NullMarked;
