package io.firepanda.internal.exec.function.string;

import io.firepanda.errors.LimitExceededException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Bounds the program of a pattern before it is compiled. A counted repetition is written out, so a few nested ones would
 * take all the heap, and RE2/J has no limit of its own.
 */
final class RegexSize {
    private static final long MAX_INSTRUCTIONS = 1 << 18;
    private static final Pattern COUNT = Pattern.compile("\\{(?:\\d{1,4},)?(\\d{1,4}),?}");

    /** What a count skips over, to repeat the part before it. */
    private static final Pattern TRANSPARENT = Pattern.compile("\\(\\?[a-zA-Z-]*+\\)|\\\\Q\\\\E|[*+?]");

    private RegexSize() {}

    static void check(String pattern) {
        Deque<Long> enclosing = new ArrayDeque<>();
        Matcher count = COUNT.matcher(pattern);
        Matcher transparent = TRANSPARENT.matcher(pattern);
        long total = 0;
        long last = 0;
        for (int at = 0, next; at < pattern.length(); at = next) {
            char letter = pattern.charAt(at);
            next = RegexTokens.after(pattern, at);
            if (transparent.region(at, pattern.length()).lookingAt()) {
                next = transparent.end();
            } else if (letter == '(') {
                enclosing.push(total++);
            } else if (letter == ')' && !enclosing.isEmpty()) {
                last = total - enclosing.pop();
            } else if (letter == '{' && count.region(at, pattern.length()).lookingAt()) {
                long repeated = last * Math.max(1, Long.parseLong(count.group(1)));
                total += repeated - last;
                last = repeated;
                next = count.end();
            } else {
                total += pattern.startsWith("\\Q", at) ? next - at : 1;
                last = 1;
            }
            if (total > MAX_INSTRUCTIONS) {
                throw new LimitExceededException("A regular expression cannot have more than " + MAX_INSTRUCTIONS
                        + " parts when its repetitions are written out");
            }
        }
    }
}
