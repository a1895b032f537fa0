package io.firepanda.internal.io.ipc;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.text.TextParser;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.StructVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.binary.ByteCursor;
import io.firepanda.internal.io.binary.StoredValues;
import io.firepanda.internal.io.binary.TimeUnits;
import io.firepanda.internal.io.ipc.ArrayType.Layout;
import io.firepanda.types.DataType;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** Copies ranges of one array into vectors, and checks each offset, length and code as it goes. */
final class ArrayReader {
    private static final int VALIDITY = 0;
    private static final int VALUES = 1;
    private static final int DATA = 2;

    /** The most bytes that a string view holds in itself. */
    private static final int MAX_INLINE_BYTES = 12;

    /** The most that a row takes in a vector, but for a string's bytes. */
    private static final int BYTES_PER_ROW = 17;

    private final ArrayType type;
    private final BufferSource loader;
    private final NumberReader numbers;
    private final TextParser labels;
    private final List<ArrayReader> children;
    private final Reservation.Part bufferMemory;
    private final Reservation.Part vectorMemory;
    private final List<BufferSource.Contents> buffers = new ArrayList<>();
    private long bufferBytes;
    private int length;
    private boolean hasNulls;

    private List<StoredArray> dictionaryParts = List.of();
    private Vector dictionary;

    ArrayReader(ArrayType type, BufferSource loader, TimeUnits times, Reservation memory) {
        this.type = type;
        this.loader = loader;
        labels = TextParser.of(type.type().kind() == DataType.Kind.ENUM ? type.type() : DataType.NULL, ZoneOffset.UTC);
        numbers = new NumberReader(type, times);
        children = type.children().stream()
                .map(child -> new ArrayReader(child, loader, times, memory))
                .toList();
        bufferMemory = memory.newPart();
        vectorMemory = memory.newPart();
        dictionary = Vector.of(type.type());
    }

    /** Moves on to another batch's array. */
    void load(StoredArray array) {
        length = array.length();
        hasNulls = array.hasNulls();
        buffers.clear();
        bufferBytes = 0;
        for (StoredArray.Range range : array.buffers()) {
            buffers.add(loader.load(range, array.codec(), this::reserve));
        }
        if (type.layout() != Layout.DICTIONARY) {
            for (int child = 0; child < children.size(); child++) {
                children.get(child).load(array.children().get(child));
            }
        } else if (!array.children().equals(dictionaryParts)) {
            loadDictionary(array.children());
        }
    }

    void read(long from, long count, Vector out) {
        if (from < 0 || count < 0 || count > length - from) {
            throw outOfBounds();
        }
        vectorMemory.resize(count * BYTES_PER_ROW);
        int rows = (int) count;
        out.reset(rows);
        if (rows == 0) {
            return;
        }
        markNulls(from, out);
        if (type.layout() == Layout.DICTIONARY
                || !(type.type().kind() == DataType.Kind.ENUM || type.type().equals(DataType.UUID))) {
            readValues(from, out);
            return;
        }
        BytesVector stored = new BytesVector(DataType.BLOB);
        stored.reset(rows);
        stored.addNulls(out);
        readValues(from, stored);
        StoredValues.decode(stored, labels, out, 0);
    }

    private void readValues(long from, Vector out) {
        int rows = out.size();
        switch (type.layout()) {
            case NULL -> out.resetToNulls(rows);
            case BITS -> readBits(from, out.asLongs());
            case NUMBER -> numbers.read(slots(from, rows), out);
            case STRING -> readStrings(slots(from, rows + 1L), out.asBytes());
            case STRING_VIEW -> readViews(slots(from, rows), out.asBytes());
            case FIXED_STRING -> readFixedStrings(slots(from, rows), out.asBytes());
            case LIST -> readLists(slots(from, rows + 1L), out.asList());
            case FIXED_LIST -> readFixedLists(from, out.asList());
            case STRUCT -> readFields(from, out.asStruct());
            case DICTIONARY -> readCodes(from, out);
        }
        if (out instanceof ListVector) {
            StoredValues.check(out);
        }
    }

    private void reserve(long bytes) {
        bufferBytes += bytes;
        bufferMemory.resize(bufferBytes);
    }

    private void loadDictionary(List<StoredArray> parts) {
        dictionary = Vector.of(type.type());
        Vector part = Vector.of(type.type());
        for (StoredArray stored : parts) {
            children.get(0).load(stored);
            children.get(0).read(0, stored.length(), part);
            dictionary.append(part);
        }
        StoredValues.check(dictionary);
        dictionaryParts = parts;
    }

    /** Some bytes of a buffer, which must have them. */
    private ByteCursor range(int buffer, long start, long count) {
        return buffers.get(buffer).range(start, count);
    }

    private ByteCursor slots(long from, long count) {
        return range(VALUES, from * type.width(), count * type.width());
    }

