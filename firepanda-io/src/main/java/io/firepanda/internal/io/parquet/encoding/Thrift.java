package io.firepanda.internal.io.parquet.encoding;

import io.firepanda.errors.DataException;
import io.firepanda.internal.io.binary.ByteCursor;
import java.util.Arrays;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TMemoryBuffer;
import shaded.parquet.org.apache.thrift.transport.TTransport;
import shaded.parquet.org.apache.thrift.transport.TTransportException;

/**
 * Reads and writes footers and page headers. In reading, no string or list may claim more than the bytes at hand, which bounds
 * allocation. Parquet's own {@code Util} is not used, since its transport starts SLF4J, which may print warnings.
 */
public final class Thrift {
    private static final int USUAL_HEADER_BYTES = 64;

    private Thrift() {}

    /** A structure in the compact protocol. */
    public static byte[] write(TBase<?, ?> structure) {
        try (TMemoryBuffer buffer = new TMemoryBuffer(USUAL_HEADER_BYTES)) {
            structure.write(new TCompactProtocol(buffer));
            return Arrays.copyOf(buffer.getArray(), buffer.length());
        } catch (TException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Fills a structure, and leaves the cursor after it. */
    public static <T extends TBase<?, ?>> T read(T structure, ByteCursor in, String what) {
        try {
            structure.read(new TCompactProtocol(new Transport(in), in.remaining(), in.remaining()));
            return structure;
        } catch (TException | RuntimeException e) {
            throw new DataException(what + " is damaged", e);
        }
    }

    private static final class Transport extends TTransport {
        private final ByteCursor in;

        Transport(ByteCursor in) {
            this.in = in;
        }

        @Override
        public int read(byte[] target, int offset, int length) {
            System.arraycopy(in.data(), in.take(length), target, offset, length);
            return length;
        }

        @Override
        public void checkReadBytesAvailable(long count) throws TTransportException {
            if (count > in.remaining()) {
                throw new TTransportException("the data ends early");
            }
        }

        @Override
        public void write(byte[] source, int offset, int length) throws TTransportException {
            throw new TTransportException("this transport only reads");
        }

        @Override
        public TConfiguration getConfiguration() {
            return TConfiguration.DEFAULT;
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public void open() {}

        @Override
        public void close() {}

        @Override
        public void updateKnownMessageSize(long size) {}

        @Override
        public void resetMessageSizeAndConsumedBytes(long size) {}
    }
}
