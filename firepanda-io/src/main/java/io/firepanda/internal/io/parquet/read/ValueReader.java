package io.firepanda.internal.io.parquet.read;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.text.TextParser;
import io.firepanda.internal.core.time.TimeScales;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.binary.ByteCursor;
import io.firepanda.internal.io.binary.StoredValues;
import io.firepanda.internal.io.binary.TimeUnits;
import io.firepanda.internal.io.parquet.encoding.BytesDecoder;
import io.firepanda.internal.io.parquet.encoding.Decoders;
import io.firepanda.internal.io.parquet.encoding.NumberDecoder;
import io.firepanda.internal.io.parquet.schema.Column.Leaf;
import io.firepanda.internal.io.parquet.schema.Column.Meaning;
import io.firepanda.types.DataType;
import java.time.ZoneOffset;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Decodes a leaf's stored values into vectors of its type. */
final class ValueReader {
    private final Leaf leaf;
    private final TimeUnits times;
    private final TextParser labels;
    private final BytesVector rawBytes = new BytesVector(DataType.BLOB);
    private final LongVector rawBits = new LongVector(DataType.BIGINT);
    private @Nullable NumberDecoder numbers;
    private @Nullable BytesDecoder bytes;

    /** The callback runs the first time that nanoseconds are lost. */
    ValueReader(Leaf leaf, Runnable onLostDigits) {
        this.leaf = leaf;
        this.labels =
                TextParser.of(leaf.type().kind() == DataType.Kind.ENUM ? leaf.type() : DataType.NULL, ZoneOffset.UTC);
        this.times = new TimeUnits(onLostDigits);
    }

    void start(Encoding encoding, ByteCursor in) {
        if (leaf.isStoredAsBytes()) {
            start(Decoders.ofBytes(leaf.physical(), leaf.length(), encoding, in));
        } else {
            numbers = Decoders.ofNumbers(leaf.physical(), encoding, in);
        }
    }

    void start(NumberDecoder decoder) {
        numbers = decoder;
    }

    void start(BytesDecoder decoder) {
        bytes = decoder;
    }

    /** Adds the next values. The vector is not fit for use before {@link StoredValues#check}. */
    void append(Vector out, int count) {
        int offset = out.size();
        out.resize(offset + count);
        if (leaf.type().equals(DataType.NULL)) {
            throw new DataException("a column of NULLs has a value");
        } else if (!leaf.isStoredAsBytes()) {
            readNumbers(requireNonNull(numbers), out, offset, count);
        } else if (out instanceof BytesVector text && leaf.meaning() != Meaning.UUID) {
            readStrings(requireNonNull(bytes), text, offset, count);
        } else {
            rawBytes.reset(count);
            requireNonNull(bytes).read(rawBytes, 0, count);
            convertBytes(out, offset);
        }
    }

    private void readNumbers(NumberDecoder decoder, Vector out, int offset, int count) {
        if (out instanceof LongVector longs) {
            OutOfLine.run(() -> decoder.read(longs.values(), offset, count));
            adjust(longs.values(), offset, offset + count);
            return;
        }
        rawBits.reset(count);
        long[] bits = rawBits.values();
        decoder.read(bits, 0, count);
        if (leaf.type().equals(DataType.INTERVAL)) {
            adjust(bits, 0, count);
            for (int index = 0; index < count; index++) {
                if (bits[index] == Timestamps.INVALID || Math.abs(bits[index]) == Timestamps.INFINITY) {
                    throw StoredValues.outOfRange(DataType.INTERVAL);
                }
                out.asInt128().setInterval(offset + index, 0, 0, bits[index]);
            }
            return;
        } else if (out instanceof Int128Vector wide) {
            for (int index = 0; index < count; index++) {
                wide.set(offset + index, leaf.meaning() == Meaning.UNSIGNED ? 0 : bits[index] >> 63, bits[index]);
            }
            return;
        }
        double[] doubles = out.asDoubles().values();
        if (leaf.physical() == Type.FLOAT) {
            for (int index = 0; index < count; index++) {
                doubles[offset + index] = Float.intBitsToFloat((int) bits[index]);
            }
        } else {
            for (int index = 0; index < count; index++) {
                doubles[offset + index] = Double.longBitsToDouble(bits[index]);
            }
        }
    }

    private void adjust(long[] values, int from, int to) {
        switch (leaf.meaning()) {
            case UNSIGNED -> {
                for (int row = from; row < to; row++) {
                    values[row] = Integer.toUnsignedLong((int) values[row]);
                }
            }
            case MILLIS -> TimeUnits.scaleUp(values, from, to, Timestamps.MICROS_PER_MILLI);
            case SECONDS -> TimeUnits.scaleUp(values, from, to, Timestamps.MICROS_PER_SECOND);
            case NANOS -> times.fromNanos(values, from, to, false);
            case NANOS_OR_INFINITY -> times.fromNanos(values, from, to, true);
            case AS_STORED, UUID -> {}
            case SECONDS_AS_MILLIS -> {
                for (int row = from; row < to; row++) {
                    values[row] = TimeScales.convert(values[row], TimeUnit.MILLISECONDS, TimeUnit.SECONDS);
                }
            }
        }
    }

    private void readStrings(BytesDecoder decoder, BytesVector out, int offset, int count) {
        int start = out.beginValue().length();
        decoder.read(out, offset, count);
        if (StoredValues.isText(leaf.type())) {
            StoredValues.checkText(out, offset, start, out.beginValue().length());
        }
    }

    private void convertBytes(Vector out, int offset) {
        switch (TypeDescriptor.of(leaf.type()).family()) {
            case DECIMAL -> ByteValues.decimals(rawBytes, out, offset);
            case TEMPORAL -> times.fromInt96(rawBytes, out.asLongs().values(), offset);
            case INTERVAL -> ByteValues.intervals(rawBytes, out.asInt128(), offset);
            case FLOATING_POINT ->
                ByteValues.halfFloats(rawBytes, out.asDoubles().values(), offset);
            case UUID, ENUM -> StoredValues.decode(rawBytes, labels, out, offset);
            case STRING -> ByteValues.uuids(rawBytes, out.asBytes(), offset);
            default -> throw new IllegalStateException(leaf.type() + " is not stored as bytes");
        }
    }
}
