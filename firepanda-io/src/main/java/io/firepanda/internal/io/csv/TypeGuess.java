package io.firepanda.internal.io.csv;

import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.io.text.TextFile;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gives each column the type that changes none of its values, or leaves it text and says why. */
final class TypeGuess {
    /** Cells of text are "a few" if there are this many typed ones to each. */
    private static final int TYPED_PER_STRAY = 4;

    /** Excerpts of amounts with a unit, and of dates with a short year. */
    private static final Pattern NEARLY_TYPED = Pattern.compile(
            "'(-?\\p{Sc} ?-?\\d[\\d.,]*|-?\\d[\\d.,]*\\h?[%\\p{Sc}]|\\d\\d?/\\d\\d?/\\d\\d|\\d\\d\\.\\d\\d\\.\\d\\d)'");

    private final TextFile text;
    private final ReadOptions options;

    /** Whether 1.234 may well be a thousand in this file. */
    private final boolean doubtsPoints;

    private final List<String> warnings = new ArrayList<>();

    TypeGuess(TextFile text, Dialect dialect, List<ColumnProfile> profiles, ReadOptions options) {
        this.text = text;
        this.options = options;
        this.doubtsPoints = shows(profiles, Forms.DECIMAL_COMMA)
                || (dialect.delimiter() == ';' && !shows(profiles, Forms.DECIMAL_POINT));
    }

    private static boolean shows(List<ColumnProfile> profiles, int convention) {
        return profiles.stream()
                .anyMatch(profile -> (profile.forms & (Forms.DECIMAL_POINT | Forms.DECIMAL_COMMA)) == convention);
    }

    List<String> warnings() {
        return warnings;
    }

    CellConversion reading(int column, String name, ColumnProfile profile) {
        DataType given = options.typeOf(column, name);
        int forms = profile.forms;
        if (given != null) {
            return options.conversion(given);
        } else if (profile.isEmpty() || Forms.has(forms, Forms.MARKED_WHOLE)) {
            return CellConversion.TEXT;
        } else if ((forms & (Forms.CALENDAR | Forms.TIME)) != 0) {
            return moments(name, profile);
        } else if ((forms & Forms.NUMBERS) != 0) {
            return numbers(name, profile);
        } else if ((forms & Forms.BOOLEAN) != 0) {
            return (forms & (Forms.TRUE_LETTER | Forms.FALSE_LETTER)) == 0
                    ? new CellConversion(DataType.BOOLEAN, CellConversion.AS_SQL, CellConversion.AS_SQL)
                    : CellConversion.TEXT;
        } else if (profile.textCount == 0) {
            return doubt(name, profile.firstConflict, "is not of the kind of the cells above it", "types");
        } else if (profile.first != null
                && profile.typedCount == 0
                && NEARLY_TYPED.matcher(profile.first.excerpt()).matches()) {
            return doubt(
                    name,
                    profile.first,
                    "cannot be a number or date without a guess or a loss",
                    "types, with dateformat for a date,");
        }
        boolean hasFewStrays = profile.textCount * TYPED_PER_STRAY <= profile.typedCount
                || (profile.textCount == 1 && profile.typedCount > 1);
        boolean couldBeHeader = profile.textCount == 1
                && profile.first != null
                && profile.firstText != null
                && profile.first.offset() == profile.firstText.offset();
        String option = (couldBeHeader ? "skip, if that line is the header, or else " : "") + "nullstr or types";
        return hasFewStrays
                ? doubt(name, profile.firstText, "is not a number or date as most of its cells are", option)
                : CellConversion.TEXT;
    }

    private CellConversion moments(String name, ColumnProfile profile) {
        int forms = profile.forms;
        int order = forms & (Forms.DAY_FIRST | Forms.MONTH_FIRST);
        DataType type = Forms.has(forms, Forms.DATE)
                ? DataType.DATE
                : Forms.has(forms, Forms.TIMESTAMP)
                        ? DataType.TIMESTAMP
                        : Forms.has(forms, Forms.TIME) ? DataType.TIME : DataType.TIMESTAMPTZ;
        if (Integer.bitCount(order) != 1 && !Forms.has(forms, Forms.CERTAIN)) {
            return doubt(
                    name,
                    profile.firstDoubt,
                    "leaves open whether its dates have the day or the month first",
                    type.equals(DataType.DATE) ? "dateformat" : "timestampformat");
        }
        if (!Forms.has(forms, Forms.WHOLE_MICROS)) {
            warn(name, "is cut to microseconds, though", profile.firstUnusual, "is finer", "types");
        }
        return new CellConversion(type, CellConversion.AS_SQL, Integer.lowestOneBit(order));
    }

    private CellConversion numbers(String name, ColumnProfile profile) {
        int forms = profile.forms;
        boolean isPoint = Forms.has(forms, Forms.DECIMAL_POINT) && options.decimalSeparator != ',';
        boolean isComma = Forms.has(forms, Forms.DECIMAL_COMMA) && options.decimalSeparator != '.';
        boolean isPlain = isPoint && Forms.has(forms, Forms.PLAIN);
        if (!isPoint && !isComma) {
            return doubt(name, profile.firstDoubt, "does not have the decimal separator that was given", "types");
        } else if (isPoint && isComma && !Forms.has(forms, Forms.CERTAIN) && (!isPlain || doubtsPoints)) {
            return doubt(name, profile.firstDoubt, "may have a decimal or a thousands separator", "decimal_separator");
        }
        int decimal = isPlain ? CellConversion.AS_SQL : isPoint ? '.' : ',';
        if (Forms.has(forms, isPoint ? Forms.POINT_BIGINT : Forms.COMMA_BIGINT)) {
            // Groups of digits that never vary in length are how codes and telephone numbers look.
            boolean isCode = !Forms.has(forms, Forms.UNGROUPED)
                    && Long.bitCount(profile.lengths) == 1
                    && options.decimalSeparator < 0;
            return isCode
                    ? doubt(name, profile.firstDoubt, "may be a code rather than a number", "decimal_separator")
                    : new CellConversion(DataType.BIGINT, decimal, CellConversion.AS_SQL);
        } else if (Forms.has(forms, isPoint ? Forms.POINT_DOUBLE : Forms.COMMA_DOUBLE)) {
            if ((forms & (Forms.DIGITS_AND_E | Forms.MONTH_AND_YEAR)) != 0) {
                warn(
                        name,
                        "was read as numbers, though",
                        profile.firstUnusual,
                        Forms.has(forms, Forms.DIGITS_AND_E) ? "may be a code" : "may be a month and a year",
                        "types");
            }
            return new CellConversion(DataType.DOUBLE, decimal, CellConversion.AS_SQL);
        }
        return doubt(name, profile.firstDoubt, "is among numbers that have more digits than a DOUBLE keeps", "types");
    }

    private CellConversion doubt(String name, ColumnProfile.@Nullable Example cell, String reason, String option) {
        warn(name, "stays text, since", cell, reason, option);
        return CellConversion.TEXT;
    }

    /** Of several files that share a column, only the one with the cell warns. */
    private void warn(String name, String outcome, ColumnProfile.@Nullable Example cell, String reason, String option) {
        if (cell != null && cell.text().equals(text)) {
            warnings.add(text.file().name() + ": the column " + Identifiers.quote(name) + " " + outcome + " "
                    + cell.excerpt() + " on line " + text.linesAt(cell.offset())[0] + " " + reason + ". The option "
                    + option + " settles it");
        }
    }
}
