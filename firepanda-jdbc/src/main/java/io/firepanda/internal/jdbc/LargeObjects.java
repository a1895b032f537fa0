package io.firepanda.internal.jdbc;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.DataException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.SQLDataException;
import java.sql.SQLException;
import javax.sql.rowset.serial.SerialBlob;
import javax.sql.rowset.serial.SerialClob;
import javax.sql.rowset.serial.SerialException;
import org.jspecify.annotations.Nullable;

/** JDBC's streams, blobs and clobs. Their values are on the heap, whole. */
final class LargeObjects {
    /** For a stream that is read to its end. */
    static final long WHOLE = -1;

    private LargeObjects() {}

    /** The JDK's own refuses to read nothing from an empty blob, which frameworks do. */
    static Blob blob(byte[] bytes) throws SQLException {
        return new SerialBlob(bytes) {
            @Override
            public byte[] getBytes(long position, int length) throws SerialException {
                return length == 0 ? new byte[0] : super.getBytes(position, length);
            }
        };
    }

    static Clob clob(String text) throws SQLException {
        return new SerialClob(text.toCharArray()) {
            @Override
            public String getSubString(long position, int length) throws SerialException {
                return length == 0 ? "" : super.getSubString(position, length);
            }
        };
    }

    /** The bytes of a {@link Blob}, or the text of a {@link Clob}. */
    static Object content(Object object) {
        try {
            return requireNonNull(
                    object instanceof Blob blob
                            ? bytes(blob.getBinaryStream(), WHOLE)
                            : text(((Clob) object).getCharacterStream(), WHOLE));
        } catch (SQLException e) {
            throw new DataException("The parameter cannot be read: " + e.getMessage(), e);
        }
    }

    static byte @Nullable [] bytes(@Nullable InputStream input, long length) throws SQLException {
        try {
            byte[] bytes = input == null
                    ? null
                    : input.readNBytes(length < 0 ? Integer.MAX_VALUE : SessionStatement.saturated(length));
            requireLength(bytes == null ? length : bytes.length, length);
            return bytes;
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    static @Nullable String ascii(@Nullable InputStream input, long length) throws SQLException {
        byte[] bytes = bytes(input, length);
        return bytes == null ? null : new String(bytes, StandardCharsets.ISO_8859_1);
    }

    static @Nullable String text(@Nullable Reader input, long length) throws SQLException {
        if (input == null) {
            return null;
        }
        StringWriter text = new StringWriter();
        try {
            input.transferTo(text);
        } catch (IOException e) {
            throw unreadable(e);
        }
        requireLength(text.getBuffer().length(), length);
        return length < 0 ? text.toString() : text.getBuffer().substring(0, (int) length);
    }

    private static void requireLength(long found, long wanted) throws SQLException {
        if (found < wanted) {
            throw new SQLDataException("The stream ended after " + found + " of " + wanted, "22026");
        }
    }

    private static SQLException unreadable(IOException cause) {
        return new SQLException("The stream cannot be read: " + cause.getMessage(), "58030", cause);
    }
}
