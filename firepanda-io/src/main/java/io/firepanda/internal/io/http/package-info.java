/**
 * Files on HTTP servers, and what any remote storage shares: requests that are retried and can be cancelled, and ranged
 * reads of one version. Uses no format.
 */
@NullMarked
package io.firepanda.internal.io.http;

import org.jspecify.annotations.NullMarked;
