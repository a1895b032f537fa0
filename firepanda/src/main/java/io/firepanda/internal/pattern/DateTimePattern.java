package io.firepanda.internal.pattern;

import com.google.re2j.Pattern;
import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A pattern of {@link java.time.format.DateTimeFormatter}, as calls of {@code strftime} and {@code strptime}. */
public final class DateTimePattern {
    private static final String OFFSET = "%z";
    private static final String ZONE = "%Z";

    /**
     * A field, or one character of literal text.
     *
     * @param letters the field as Java writes it; empty for text
     * @param directive the same for strftime
     * @param regex what Java reads for it, which is less than strptime does
     */
    private record Token(String letters, String directive, String regex) {}

    private final String source;
    private final List<Token> tokens = new ArrayList<>();

    private DateTimePattern(String source) {
        this.source = source;
    }

    public static DateTimePattern of(String source) {
        DateTimePattern pattern = new DateTimePattern(source);
        int position = 0;
        while (position < source.length()) {
            position = pattern.readToken(position);
        }
        if (pattern.tokens.isEmpty()) {
            throw new BindingException("A date pattern cannot be empty");
        }
        return pattern;
    }

    /** A strftime format without a directive is valid, and almost surely a Java pattern given to the wrong method. */
    public static List<String> warningsForFormat(String format) {
        return format.contains("%")
                ? List.of()
                : List.of("The date format '" + format + "' has no % directive, so all of it is literal text. For a"
                        + " DateTimeFormatter pattern use dt().formatPattern, or str().parseDate, tryParseDate,"
                        + " parseTimestamp or tryParseTimestamp.");
    }

    /** One call of strftime, or where there is an offset, which strftime writes in only one way, several joined. */
    public Unbound format(Unbound time) {
        List<Unbound> parts = new ArrayList<>();
        StringBuilder format = new StringBuilder();
        for (Token token : tokens) {
            if (!token.directive().equals(OFFSET)) {
                format.append(token.directive());
                continue;
            }
            if (!format.isEmpty()) {
                parts.add(strftime(time, format.toString()));
                format.setLength(0);
            }
            parts.add(offset(time, token.letters()));
        }
        if (!format.isEmpty()) {
            parts.add(strftime(time, format.toString()));
        }
        Unbound joined = parts.stream()
                .reduce((left, right) -> Unbound.call("||", left, right))
                .orElseThrow();
        return has(OFFSET)
                ? new Unbound.Case(List.of(
                        Unbound.call("isfinite", time), joined, new Unbound.Cast(time, DataType.VARCHAR, false)))
                : joined;
    }

    public Unbound parseDate(Unbound text, boolean orNull) {
        if (has(OFFSET) || has(ZONE)) {
            throw unsupported("Reading a DATE with an offset or a zone", "Use parseTimestamp.");
        }
        return new Unbound.Cast(parse(text, orNull), DataType.DATE, false);
    }

    /** strptime, for text that has Java's field widths: by itself it would read {@code 26} for {@code yyyy} as the year 26. */
    public Unbound parse(Unbound text, boolean orNull) {
        if (has("%y")) {
            throw unsupported("Reading a year of two digits, yy,", "The directive %y of toDate reads 1969 to 2068.");
        } else if ((has("%I") || has("%-I")) && !has("%p")) {
            throw new BindingException(
                    "The date pattern '" + source + "' has h, an hour from 1 to 12, without a for AM or PM");
        }
        Unbound fits = Unbound.call("regexp_full_match", text, Unbound.text(join(Token::regex)));
        Unbound parsed = Unbound.call(orNull ? "try_strptime" : "strptime", text, Unbound.text(join(Token::directive)));
        Unbound message = Unbound.call(
                "concat", Unbound.text("Cannot read '"), text, Unbound.text("' in the date pattern " + source));
        Unbound rejected = orNull ? new Unbound.Literal(Value.nullOf(DataType.NULL)) : Unbound.call("error", message);
        return new Unbound.Case(List.of(new Unbound.Not(fits), rejected, parsed));
    }

    /** Adds what starts at a position, and gives the position after it. */
    private int readToken(int start) {
        int first = source.codePointAt(start);
        if (first == '\'') {
            return readQuoted(start + 1);
        } else if ("[]{}#".indexOf(first) >= 0) {
            throw unsupported("The symbol " + (char) first, "Put literal text in single quotes.");
        } else if (first > 'z' || !Character.isLetter(first)) {
            return readLiteral(start);
        }
        int end = start;
        while (end < source.length() && source.charAt(end) == first) {
            end++;
        }
        tokens.add(field(source.substring(start, end)));
        return end;
    }

