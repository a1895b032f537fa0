package io.firepanda.internal.excel;

import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.io.text.ExactNumbers;
import io.firepanda.types.Interval;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.jspecify.annotations.Nullable;

/** Gives the cells of one workbook their kinds and values. A formula is its stored result, and is never calculated. */
final class CellDecoder {
    /** fastexcel does not say whether a formula gave an error or a text, so errors are told by their names. */
    private static final Set<String> ERRORS = Set.of(
            "#NULL!",
            "#DIV/0!",
            "#VALUE!",
            "#REF!",
            "#NAME?",
            "#NUM!",
            "#N/A",
            "#GETTING_DATA",
            "#SPILL!",
            "#CALC!",
            "#FIELD!",
            "#BLOCKED!",
            "#CONNECT!",
            "#BUSY!",
            "#UNKNOWN!",
            "#ERROR!");

    private final boolean is1904;
    private final Map<Integer, CellKind> kindsByFormat = new HashMap<>();

    CellDecoder(boolean is1904) {
        this.is1904 = is1904;
    }

    /** True also if the result is the empty text, which fastexcel reports in the same way. */
    static boolean lacksResult(@Nullable Cell cell) {
        return cell != null && cell.getFormula() != null && cell.getValue() == null;
    }

    /** Null for a cell without a value. */
    @Nullable
    CellValue decode(@Nullable Cell cell) {
        if (cell == null || cell.getValue() == null) {
            return null;
        } else if (cell.getValue() instanceof BigDecimal number) {
            return number(cell, number);
        } else if (cell.getValue() instanceof Boolean truth) {
            return new CellValue(CellKind.BOOLEAN, truth ? 1L : 0L, cell.getRawValue());
        }
        String text = cell.getValue().toString();
        boolean isError = cell.getType() == CellType.ERROR || (cell.getFormula() != null && ERRORS.contains(text));
        return CellValue.ofText(isError ? CellKind.ERROR : CellKind.TEXT, CellText.unescape(text));
    }

    private CellValue number(Cell cell, BigDecimal number) {
        String stored = cell.getRawValue();
        CellKind shown = shownAs(cell);
        CellValue temporal = shown == CellKind.NUMBER ? null : temporal(shown, SerialDates.toDuration(number), stored);
        if (temporal != null) {
            return temporal;
        }
        double value = number.doubleValue();
        // Excel stores only doubles, but other programs write all the digits of a long identifier.
        boolean losesDigits = number.scale() == 0
                && number.precision() > ExactNumbers.SAFE_DIGITS
                && !ExactNumbers.fitsDouble(stored.getBytes(StandardCharsets.US_ASCII), 0, stored.length());
        return losesDigits || Double.isInfinite(value)
                ? CellValue.ofText(CellKind.TEXT, stored)
                : new CellValue(CellKind.NUMBER, value, stored);
    }

    private CellKind shownAs(Cell cell) {
        Integer format = cell.getDataFormatId();
        if (format == null) {
            return CellKind.NUMBER;
        }
        String code = cell.getDataFormatString();
        return kindsByFormat.computeIfAbsent(
                format, id -> code == null ? CellKind.ofBuiltInFormat(id) : CellKind.ofFormat(code));
    }

    /** A date or a time of day that the format hides makes a timestamp. Null if the number is no date or time. */
    private @Nullable CellValue temporal(CellKind shown, long duration, String stored) {
        if (duration == Timestamps.INVALID) {
            return null;
        } else if (shown == CellKind.DURATION) {
            return new CellValue(shown, new Interval(0, 0, duration), stored);
        } else if (shown == CellKind.TIME && duration >= 0 && duration <= Timestamps.MICROS_PER_DAY) {
            return new CellValue(shown, duration, stored);
        }
        long timestamp = SerialDates.toTimestamp(duration, is1904);
        if (timestamp == Timestamps.INVALID) {
            return null;
        }
        return shown == CellKind.DATE && Timestamps.time(timestamp) == 0
                ? new CellValue(shown, Timestamps.date(timestamp), stored)
                : new CellValue(CellKind.TIMESTAMP, timestamp, stored);
    }
}
