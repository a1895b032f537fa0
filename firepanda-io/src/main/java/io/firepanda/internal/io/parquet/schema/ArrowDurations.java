package io.firepanda.internal.io.parquet.schema;

import io.firepanda.internal.io.parquet.schema.Column.Meaning;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Type;

/**
 * Finds the durations in the Arrow schema that pandas and Polars put in a footer. Parquet has no such type, so they are stored
 * as bare integers. Both schemas have their leaves in the same order.
 */
final class ArrowDurations {
    static final String KEY = "ARROW:schema";

    private static final int CONTINUATION = -1;

    private final Map<Integer, Meaning> units = new HashMap<>();
    private final long storedLeaves;
    private int leaves;

    private ArrowDurations(long storedLeaves) {
        this.storedLeaves = storedLeaves;
    }

    /**
     * The unit of each duration, by the position of its leaf. A note that is damaged, or that describes other columns, as after
     * another program's change, is passed over.
     */
    static Map<Integer, Meaning> of(String base64, List<String> columns, long storedLeaves) {
        ArrowDurations found = new ArrowDurations(storedLeaves);
        try {
            ByteBuffer bytes =
                    ByteBuffer.wrap(Base64.getDecoder().decode(base64)).order(ByteOrder.LITTLE_ENDIAN);
            // The length comes first, and in all but old files a marker before it.
            bytes.position(bytes.getInt(0) == CONTINUATION ? 2 * Integer.BYTES : Integer.BYTES);
            Message message = Message.getRootAsMessage(bytes.slice());
            if (message.headerType() != MessageHeader.Schema
                    || !(message.header(new Schema()) instanceof Schema schema)
                    || schema.fieldsLength() != columns.size()) {
                return Map.of();
            }
            for (int index = 0; index < columns.size(); index++) {
                if (!columns.get(index).equals(schema.fields(index).name()) || !found.add(schema.fields(index), 0)) {
                    return Map.of();
                }
            }
        } catch (IllegalArgumentException | IndexOutOfBoundsException damaged) {
            return Map.of();
        }
        return found.leaves == storedLeaves ? found.units : Map.of();
    }

    /** False if the field cannot be the file's. That also ends the loops that damaged offsets make. */
    private boolean add(Field field, int depth) {
        if (depth > SchemaReader.MAX_DEPTH || leaves >= storedLeaves) {
            return false;
        }
        for (int index = 0; index < field.childrenLength(); index++) {
            if (!add(field.children(index), depth + 1)) {
                return false;
            }
        }
        if (field.childrenLength() > 0) {
            return true;
        }
        if (field.typeType() == Type.Duration && field.type(new Duration()) instanceof Duration duration) {
            units.put(
                    leaves,
                    switch (duration.unit()) {
                        case TimeUnit.SECOND -> Meaning.SECONDS;
                        case TimeUnit.MILLISECOND -> Meaning.MILLIS;
                        case TimeUnit.MICROSECOND -> Meaning.AS_STORED;
                        case TimeUnit.NANOSECOND -> Meaning.NANOS;
                        default -> throw new IllegalArgumentException("No such unit");
                    });
        }
        leaves++;
        return true;
    }
}
