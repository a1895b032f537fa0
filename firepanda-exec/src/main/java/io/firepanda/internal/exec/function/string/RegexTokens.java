package io.firepanda.internal.exec.function.string;

/** Finds where the parts of a pattern end, without judging them: that is left to RE2/J. */
final class RegexTokens {
    private RegexTokens() {}

    /** Steps over one character, escape, quotation or set. */
    static int after(String pattern, int at) {
        return Math.min(claimedEnd(pattern, at), pattern.length());
    }

    private static int claimedEnd(String pattern, int at) {
        if (pattern.startsWith("\\Q", at)) {
            return past(pattern, "\\E", at);
        } else if (pattern.startsWith("\\p", at) || pattern.startsWith("\\P", at)) {
            return pattern.startsWith("{", at + 2) ? past(pattern, "}", at) : at + "\\pL".length();
        } else if (pattern.startsWith("\\x", at)) {
            return pattern.startsWith("{", at + 2) ? past(pattern, "}", at) : at + "\\xFF".length();
        } else if (pattern.charAt(at) != '[') {
            return at + (pattern.charAt(at) == '\\' ? 2 : Character.charCount(pattern.codePointAt(at)));
        }
        int first = pattern.startsWith("[^", at) ? at + 2 : at + 1;
        int end = first;
        while (end < pattern.length() && (end == first || pattern.charAt(end) != ']')) {
            boolean isNamed = pattern.startsWith("[:", end) && pattern.indexOf(":]", end + 2) >= 0;
            end = isNamed ? past(pattern, ":]", end + 2) : end + (pattern.charAt(end) == '\\' ? 2 : 1);
        }
        return end + 1;
    }

    private static int past(String pattern, String end, int from) {
        int found = pattern.indexOf(end, from);
        return found < 0 ? pattern.length() : found + end.length();
    }
}