    /** Reads from after an opening quote. Two quotes stand for one, inside quoted text or outside. */
    private int readQuoted(int start) {
        int end = start;
        while (!source.startsWith("'", end) || source.startsWith("''", end)) {
            if (end == source.length()) {
                throw new BindingException("The date pattern '" + source + "' has a quote that is not closed");
            }
            end = readLiteral(source.startsWith("''", end) ? end + 1 : end);
        }
        return end == start ? readLiteral(end) : end + 1;
    }

    private int readLiteral(int position) {
        String text = Character.toString(source.codePointAt(position));
        tokens.add(new Token("", text.replace("%", "%%"), Pattern.quote(text)));
        return position + text.length();
    }

    private Token field(String letters) {
        return switch (letters) {
            case "yyyy", "uuuu" -> digits(letters, "%Y");
            case "yy", "uu" -> digits(letters, "%y");
            case "M", "MM" -> number(letters, 'm');
            case "MMM" -> new Token(letters, "%b", "[A-Z][a-z]{2}");
            case "MMMM" -> new Token(letters, "%B", "[A-Z][a-z]+");
            case "d", "dd" -> number(letters, 'd');
            case "D", "DDD" -> number(letters, 'j');
            case "E", "EE", "EEE" -> new Token(letters, "%a", "[A-Z][a-z]{2}");
            case "EEEE" -> new Token(letters, "%A", "[A-Z][a-z]+");
            case "H", "HH" -> number(letters, 'H');
            case "h", "hh" -> number(letters, 'I');
            case "a" -> new Token(letters, "%p", "[AP]M");
            case "m", "mm" -> number(letters, 'M');
            case "s", "ss" -> number(letters, 'S');
            case "SSS" -> digits(letters, "%g");
            case "SSSSSS" -> digits(letters, "%f");
            case "SSSSSSSSS" -> digits(letters, "%n");
            case "X" -> new Token(letters, OFFSET, "(?:Z|[+-]\\d{2}(?:\\d{2})?)");
            case "XX" -> new Token(letters, OFFSET, "(?:Z|[+-]\\d{4})");
            case "XXX" -> new Token(letters, OFFSET, "(?:Z|[+-]\\d{2}:\\d{2})");
            case "x" -> new Token(letters, OFFSET, "[+-]\\d{2}(?:\\d{2})?");
            case "xx", "Z", "ZZ", "ZZZ" -> new Token(letters, OFFSET, "[+-]\\d{4}");
            case "xxx" -> new Token(letters, OFFSET, "[+-]\\d{2}:\\d{2}");
            case "VV" -> new Token(letters, ZONE, "[\\w/+-]+");
            default -> throw unsupported("The field " + letters, "DateTimeOps.formatPattern lists those that are.");
        };
    }

    private static Token digits(String letters, String directive) {
        return new Token(letters, directive, "\\d{" + letters.length() + "}");
    }

    /** One letter is a number without padding. */
    private static Token number(String letters, char directive) {
        return letters.length() == 1 ? new Token(letters, "%-" + directive, "\\d+") : digits(letters, "%" + directive);
    }

    /** strftime writes {@code +01} or {@code +05:30}, from which each of Java's forms is made. */
    private static Unbound offset(Unbound time, String letters) {
        boolean isShort = letters.equalsIgnoreCase("x");
        Unbound length = new Unbound.Literal(Value.integer("+00:00".length()));
        Unbound text = Unbound.call("rpad", strftime(time, OFFSET), length, Unbound.text(":00"));
        if (letters.startsWith("X")) {
            text = replace(text, "+00:00", "Z");
        }
        if (isShort) {
            text = replace(text, ":00", "");
        }
        return letters.equalsIgnoreCase("xxx") ? text : replace(text, ":", "");
    }

    private static Unbound replace(Unbound text, String target, String replacement) {
        return Unbound.call("replace", text, Unbound.text(target), Unbound.text(replacement));
    }

    private static Unbound strftime(Unbound time, String format) {
        return Unbound.call("strftime", time, Unbound.text(format));
    }

    private boolean has(String directive) {
        return tokens.stream().anyMatch(token -> token.directive().equals(directive));
    }

    private String join(Function<Token, String> part) {
        return tokens.stream().map(part).collect(Collectors.joining());
    }

    private UnsupportedFeatureException unsupported(String what, String advice) {
        return new UnsupportedFeatureException(
                what + " is not supported, in the date pattern '" + source + "'. " + advice);
    }
}
