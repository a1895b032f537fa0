package io.firepanda.internal.delta;

import com.fasterxml.jackson.databind.JsonNode;
import io.firepanda.errors.DataException;
import io.firepanda.internal.delta.log.Actions;
import io.firepanda.internal.io.filesystem.FileInput;
import io.firepanda.internal.io.filesystem.StoragePath;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.UUID;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.InvalidRoaringFormat;
import org.roaringbitmap.RoaringBitmap;

/** Reads which rows of a data file have been deleted. */
final class DeletionVectors {
    private static final int MAGIC = 1681511377;
    private static final String Z85 =
            "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#";
    private static final int Z85_GROUP = 5;
    private static final int UUID_CHARACTERS = 20;

    private DeletionVectors() {}

    /** The URI of the file that holds a vector; null if the log itself does. */
    static @Nullable String uri(JsonNode descriptor) {
        String place = Actions.text(descriptor, "pathOrInlineDv");
        String storage = Actions.text(descriptor, "storageType");
        if (storage.equals("i") || storage.equals("p")) {
            return storage.equals("p") ? place : null;
        } else if (!storage.equals("u") || place.length() < UUID_CHARACTERS) {
            throw damaged();
        }
        int prefix = place.length() - UUID_CHARACTERS;
        ByteBuffer id = decode(place.substring(prefix));
        return (prefix == 0 ? "" : place.substring(0, prefix) + "/") + "deletion_vector_"
                + new UUID(id.getLong(), id.getLong()) + ".bin";
    }

    /** The numbers of the deleted rows. */
    static RoaringBitmap read(JsonNode descriptor, TableFolder table) throws IOException {
        String uri = uri(descriptor);
        ByteBuffer bytes =
                uri == null ? decode(Actions.text(descriptor, "pathOrInlineDv")) : stored(descriptor, table.file(uri));
        RoaringBitmap rows = new RoaringBitmap();
        try {
            // A bitmap for each 2^32 rows, of which no file here has more.
            long bitmaps = bytes.order(ByteOrder.LITTLE_ENDIAN).getInt() == MAGIC ? bytes.getLong() : -1;
            if (bitmaps != 0 && (bitmaps != 1 || bytes.getInt() != 0)) {
                throw damaged();
            } else if (bitmaps == 1) {
                rows.deserialize(bytes);
            }
        } catch (IOException
                | BufferUnderflowException
                | IndexOutOfBoundsException
                | IllegalArgumentException
                | InvalidRoaringFormat
                | NegativeArraySizeException e) {
            throw damaged();
        }
        if (rows.getLongCardinality() != descriptor.path("cardinality").asLong()) {
            throw damaged();
        }
        return rows;
    }

    /** In its file, a vector has its length before it and its checksum after it. */
    private static ByteBuffer stored(JsonNode descriptor, StoragePath file) throws IOException {
        int length = descriptor.path("sizeInBytes").asInt();
        long offset = descriptor.path("offset").asLong(1);
        try (FileInput input = file.open()) {
            if (length < 0
                    || offset < 0
                    || length + 2L * Integer.BYTES > Math.min(Integer.MAX_VALUE, input.size() - offset)) {
                throw damaged();
            }
            ByteBuffer framed = ByteBuffer.allocate(length + 2 * Integer.BYTES);
            boolean isWhole = input.read(offset, framed);
            CRC32 checksum = new CRC32();
            checksum.update(framed.array(), Integer.BYTES, length);
            if (!isWhole
                    || framed.getInt(0) != length
                    || framed.getInt(Integer.BYTES + length) != (int) checksum.getValue()) {
                throw damaged();
            }
            return ByteBuffer.wrap(framed.array(), Integer.BYTES, length);
        }
    }

    private static ByteBuffer decode(String text) {
        if (text.length() % Z85_GROUP != 0 || text.chars().anyMatch(letter -> Z85.indexOf(letter) < 0)) {
            throw damaged();
        }
        ByteBuffer bytes = ByteBuffer.allocate(text.length() / Z85_GROUP * Integer.BYTES);
        for (int start = 0; start < text.length(); start += Z85_GROUP) {
            bytes.putInt(text.substring(start, start + Z85_GROUP)
                    .chars()
                    .reduce(0, (sum, letter) -> sum * Z85.length() + Z85.indexOf(letter)));
        }
        return bytes.flip();
    }

    private static DataException damaged() {
        return new DataException("one of its deletion vectors is damaged");
    }
}
