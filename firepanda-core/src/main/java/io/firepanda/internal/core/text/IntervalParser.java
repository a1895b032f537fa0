package io.firepanda.internal.core.text;

import static io.firepanda.internal.core.time.Timestamps.MICROS_PER_DAY;

import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.time.DatePart;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.vector.Vector;
import java.math.BigInteger;

/** Reads intervals such as {@code 1 year 2.5 days ago}, {@code 3 days 04:05:06} and a bare number of seconds. */
final class IntervalParser implements TextParser {
    private final TextCursor text = new TextCursor();
    private int months;
    private int days;
    private long micros;

    @Override
    public boolean parse(byte[] data, int start, int length, Vector out, int row) {
        text.reset(data, start, length).trim().take('@');
        months = 0;
        days = 0;
        micros = 0;
        try {
            boolean isValid = terms();
            out.asInt128().setInterval(row, months, days, micros);
            return isValid;
        } catch (ArithmeticException overflow) {
            return false;
        }
    }

    private boolean terms() {
        boolean isFirst = true;
        do {
            if (text.skipSpaces().restIs("ago")) {
                months = Math.negateExact(months);
                days = Math.negateExact(days);
                micros = Math.negateExact(micros);
                return !isFirst;
            }
            int sign = text.take('-') ? -1 : 1;
            int start = text.position();
            String digits = text.takeWhile(TextCursor::isDigit);
            if (text.peek() == ':') {
                // A clock time ends the interval, whatever follows it.
                text.moveTo(start);
                long clock = TemporalParser.clock(text, "");
                micros = Math.addExact(micros, sign * clock);
                return clock != Timestamps.INVALID;
            }
            if (digits.isEmpty() || digits.length() > Decimals.MAX_LONG_DIGITS + 1 || !term(sign, digits, isFirst)) {
                return false;
            }
            isFirst = false;
        } while (!text.atEnd());
        return true;
    }

    private boolean term(int sign, String digits, boolean isFirst) {
        long count = sign * new BigInteger(digits).longValueExact();
        double fraction = text.take('.') ? sign * Double.parseDouble("0." + text.takeWhile(TextCursor::isDigit)) : 0;
        DatePart unit = isFirst && text.atEnd()
                ? DatePart.SECOND
                : DatePart.find(text.skipSpaces().takeWhile(letter -> letter < 128 && Character.isLetter(letter)));
        if (unit == null || (unit.months() == 0 && unit.micros() == 0)) {
            return false;
        }
        add(unit, count, fraction);
        return true;
    }

    /** The fraction of a unit spills into the next smaller part of the interval, but that of years no further than months. */
    private void add(DatePart unit, long count, double fraction) {
        if (unit.months() > 0) {
            double extra = fraction * unit.months();
            months = Math.toIntExact(Math.addExact(Math.multiplyExact(count, unit.months()), months + (long) extra));
            if (unit == DatePart.MONTH || unit == DatePart.QUARTER) {
                double extraDays = extra % 1 * Timestamps.DAYS_PER_MONTH;
                days = Math.addExact(
                        days, (int) (unit == DatePart.MONTH ? extraDays : Decimals.roundHalfAway(extraDays)));
            }
        } else if (unit.micros() >= MICROS_PER_DAY) {
            long length = unit.micros() / MICROS_PER_DAY;
            double extra = fraction * length;
            days = Math.toIntExact(Math.addExact(Math.multiplyExact(count, length), days + (long) extra));
            micros = Math.addExact(micros, (long) Decimals.roundHalfAway(extra % 1 * MICROS_PER_DAY));
        } else {
            long extra = unit == DatePart.MICROSECOND ? 0 : (long) Decimals.roundHalfAway(fraction * unit.micros());
            micros = Math.addExact(micros, Math.addExact(Math.multiplyExact(count, unit.micros()), extra));
        }
    }
}
