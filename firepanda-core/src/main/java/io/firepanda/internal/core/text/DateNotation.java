package io.firepanda.internal.core.text;

import java.util.BitSet;

/**
 * Which fields of a {@link TimePattern} give the day when text is read. As in DuckDB, this depends on their order: a
 * month or a day in digits overrides the other notations, and two of those others are a conflict.
 */
enum DateNotation {
    /** No field so far says anything of the day, except perhaps a month's name. */
    NONE,
    YEAR,
    MONTH_AND_DAY,
    DAY_OF_YEAR,
    WEEK_FROM_SUNDAY,
    WEEK_FROM_MONDAY,
    ISO_WEEK,
    /** The pattern gives the day in two ways, and so matches no text. */
    CONFLICT;

    static DateNotation of(TimePattern pattern) {
        DateNotation notation = NONE;
        BitSet seen = new BitSet();
        for (TimePattern.Piece piece : pattern.pieces()) {
            notation = notation.after(piece.field(), seen.get(piece.field()));
            seen.set(piece.field());
            if (notation == CONFLICT) {
                break;
            }
        }
        return notation;
    }

    private DateNotation after(char field, boolean isRepeated) {
        return switch (field) {
            case 'm', 'd' -> MONTH_AND_DAY;
            case 'y', 'Y' -> this == NONE || this == ISO_WEEK ? YEAR : this;
            case 'j' -> withinYear(DAY_OF_YEAR);
            case 'U' -> withinYear(WEEK_FROM_SUNDAY);
            case 'W' -> withinYear(WEEK_FROM_MONDAY);
            case 'G' -> this == YEAR ? this : iso(isRepeated);
            case 'V' -> iso(isRepeated);
            case 'u' -> isRepeated ? CONFLICT : this;
            default -> this;
        };
    }

    private DateNotation withinYear(DateNotation next) {
        return this == MONTH_AND_DAY ? this : this == NONE || this == YEAR ? next : CONFLICT;
    }

    private DateNotation iso(boolean isRepeated) {
        return this == MONTH_AND_DAY ? this : this == NONE || (this == ISO_WEEK && !isRepeated) ? ISO_WEEK : CONFLICT;
    }
}
