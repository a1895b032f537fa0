package io.firepanda.internal.exec.function.string;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.exec.kernel.Compiled;
import io.firepanda.internal.exec.kernel.KernelCall;
import java.util.function.Consumer;

/** An RE2 pattern with DuckDB's option letters. Matching takes time linear in the text. */
record Regex(Pattern pattern, String options, Checkpoint checkpoint) {
    /** A match takes up to a step for each character and instruction. A whole batch of matches this short is soon over. */
    private static final int UNWATCHED_STEPS = 1 << 13;
    /** The pattern in a call's second argument. {@code extraOptions} are the letters that only this function takes. */
    static Compiled<Regex> in(KernelCall call, int optionsPosition, String extraOptions) {
        return new Compiled<>(
                call,
                row -> compile(row.getString(1), row.getString(optionsPosition, ""), extraOptions),
                1,
                optionsPosition);
    }

    private static Regex compile(String text, String options, String extraOptions) {
        int flags = 0;
        for (char option : options.toCharArray()) {
            flags = switch (option) {
                case 'c' -> flags & ~Pattern.CASE_INSENSITIVE;
                case 'i' -> flags | Pattern.CASE_INSENSITIVE;
                case 'm', 'n', 'p' -> flags & ~Pattern.DOTALL;
                case 's' -> flags | Pattern.DOTALL;
                default -> {
                    if ((extraOptions + "l \t\n").indexOf(option) < 0) {
                        throw new DataException("This function has no regular expression option '" + option + "'");
                    }
                    yield flags;
                }
            };
        }
        try {
            String pattern = options.contains("l") ? Pattern.quote(text) : text;
            RegexSize.check(pattern);
            return new Regex(Pattern.compile(pattern, flags), options, new Checkpoint());
        } catch (PatternSyntaxException e) {
            throw new DataException("Invalid regular expression '" + text + "': " + e.getDescription(), e);
        }
    }

    Matcher matcher(CharSequence text) {
        int steps = pattern.programSize();
        return pattern.matcher(
                (long) steps * text.length() <= UNWATCHED_STEPS ? text : new Watched(text, steps, checkpoint));
    }

    /** Visits the matches that do not overlap. After an empty one the search moves on by a whole character. */
    void forEachMatch(String text, Consumer<Matcher> visitor) {
        Matcher matcher = matcher(text);
        int at = 0;
        while (at <= text.length() && matcher.find(at)) {
            visitor.accept(matcher);
            at = matcher.end();
            if (at == matcher.start()) {
                at += at < text.length() ? Character.charCount(text.codePointAt(at)) : 1;
            }
        }
    }

    void requireGroup(long group) {
        if (group > pattern.groupCount()) {
            throw new DataException("The pattern '" + pattern + "' has no group " + group);
        }
    }

    /** Text that counts the work of reading it, since a matcher has no other way to stop. */
    private record Watched(CharSequence text, int stepsPerCharacter, Checkpoint checkpoint) implements CharSequence {
        @Override
        public char charAt(int index) {
            checkpoint.spend(stepsPerCharacter);
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text.toString();
        }
    }
}
