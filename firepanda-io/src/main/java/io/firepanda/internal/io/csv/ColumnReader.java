package io.firepanda.internal.io.csv;

import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.text.IsoTemporal;
import io.firepanda.internal.core.text.TextParser;
import io.firepanda.internal.core.text.TimePatternParser;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.text.LenientTemporalParser;
import io.firepanda.internal.io.text.TextFile;
import io.firepanda.types.DataType;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Converts one column's fields. Each common type has a loop for its usual spelling, and the rest take the general way. */
final class ColumnReader {
    private static final long[] POWERS_OF_TEN = LongStream.iterate(1, power -> power * 10)
            .limit(Lane.MAX_LONG_PRECISION + 1)
            .toArray();

    private final TextFile text;
    private final String name;
    private final int column;
    private final CellConversion reading;
    private final Vector out;
    private final TextParser cast;
    private final ShortNumeral shortNumeral = new ShortNumeral();
    private final LocalNumeral localNumeral = new LocalNumeral();
    private final LenientTemporalParser moment = new LenientTemporalParser();
    private final @Nullable TimePatternParser dates;
    private final @Nullable TimePatternParser timestamps;

    ColumnReader(TextFile text, String name, int column, CellConversion reading, ReadOptions options, ZoneId zone) {
        this.text = text;
        this.name = name;
        this.column = column;
        this.reading = reading;
        this.out = Vector.of(reading.type());
        this.cast = TextParser.of(reading.type(), zone);
        DataType.Kind kind = reading.type().kind();
        boolean isTimestamp = kind == DataType.Kind.TIMESTAMP || kind == DataType.Kind.TIMESTAMPTZ;
        ZoneId patternZone = kind == DataType.Kind.TIMESTAMPTZ ? zone : ZoneOffset.UTC;
        this.dates = options.datePattern != null && (isTimestamp || kind == DataType.Kind.DATE)
                ? new TimePatternParser(options.datePattern, patternZone)
                : null;
        this.timestamps = options.timestampPattern != null && isTimestamp
                ? new TimePatternParser(options.timestampPattern, patternZone)
                : null;
    }

    Vector vector() {
        return out;
    }

    void read(RowAssembler rows, int count) {
        out.reset(count);
        DataType type = reading.type();
        boolean hasPoint = reading.decimal() != ',';
        if (type.kind() == DataType.Kind.VARCHAR) {
            readText(rows, count);
        } else if (type.kind() == DataType.Kind.DOUBLE && hasPoint) {
            readDoubles(rows, count);
        } else if (type.isNumeric() && out instanceof LongVector && hasPoint) {
            readExact(rows, count);
        } else if ((type.equals(DataType.DATE) || type.equals(DataType.TIMESTAMP))
                && dates == null
                && timestamps == null) {
            readMoments(rows, count, type.equals(DataType.DATE));
        } else {
            for (int row = 0; row < count; row++) {
                readAny(rows, row);
            }
        }
        if (out instanceof LongVector longs) {
            longs.tightenBounds();
        }
    }

    private void readText(RowAssembler rows, int count) {
        BytesVector strings = out.asBytes();
        int[] fields = rows.fields();
        strings.borrow(rows.data());
        for (int row = 0, slot = 2 * column; row < count; row++, slot += rows.stride()) {
            if (fields[slot + 1] == Tokenizer.NULL) {
                strings.setView(row, 0, 0);
                strings.setNull(row);
            } else {
                strings.setView(row, fields[slot], fields[slot + 1]);
            }
        }
    }

    /** The digits and the power of ten are both exact as doubles, so their quotient is rounded correctly. */
    private void readDoubles(RowAssembler rows, int count) {
        double[] values = out.asDoubles().values();
        int[] fields = rows.fields();
        for (int row = 0, slot = 2 * column; row < count; row++, slot += rows.stride()) {
            if (fields[slot + 1] > 0 && shortNumeral.parse(rows.data(), fields[slot], fields[slot + 1])) {
                values[row] = shortNumeral.unscaled / (double) POWERS_OF_TEN[shortNumeral.scale];
            } else {
                readAny(rows, row);
            }
        }
    }

