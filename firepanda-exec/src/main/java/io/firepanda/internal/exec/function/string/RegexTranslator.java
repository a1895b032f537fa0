package io.firepanda.internal.exec.function.string;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import io.firepanda.internal.exec.function.string.RegexStep.Kind;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns a pattern that RE2/J has accepted into a {@link Backtracker}'s program, or declines it.
 *
 * <p>RE2 gives the match that backtracking would find first, unless a loop can go round without taking a character, as
 * in {@code (a*)*}. Those are declined, and so are large patterns and rare syntax: flags after the start, quotations,
 * octal escapes, and a brace that is no count.
 */
final class RegexTranslator {
    /** Each step has a table of 256 bytes, and a chain of steps is followed by recursion. */
    private static final int MAX_STEPS = 400;

    private static final int MAX_DEPTH = 32;
    private static final int MAX_PATTERN_LENGTH = 4096;
    private static final Pattern FLAGS = Pattern.compile("\\(\\?([ims]+)\\)");
    private static final Pattern COUNT = Pattern.compile("\\{(0|[1-9]\\d{0,3})(,(0|[1-9]\\d{0,3})?)?}");

    private final String pattern;
    private final Map<String, CharacterSet> sets = new HashMap<>();
    private int flags;
    private int at;
    private int groups;
    private boolean isDeclined;

    private record Part(List<RegexStep> steps, boolean mayBeEmpty) {
        static Part of(RegexStep step) {
            return new Part(List.of(step), step.kind() != Kind.TEXT && step.kind() != Kind.ONE);
        }
    }

    private RegexTranslator(Pattern accepted) {
        pattern = accepted.pattern();
        flags = accepted.flags();
    }

    static @Nullable List<RegexStep> translate(Pattern accepted) {
        if (accepted.pattern().length() > MAX_PATTERN_LENGTH) {
            return null;
        }
        RegexTranslator translator = new RegexTranslator(accepted);
        translator.leadingFlags();
        List<RegexStep> steps = new ArrayList<>(translator.alternatives(0).steps());
        steps.add(RegexStep.of(Kind.MATCH));
        return translator.isDeclined ? null : steps;
    }

    private void leadingFlags() {
        Matcher letters = FLAGS.matcher(pattern);
        if (letters.lookingAt()) {
            flags |= (letters.group(1).contains("i") ? Pattern.CASE_INSENSITIVE : 0)
                    | (letters.group(1).contains("m") ? Pattern.MULTILINE : 0)
                    | (letters.group(1).contains("s") ? Pattern.DOTALL : 0);
            at = letters.end();
        }
    }

    private Part alternatives(int depth) {
        List<Part> choices = new ArrayList<>();
        int size = 0;
        do {
            Part choice = sequence(depth);
            choices.add(choice);
            size += choice.steps().size() + 2;
        } while (fits(size) && take("|"));
        List<RegexStep> steps = new ArrayList<>();
        for (Part choice : choices.subList(0, choices.size() - 1)) {
            steps.add(RegexStep.fork(1, choice.steps().size() + 2));
            steps.addAll(choice.steps());
            steps.add(RegexStep.of(Kind.JUMP, size - 2 - steps.size()));
        }
        steps.addAll(choices.get(choices.size() - 1).steps());
        return new Part(steps, choices.stream().anyMatch(Part::mayBeEmpty));
    }

    private Part sequence(int depth) {
        List<RegexStep> steps = new ArrayList<>();
        boolean mayBeEmpty = true;
        while (fits(steps.size()) && at < pattern.length() && !isAt("|)", at)) {
            Part part = plainText();
            if (part == null) {
                part = repeated(take("(") ? group(depth + 1) : single());
            }
            steps.addAll(part.steps());
            mayBeEmpty &= part.mayBeEmpty();
        }
        return new Part(steps, mayBeEmpty);
    }

    /** Takes the characters that stand for themselves, up to one that is repeated. */
    private @Nullable Part plainText() {
        StringBuilder text = new StringBuilder();
        while (at < pattern.length() && (flags & Pattern.CASE_INSENSITIVE) == 0) {
            int next = RegexTokens.after(pattern, at);
            int letter = literal(pattern.substring(at, next));
            if (letter < 0 || isAt("*+?{", next)) {
                break;
            }
            text.appendCodePoint(letter);
            at = next;
        }
        return text.isEmpty()
                ? null
                : Part.of(RegexStep.taking(new Needle(text.toString().getBytes(StandardCharsets.UTF_8))));
    }

    /** The character that a token stands for, or -1 if it takes RE2/J to say. */
    private static int literal(String token) {
        if (token.startsWith("\\x{")) {
            int letter = Integer.parseInt(token, "\\x{".length(), token.length() - 1, 16);
            return Character.getType(letter) == Character.SURROGATE ? -1 : letter;
        } else if (token.startsWith("\\")) {
            char escaped = token.charAt(1);
            return escaped < CharacterSet.ASCII && !Character.isLetterOrDigit(escaped) ? escaped : -1;
        }
        return "[.^$()|*+?{".indexOf(token.charAt(0)) < 0 ? token.codePointAt(0) : -1;
    }

