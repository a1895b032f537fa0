package io.firepanda.internal.core.type;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.UUID;

/**
 * A UUID is held as an integer of 128 bits with the first one flipped, so that the integers' order is that of the
 * text.
 */
public final class Uuids {
    public static final int BYTES = 2 * Long.BYTES;

    private Uuids() {}

    /** Turns the first 64 bits of a UUID into the integer's high word, or back. */
    public static long flip(long word) {
        return word ^ Long.MIN_VALUE;
    }

    static UUID of(BigInteger payload) {
        return new UUID(flip(payload.shiftRight(Long.SIZE).longValue()), payload.longValue());
    }

    static BigInteger payload(UUID id) {
        return new BigInteger(ByteBuffer.allocate(BYTES)
                .putLong(flip(id.getMostSignificantBits()))
                .putLong(id.getLeastSignificantBits())
                .array());
    }
}
