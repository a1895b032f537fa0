package io.firepanda;

import io.firepanda.internal.pattern.DateTimePattern;
import io.firepanda.internal.pattern.RegexReplacement;
import io.firepanda.types.DataType;
import java.util.List;

/**
 * The functions of a text expression, from {@link Expr#str}. Positions count characters from 1, as in SQL, and regular
 * expressions have RE2's syntax. Wherever an {@code Object} is taken, it is an {@link Expr} or a Java value.
 */
public final class StringOps {
    private final Expr text;

    StringOps(Expr text) {
        this.text = text;
    }

    /** The number of characters. */
    public Expr length() {
        return text.call("length");
    }

    /** In lower case. */
    public Expr lower() {
        return text.call("lower");
    }

    /** In upper case. */
    public Expr upper() {
        return text.call("upper");
    }

    /** Without spaces at either end. Tabs and line breaks are not spaces. */
    public Expr trim() {
        return text.call("trim");
    }

    /** Without any of these characters at either end. */
    public Expr trim(Object characters) {
        return text.call("trim", characters);
    }

    /** Without spaces at the start. */
    public Expr trimStart() {
        return text.call("ltrim");
    }

    /** Without spaces at the end. */
    public Expr trimEnd() {
        return text.call("rtrim");
    }

    /** Without some text at the start, if it is there. */
    public Expr stripPrefix(String prefix) {
        return Exprs.when(startsWith(prefix))
                .then(text.call("substring", prefix.codePointCount(0, prefix.length()) + 1))
                .otherwise(text);
    }

    /** Without some text at the end, if it is there. */
    public Expr stripSuffix(String suffix) {
        return Exprs.when(endsWith(suffix))
                .then(left(length().minus(suffix.codePointCount(0, suffix.length()))))
                .otherwise(text);
    }

    /** From last character to first. */
    public Expr reverse() {
        return text.call("reverse");
    }

    /** An aggregate: the values that are not NULL as one text, in the frame's order, with a separator between them. */
    public Expr join(String separator) {
        return text.call("string_agg", separator);
    }

    /** Filled at the start, or cut at the end, to a length. */
    public Expr padStart(int length, String fill) {
        return text.call("lpad", length, fill);
    }

    /** Filled or cut at the end, to a length. */
    public Expr padEnd(int length, String fill) {
        return text.call("rpad", length, fill);
    }

    /** Whether it holds some text. */
    public Expr contains(Object part) {
        return text.call("contains", part);
    }

    /** Whether it starts with some text. */
    public Expr startsWith(Object prefix) {
        return text.call("starts_with", prefix);
    }

    /** Whether it ends with some text. */
    public Expr endsWith(Object suffix) {
        return text.call("ends_with", suffix);
    }

    /** Whether a regular expression is found in it. */
    public Expr containsRegex(Object regex) {
        return text.call("regexp_matches", regex);
    }

    /** Whether a regular expression matches all of it. */
    public Expr matches(Object regex) {
        return text.call("regexp_full_match", regex);
    }

    /** Where some text first occurs, or 0. */
    public Expr position(Object part) {
        return text.call("instr", part);
    }

    /** At most {@code length} characters from a position on. A negative position counts from the end. */
    public Expr substring(Object position, Object length) {
        return text.call("substring", position, length);
    }

    /** The first characters. */
    public Expr left(Object count) {
        return text.call("left", count);
    }

    /** The last characters. */
    public Expr right(Object count) {
        return text.call("right", count);
    }

    /** With every occurrence of some text replaced. */
    public Expr replace(Object target, Object replacement) {
        return text.call("replace", target, replacement);
    }

    /** With every match replaced. In the replacement, {@code \1} is the first group. For {@code $1}, see {@link #replaceAll}. */
    public Expr replaceRegex(Object regex, Object replacement) {
        return text.call("regexp_replace", regex, replacement, "g");
    }

    /**
     * With every match replaced, by a replacement in the syntax of {@link String#replaceAll}: {@code $1} and <code>${name}</code> are
     * groups, up to the ninth, and a backslash escapes the next character. Matching is RE2's, which finds no empty match directly
     * after another match.
     */
    public Expr replaceAll(String regex, String replacement) {
        return replaceRegex(regex, RegexReplacement.translate(regex, replacement));
    }

    /** A group of the first match, or all of it for group 0. Without a match it is the empty string. */
    public Expr extract(Object regex, int group) {
        return text.call("regexp_extract", regex, group);
    }

    /** The list of that group in each match. */
    public Expr extractAll(Object regex, int group) {
        return text.call("regexp_extract_all", regex, group);
    }

    /** A STRUCT of the first match's groups, in order, under these names. Without a match each is the empty string. */
    public Expr extractGroups(String regex, String... names) {
        return text.call("regexp_extract", regex, List.of(names));
    }

    /** The number of matches of a regular expression. */
    public Expr countMatches(Object regex) {
        return extractAll(regex, 0).list().length();
    }

    /** The list of the parts between a separator, which is plain text. */
    public Expr split(Object separator) {
        return text.call("string_split", separator);
    }

    /** Followed by another text; NULL if either is. */
    public Expr concat(Object other) {
        return text.call("||", other);
    }

    /** The DATE that it writes in a format such as {@code %d/%m/%Y}. Other text is an error. See also {@link #parseDate}. */
    public Expr toDate(String format) {
        return toTimestamp(format).cast(DataType.DATE);
    }

    /** As {@link #toDate}, with NULL for other text. */
    public Expr tryToDate(String format) {
        return tryToTimestamp(format).cast(DataType.DATE);
    }

    /** The timestamp that it writes in a format such as {@code %Y-%m-%d %H:%M}. Other text is an error. */
    public Expr toTimestamp(String format) {
        return text.call("strptime", format).warning(DateTimePattern.warningsForFormat(format));
    }

    /** As {@link #toTimestamp}, with NULL for other text. */
    public Expr tryToTimestamp(String format) {
        return text.call("try_strptime", format).warning(DateTimePattern.warningsForFormat(format));
    }

    /** As {@link #parseTimestamp}, for the DATE in a pattern such as {@code dd/MM/yyyy}, which may have no offset or zone. */
    public Expr parseDate(String pattern) {
        return Expr.combine(List.of(text), parts -> DateTimePattern.of(pattern).parseDate(parts.get(0), false));
    }

    /** As {@link #parseDate}, with NULL for other text. */
    public Expr tryParseDate(String pattern) {
        return Expr.combine(List.of(text), parts -> DateTimePattern.of(pattern).parseDate(parts.get(0), true));
    }

    /**
     * The timestamp that it writes in a {@link java.time.format.DateTimeFormatter} pattern such as {@code yyyy-MM-dd HH:mm}; a
     * TIMESTAMPTZ if the pattern has an offset or a zone. Other text, or a day that does not exist, is an error.
     *
     * <p>The fields are those of {@link DateTimeOps#formatPattern}, but for a year of two digits. What the pattern leaves out is as in
     * 1900-01-01 00:00, nanoseconds are rounded, and a weekday is not checked against the date.
     */
    public Expr parseTimestamp(String pattern) {
        return Expr.combine(List.of(text), parts -> DateTimePattern.of(pattern).parse(parts.get(0), false));
    }

    /** As {@link #parseTimestamp}, with NULL for other text. */
    public Expr tryParseTimestamp(String pattern) {
        return Expr.combine(List.of(text), parts -> DateTimePattern.of(pattern).parse(parts.get(0), true));
    }
}
