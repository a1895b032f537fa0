package io.firepanda.internal.pattern;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.firepanda.errors.BindingException;
import io.firepanda.errors.UnsupportedFeatureException;

/** Translates a replacement of {@link String#replaceAll}, such as {@code $2-$1}, into one of {@code regexp_replace}. */
public final class RegexReplacement {
    /** A reference of {@code regexp_replace} is a backslash and one digit. */
    private static final int MAX_GROUP = 9;

    private final Pattern regex;
    private final String source;
    private int position;

    private RegexReplacement(Pattern regex, String source) {
        this.regex = regex;
        this.source = source;
    }

    public static String translate(String regex, String replacement) {
        // Only the groups matter here. RE2/J expands counted repetitions, whose size the kernel checks when the query
        // runs.
        String unrepeated = regex.replaceAll("(?<!\\\\x)\\{\\d+(,\\d*)?}", "{1}");
        try {
            return new RegexReplacement(Pattern.compile(unrepeated), replacement).translate();
        } catch (PatternSyntaxException e) {
            throw new BindingException(
                    "The regular expression '" + regex + "' is not valid in RE2: " + e.getMessage(), e);
        }
    }

    private String translate() {
        StringBuilder result = new StringBuilder();
        while (position < source.length()) {
            char next = take();
            if (next == '$') {
                result.append('\\').append(group());
            } else {
                char literal = next == '\\' ? take() : next;
                result.append(literal == '\\' ? "\\\\" : String.valueOf(literal));
            }
        }
        return result.toString();
    }

    private int group() {
        int group = source.startsWith("{", position) ? namedGroup() : numberedGroup();
        if (group > MAX_GROUP) {
            throw new UnsupportedFeatureException("A reference to group " + group
                    + " in a replacement is not supported: the last is group " + MAX_GROUP);
        }
        return group;
    }

    private int namedGroup() {
        int end = source.indexOf('}', position);
        if (end < 0) {
            throw invalid("has a ${ without a }");
        }
        String name = source.substring(position + 1, end);
        position = end + 1;
        Integer group = regex.namedGroups().get(name);
        if (group == null) {
            throw invalid("refers to a group named " + name + ", which the regular expression lacks");
        }
        return group;
    }

    /** As in Java, a further digit is part of the number only if there is such a group. */
    private int numberedGroup() {
        if (!isAtDigit()) {
            throw invalid("has a $ without a group. Write \\$ for a dollar sign");
        }
        int group = take() - '0';
        while (isAtDigit() && group * 10 + source.charAt(position) - '0' <= regex.groupCount()) {
            group = group * 10 + take() - '0';
        }
        if (group > regex.groupCount()) {
            throw invalid("refers to group " + group + ", which the regular expression lacks");
        }
        return group;
    }

    private boolean isAtDigit() {
        return position < source.length() && source.charAt(position) >= '0' && source.charAt(position) <= '9';
    }

    private char take() {
        if (position == source.length()) {
            throw invalid("ends in a backslash");
        }
        return source.charAt(position++);
    }

    private BindingException invalid(String problem) {
        return new BindingException("The replacement '" + source + "' " + problem);
    }
}