    /** The bytes that have some bits of a buffer. The first is bit {@code from % 8} of them. */
    private ByteCursor bits(int buffer, long from, int count) {
        return range(buffer, from / Byte.SIZE, (from % Byte.SIZE + count + 7) / Byte.SIZE);
    }

    private static int bit(ByteCursor bits, long index) {
        return bits.data()[bits.position() + (int) (index >>> 3)] >> (int) (index & 7) & 1;
    }

    private void markNulls(long from, Vector out) {
        if (hasNulls && type.layout() != Layout.NULL) {
            ByteCursor bits = bits(VALIDITY, from, out.size());
            boolean[] nulls = out.nulls();
            for (int row = 0; row < out.size(); row++) {
                nulls[row] = bit(bits, from % Byte.SIZE + row) == 0;
            }
        }
    }

    private void readBits(long from, LongVector out) {
        ByteCursor bits = bits(VALUES, from, out.size());
        for (int row = 0; row < out.size(); row++) {
            out.values()[row] = bit(bits, from % Byte.SIZE + row);
        }
        out.setBounds(0, 1);
    }

    /** Offsets that start at 0 or above, and never fall. */
    private long[] offsets(ByteCursor in, int rows) {
        long[] offsets = numbers.integers(in, rows + 1);
        for (int row = 0; row < rows; row++) {
            if (offsets[row] < 0 || offsets[row + 1] < offsets[row]) {
                throw outOfBounds();
            }
        }
        return offsets;
    }

    private void readStrings(ByteCursor in, BytesVector out) {
        long[] offsets = offsets(in, out.size());
        ByteCursor data = range(DATA, offsets[0], offsets[out.size()] - offsets[0]);
        out.borrow(data.data());
        for (int row = 0; row < out.size(); row++) {
            out.setView(
                    row, data.position() + (int) (offsets[row] - offsets[0]), (int) (offsets[row + 1] - offsets[row]));
        }
        requireText(out, data.position(), data.position() + data.remaining());
    }

    /** A view is a length and then either the bytes, or a prefix, a buffer's number and an offset. */
    private void readViews(ByteCursor in, BytesVector out) {
        for (int row = 0; row < out.size(); row++) {
            int stated = in.readInt();
            int size = out.isNull(row) ? 0 : stated;
            ByteCursor bytes = in.slice(MAX_INLINE_BYTES);
            if (size > MAX_INLINE_BYTES) {
                bytes.take(Integer.BYTES);
                int buffer = bytes.readInt();
                if (buffer < 0 || buffer >= buffers.size() - DATA) {
                    throw outOfBounds();
                }
                bytes = range(DATA + buffer, bytes.readInt(), size);
            }
            out.set(row, bytes.data(), bytes.take(size), size);
        }
        requireText(out, 0, out.beginValue().length());
    }

    private void readFixedStrings(ByteCursor in, BytesVector out) {
        out.borrow(in.data());
        for (int row = 0; row < out.size(); row++) {
            out.setView(row, in.take(type.width()), type.width());
        }
    }

    private void requireText(BytesVector out, int start, int end) {
        if (StoredValues.isText(type.type())) {
            StoredValues.checkText(out, 0, start, end);
        }
    }

    private void readLists(ByteCursor in, ListVector out) {
        long[] offsets = offsets(in, out.size());
        children.get(0).read(offsets[0], offsets[out.size()] - offsets[0], out.elements());
        for (int row = 0; row < out.size(); row++) {
            out.setView(row, (int) (offsets[row] - offsets[0]), (int) (offsets[row + 1] - offsets[row]));
        }
    }

    private void readFixedLists(long from, ListVector out) {
        children.get(0).read(from * type.width(), (long) out.size() * type.width(), out.elements());
        for (int row = 0; row < out.size(); row++) {
            out.setView(row, row * type.width(), type.width());
        }
    }

    private void readFields(long from, StructVector out) {
        for (int field = 0; field < children.size(); field++) {
            children.get(field).read(from, out.size(), out.field(field));
        }
    }

    private void readCodes(long from, Vector out) {
        int rows = out.size();
        long[] stored = numbers.integers(slots(from, rows), rows);
        int[] codes = new int[rows];
        for (int row = 0; row < rows; row++) {
            if (!out.isNull(row) && (stored[row] < 0 || stored[row] >= dictionary.size())) {
                throw new DataException("a dictionary code is out of range");
            }
            codes[row] = out.isNull(row) ? -1 : (int) stored[row];
        }
        if (out instanceof BytesVector text && dictionary.size() > 0 && !dictionary.mayHaveNulls()) {
            int[] target = text.useDictionary(dictionary.asBytes());
            for (int row = 0; row < rows; row++) {
                target[row] = Math.max(codes[row], 0);
            }
        } else {
            out.gatherOrNull(dictionary, codes, rows);
        }
    }

    private static DataException outOfBounds() {
        return new DataException("an offset lies outside its data");
    }
}
