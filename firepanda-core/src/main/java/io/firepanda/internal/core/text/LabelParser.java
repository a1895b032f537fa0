package io.firepanda.internal.core.text;

import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** Finds the position of a label of an ENUM. */
final class LabelParser implements TextParser {
    private final Map<ByteBuffer, Integer> positions = new HashMap<>();

    LabelParser(DataType type) {
        type.labels()
                .forEach(label ->
                        positions.put(ByteBuffer.wrap(label.getBytes(StandardCharsets.UTF_8)), positions.size()));
    }

    @Override
    public boolean parse(byte[] data, int start, int length, Vector out, int row) {
        Integer position = positions.get(ByteBuffer.wrap(data, start, length));
        out.asLongs().values()[row] = position == null ? 0 : position;
        return position != null;
    }
}