    private void readExact(RowAssembler rows, int count) {
        long[] values = out.asLongs().values();
        int[] fields = rows.fields();
        int scale = reading.type().scale();
        int digits = TypeDescriptor.of(reading.type()).range().safeDigits();
        for (int row = 0, slot = 2 * column; row < count; row++, slot += rows.stride()) {
            if (fields[slot + 1] > 0
                    && shortNumeral.parse(rows.data(), fields[slot], fields[slot + 1])
                    && shortNumeral.scale <= scale
                    && Math.abs(shortNumeral.unscaled) < POWERS_OF_TEN[digits - scale + shortNumeral.scale]) {
                values[row] = shortNumeral.unscaled * POWERS_OF_TEN[scale - shortNumeral.scale];
            } else {
                readAny(rows, row);
            }
        }
    }

    private void readMoments(RowAssembler rows, int count, boolean areDates) {
        long[] values = out.asLongs().values();
        int[] fields = rows.fields();
        for (int row = 0, slot = 2 * column; row < count; row++, slot += rows.stride()) {
            values[row] = areDates
                    ? IsoTemporal.date(rows.data(), fields[slot], fields[slot + 1])
                    : IsoTemporal.timestamp(rows.data(), fields[slot], fields[slot + 1]);
            if (values[row] == Timestamps.INVALID) {
                readAny(rows, row);
            }
        }
    }

    private void readAny(RowAssembler rows, int row) {
        String fault = read(rows, row, row);
        if (fault != null) {
            throw text.errorAt(
                    rows.offsetOf(rows.fields()[row * rows.stride() + 2 * column]),
                    fault + ". The option ignore_errors drops such rows");
        }
    }

    /** Why a row's cell cannot be read, or null if it can. */
    @Nullable
    String faultOf(RowAssembler rows, int row) {
        out.reset(1);
        return read(rows, row, 0);
    }

    /** Only text can be empty, so an empty cell of another type is NULL even in quotes. */
    private @Nullable String read(RowAssembler rows, int row, int place) {
        byte[] data = rows.data();
        int slot = row * rows.stride() + 2 * column;
        int start = rows.fields()[slot];
        int end = start + rows.fields()[slot + 1];
        boolean isBlob = reading.type().kind() == DataType.Kind.BLOB;
        while (!isBlob && start < end && data[start] == ' ') {
            start++;
        }
        while (!isBlob && start < end && data[end - 1] == ' ') {
            end--;
        }
        if (end < start || (end == start && !isBlob)) {
            out.setNull(place);
        } else if (!convert(data, start, end - start, place)) {
            return TextFile.excerpt(data, start, end) + " in the column " + Identifiers.quote(name)
                    + " is not a value of the type " + reading.type();
        }
        return null;
    }

    private boolean convert(byte[] data, int start, int length, int row) {
        if (reading.decimal() != CellConversion.AS_SQL && reading.type().isNumeric()) {
            if (localNumeral.rewrite(data, start, start + length, reading.decimal())) {
                return cast.parse(
                        localNumeral.plain().bytes(), 0, localNumeral.plain().length(), out, row);
            }
            // A cast would take a point for the decimal separator.
            return (reading.decimal() == '.'
                            || IntStream.range(start, start + length).noneMatch(at -> data[at] == '.'))
                    && cast.parse(data, start, length, out, row);
        }
        long micros = dates == null ? Timestamps.INVALID : dates.parse(data, start, length);
        micros = micros != Timestamps.INVALID || timestamps == null ? micros : timestamps.parse(data, start, length);
        if (micros != Timestamps.INVALID) {
            out.asLongs().values()[row] =
                    reading.type().kind() == DataType.Kind.DATE ? Timestamps.date(micros) : micros;
            return true;
        } else if (reading.order() == CellConversion.AS_SQL) {
            // A cast would take a 31/02/21 that its pattern has refused for a day of the year 31.
            boolean mayCast = (dates == null && timestamps == null)
                    || IsoTemporal.date(data, start, Math.min(length, IsoTemporal.DATE_LENGTH)) != Timestamps.INVALID;
            return mayCast && cast.parse(data, start, length, out, row);
        }
        boolean isValid = moment.parse(data, start, length, reading.order() == Forms.DAY_FIRST)
                != LenientTemporalParser.Kind.NONE;
        out.asLongs().values()[row] = moment.as(reading.type());
        return isValid;
    }
}
