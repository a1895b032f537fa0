package io.firepanda.internal.exec.function.string;

import com.google.re2j.Pattern;

/** Shell patterns: {@code *}, {@code ?}, {@code [a-z]}, {@code [!a-z]} and backslash escapes. A broken one matches nothing. */
final class Glob {
    private static final String NO_CHARACTER = "[^\\s\\S]";

    private Glob() {}

    static Regex toRegex(String glob, boolean isConstant) {
        int[] letters = glob.codePoints().toArray();
        StringBuilder regex = new StringBuilder();
        for (int at = 0; at < letters.length; at++) {
            switch (letters[at]) {
                case '*' -> regex.append(".*");
                case '?' -> regex.append('.');
                case '\\' -> regex.append(++at < letters.length ? literal(letters[at]) : NO_CHARACTER);
                case '[' -> at = characterSet(letters, at + 1, regex);
                default -> regex.append(literal(letters[at]));
            }
        }
        return new Regex(Pattern.compile(regex.toString(), Pattern.DOTALL), "", isConstant);
    }

    /** Translates a set, in which a first {@code ]} stands for itself, and gives the position of its end. */
    private static int characterSet(int[] letters, int start, StringBuilder regex) {
        boolean isNegated = start < letters.length && letters[start] == '!';
        int first = isNegated ? start + 1 : start;
        StringBuilder members = new StringBuilder();
        int at = first;
        while (at < letters.length && (letters[at] != ']' || at == first)) {
            int last = at + 2 < letters.length && letters[at + 1] == '-' ? at + 2 : at;
            if (letters[at] <= letters[last]) {
                members.append(literal(letters[at])).append('-').append(literal(letters[last]));
            }
            at = last + 1;
        }
        if (at == letters.length || members.isEmpty()) {
            regex.append(isNegated && at < letters.length ? "." : NO_CHARACTER);
        } else {
            regex.append(isNegated ? "[^" : "[").append(members).append(']');
        }
        return at;
    }

    private static String literal(int letter) {
        return "\\x{" + Integer.toHexString(letter) + "}";
    }
}
