/** The storage of {@code s3} URLs. The AWS SDK signs and sends each attempt; retries and ranges are those of {@code io.http}. */
@NullMarked
package io.firepanda.internal.s3;

import org.jspecify.annotations.NullMarked;