    private Part group(int depth) {
        boolean captures = !take("?:");
        if (captures && (take("?P<") || take("?<"))) {
            at = pattern.indexOf('>', at) + 1;
        }
        if (depth > MAX_DEPTH) {
            return decline();
        }
        int group = captures ? ++groups : 0;
        Part body = alternatives(depth);
        take(")");
        if (!captures) {
            return body;
        }
        List<RegexStep> steps = new ArrayList<>(body.steps());
        steps.add(0, RegexStep.of(Kind.SAVE, 2 * group));
        steps.add(RegexStep.of(Kind.SAVE, 2 * group + 1));
        return new Part(steps, body.mayBeEmpty());
    }

    /** Takes an assertion, or a part that matches one character. */
    private Part single() {
        int start = at;
        at = RegexTokens.after(pattern, at);
        String token = pattern.substring(start, at);
        boolean byLine = (flags & Pattern.MULTILINE) != 0;
        return switch (token) {
            case "^" -> Part.of(RegexStep.of(byLine ? Kind.LINE_START : Kind.TEXT_START));
            case "$" -> Part.of(RegexStep.of(byLine ? Kind.LINE_END : Kind.TEXT_END));
            case "\\A" -> Part.of(RegexStep.of(Kind.TEXT_START));
            case "\\z" -> Part.of(RegexStep.of(Kind.TEXT_END));
            case "\\b" -> Part.of(RegexStep.of(Kind.WORD_BOUNDARY));
            case "\\B" -> Part.of(RegexStep.of(Kind.NO_WORD_BOUNDARY));
            default ->
                isOneCharacter(token)
                        ? Part.of(RegexStep.of(
                                Kind.ONE, sets.computeIfAbsent(token, key -> new CharacterSet(key, flags))))
                        : decline();
        };
    }

    private static boolean isOneCharacter(String token) {
        return switch (token.charAt(0)) {
            case '*', '+', '?', '{' -> false;
            case '\\' -> literal(token) >= 0 || "dDsSwWpPxafnrtv".indexOf(token.charAt(1)) >= 0;
            // In [+-[:digit:]] the bracket ends a range, and the set ends sooner than its token.
            case '[' -> !token.contains("-[:");
            default -> true;
        };
    }

    private Part repeated(Part body) {
        if (take("*")) {
            return repeat(body, 0, RegexStep.UNBOUNDED);
        } else if (take("+")) {
            return repeat(body, 1, RegexStep.UNBOUNDED);
        } else if (take("?")) {
            return repeat(body, 0, 1);
        } else if (!isAt("{", at)) {
            return body;
        }
        Matcher count = COUNT.matcher(pattern.substring(at));
        if (!count.lookingAt()) {
            return decline();
        }
        at += count.end();
        int min = Integer.parseInt(count.group(1));
        int max = count.group(3) != null ? Integer.parseInt(count.group(3)) : RegexStep.UNBOUNDED;
        return repeat(body, min, count.group(2) == null ? min : max);
    }

    private Part repeat(Part body, int min, int max) {
        boolean isGreedy = !take("?");
        int size = body.steps().size();
        CharacterSet set = size == 1 && body.steps().get(0).kind() == Kind.ONE
                ? body.steps().get(0).set()
                : null;
        if (set != null && isGreedy) {
            return new Part(List.of(RegexStep.run(set, min, max)), min == 0);
        }
        boolean isLoop = max == RegexStep.UNBOUNDED;
        if ((isLoop && body.mayBeEmpty()) || !fits((size + 1) * (isLoop ? min + 1 : max))) {
            return decline();
        }
        List<RegexStep> steps = new ArrayList<>();
        for (int copy = 0; copy < min; copy++) {
            steps.addAll(body.steps());
        }
        if (set != null && isLoop) {
            steps.add(RegexStep.of(Kind.LAZY_RUN, set));
            return new Part(steps, min == 0);
        }
        for (int left = isLoop ? 1 : max - min; left > 0; left--) {
            int exit = left * (size + 1) + (isLoop ? 1 : 0);
            steps.add(isGreedy ? RegexStep.fork(1, exit) : RegexStep.fork(exit, 1));
            steps.addAll(body.steps());
        }
        if (isLoop) {
            steps.add(RegexStep.of(Kind.JUMP, -size - 1));
        }
        return new Part(steps, min == 0 || body.mayBeEmpty());
    }

    private boolean isAt(String anyOf, int position) {
        return position < pattern.length() && anyOf.indexOf(pattern.charAt(position)) >= 0;
    }

    private boolean take(String text) {
        boolean found = pattern.startsWith(text, at);
        at += found ? text.length() : 0;
        return found;
    }

    private boolean fits(int steps) {
        isDeclined |= steps > MAX_STEPS;
        return !isDeclined;
    }

    private Part decline() {
        isDeclined = true;
        return new Part(List.of(), true);
    }
}
