package io.firepanda.internal.exec.spill;

import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.Vector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Lets tests in other packages pass a vector through {@link VectorCodec}. */
public final class SpillCodec {
    private SpillCodec() {}

    public static Vector roundTrip(Vector vector) {
        Vector read = Vector.of(vector.type());
        appendCopy(vector, vector.size(), read);
        return read;
    }

    /** Writes the first rows of a vector, and reads them onto the end of another. Every byte must be read. An even number of rows is narrowed. */
    static void appendCopy(Vector vector, int count, Vector target) {
        ByteBuilder bytes = new ByteBuilder();
        VectorCodec.write(vector, count, count % 2 == 0, bytes);
        ByteBuffer input = ByteBuffer.wrap(bytes.bytes(), 0, bytes.length()).order(ByteOrder.LITTLE_ENDIAN);
        VectorCodec.append(input, count, target);
        if (input.hasRemaining()) {
            throw new AssertionError(input.remaining() + " bytes of a " + vector.type() + " vector were not read");
        }
    }
}
