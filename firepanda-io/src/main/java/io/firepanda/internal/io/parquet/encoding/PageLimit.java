package io.firepanda.internal.io.parquet.encoding;

import io.firepanda.errors.LimitExceededException;

/** The size of the largest page that is read or written. Writers aim at a thousandth of it. */
public final class PageLimit {
    private static final int MAX_BYTES = 1 << 30;

    private PageLimit() {}

    /** Gives the size back if it is within the limit. */
    public static int check(int bytes) {
        if (bytes > MAX_BYTES) {
            throw new LimitExceededException("A Parquet page of " + bytes + " bytes is over the limit of 1 GiB");
        }
        return bytes;
    }
}
