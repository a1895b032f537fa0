package io.firepanda.internal.sql.parse;

import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.lex.Token;
import io.firepanda.types.DataType;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reduces {@code INTERVAL amount unit} to a cast or a call. */
final class Intervals {
    private static final Set<String> UNITS = Tokens.words("""
            millennia centuries decades years quarters months weeks days hours minutes seconds milliseconds microseconds""");

    private Intervals() {}

    /** Takes a unit if one comes next, and gives its plural. */
    static @Nullable String unit(Tokens tokens) {
        String word = tokens.peek().key();
        String plural = switch (word) {
            case "millennium" -> "millennia";
            case "century" -> "centuries";
            default -> UNITS.contains(word) ? word : word + "s";
        };
        if (!UNITS.contains(plural)) {
            return null;
        }
        Token unit = tokens.next();
        if (tokens.at("to")) {
            throw tokens.unsupported("An INTERVAL of a range of units", unit);
        }
        return plural;
    }

    static Unbound of(Unbound amount, String unit) {
        // A small whole literal becomes a cast of text, which is folded, and so equals the dataframe API's literal.
        if (amount instanceof Unbound.Literal literal
                && (literal.value().type().isInteger() || literal.value().type().equals(DataType.VARCHAR))
                && String.valueOf(literal.value().payload()).matches("-?\\d{1,5}")) {
            return new Unbound.Cast(Unbound.text(literal.value().payload() + " " + unit), DataType.INTERVAL, false);
        }
        Unbound real = new Unbound.Cast(amount, DataType.DOUBLE, false);
        Unbound whole = Unbound.call("trunc", real);
        return Unbound.call(
                "to_" + unit,
                switch (unit) {
                    case "seconds", "milliseconds" -> real;
                    case "hours", "minutes", "microseconds" -> new Unbound.Cast(whole, DataType.BIGINT, false);
                    default -> new Unbound.Cast(whole, DataType.INTEGER, false);
                });
    }
}
