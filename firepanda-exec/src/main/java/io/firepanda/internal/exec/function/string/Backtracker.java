package io.firepanda.internal.exec.function.string;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.exec.function.string.RegexStep.Kind;
import java.util.Arrays;
import java.util.List;

/**
 * Matches a program on UTF-8 in place, by trying its choices in order. That is many times faster than RE2/J on ordinary
 * patterns and exponential on some, so it gives up once a text has used work out of proportion to its length.
 */
final class Backtracker {
    enum Outcome {
        FOUND,
        NOT_FOUND,
        GAVE_UP
    }

    /** A unit is a step or a byte scanned. This many take about as long as RE2/J takes for a character. */
    private static final int WORK_PER_BYTE = 32;

    private static final int WORK_PER_TEXT = 512;

    /** A choice to come back to is three numbers: the step that left it, and two that depend on the step's kind. */
    private static final int CHOICE = 3;

    private static final int MAX_STACK = CHOICE << 14;
    private static final int FAILED = -1;

    private final RegexStep[] steps;
    private final boolean[][] firstBytes;
    /** The first step that is not a SAVE. Every attempt begins with it. */
    private final RegexStep opening;

    private final int[] bounds;
    private final Checkpoint checkpoint = new Checkpoint();
    private int[] stack = new int[CHOICE << 4];
    private int top;
    private byte[] data = new byte[0];
    private int start;
    private int end;
    private long allowance;
    private long work;

    Backtracker(List<RegexStep> program, int groups) {
        steps = program.toArray(RegexStep[]::new);
        firstBytes = FirstBytes.of(program);
        opening = program.stream()
                .filter(step -> step.kind() != Kind.SAVE)
                .findFirst()
                .orElseThrow();
        bounds = new int[2 * (groups + 1)];
    }

    /** Sets the text. All searches in it share one allowance of work. */
    void reset(byte[] text, int textStart, int textEnd) {
        data = text;
        start = textStart;
        end = textEnd;
        allowance = WORK_PER_TEXT + (long) WORK_PER_BYTE * (textEnd - textStart);
    }

    /** Where a group of the last match starts, or -1 if it took no part. */
    int start(int group) {
        return bounds[2 * group];
    }

    int end(int group) {
        return bounds[2 * group + 1];
    }

    Outcome matchWhole() {
        return attempt(start, true);
    }

    Outcome find(int from) {
        if (opening.kind() == Kind.TEXT_START) {
            return attempt(from, false);
        }
        for (int at = candidate(from); at != FAILED; at = candidate(at + 1)) {
            Outcome outcome = attempt(at, false);
            if (outcome != Outcome.NOT_FOUND) {
                return outcome;
            }
            if (opening.kind() == Kind.LAZY_RUN || opening.second() == RegexStep.UNBOUNDED) {
                // An attempt from later in the run could only end the run where this one has tried to.
                at = requireNonNull(opening.set()).skip(data, at, end);
            }
            if (at == end) {
                break;
            }
        }
        return Outcome.NOT_FOUND;
    }

    private int candidate(int from) {
        Needle prefix = opening.text();
        if (prefix != null) {
            return prefix.find(data, from, end);
        }
        boolean[] possible = firstBytes[0];
        int at = from;
        while (at < end && !possible[data[at] & 0xFF]) {
            at++;
        }
        return at;
    }

    private Outcome attempt(int from, boolean mustReachEnd) {
        for (int bound = 2; bound < bounds.length; bound += 2) {
            bounds[bound] = -1;
            bounds[bound + 1] = -1;
        }
        top = 0;
        int index = 0;
        int at = from;
        while (true) {
            RegexStep step = steps[index];
            int next = index + 1;
            work++;
            switch (step.kind()) {
                case TEXT -> at = takeText(requireNonNull(step.text()), at);
                case ONE -> at = requireNonNull(step.set()).step(data, at, end);
                case RUN -> at = takeRun(step, index, at);
                case LAZY_RUN -> at = takeLazyRun(index, at);
                case FORK -> next = fork(step, index, at);
                case JUMP -> {
                    next = index + step.first();
                    if (!settle()) {
                        return Outcome.GAVE_UP;
                    }
                }
                case SAVE -> save(step.first(), index, at);
                case MATCH -> {
                    if (!mustReachEnd || at == end) {
                        bounds[0] = from;
                        bounds[1] = at;
                        return settle() ? Outcome.FOUND : Outcome.GAVE_UP;
                    }
                    at = FAILED;
                }
                default -> at = holds(step.kind(), at) ? at : FAILED;
            }
            while (at == FAILED) {
                if (!settle()) {
                    return Outcome.GAVE_UP;
                } else if (top == 0) {
                    return Outcome.NOT_FOUND;
                }
                top -= CHOICE;
                index = stack[top];
                at = resume(index, stack[top + 1], stack[top + 2]);
                next = index + (steps[index].kind() == Kind.FORK ? steps[index].second() : 1);
            }
            index = next;
        }
    }

    /** Takes up a choice that was put aside, and gives the position to go on from. */
    private int resume(int index, int first, int second) {
        return switch (steps[index].kind()) {
            case FORK -> first;
            case RUN -> endRun(index, first, second);
            case LAZY_RUN ->
                takeLazyRun(index, requireNonNull(steps[index].set()).step(data, first, end));
            default -> {
                bounds[first] = second;
                yield FAILED;
            }
        };
    }

    private int takeText(Needle text, int at) {
        work += text.length();
        return text.length() <= end - at && text.isAt(data, at) ? at + text.length() : FAILED;
    }

    private int takeRun(RegexStep step, int index, int from) {
        CharacterSet set = requireNonNull(step.set());
        int shortest = from;
        for (int count = 0; count < step.first(); count++) {
            shortest = set.step(data, shortest, end);
            if (shortest < 0) {
                work += count;
                return FAILED;
            }
        }
        int longest = shortest;
        if (step.second() == RegexStep.UNBOUNDED) {
            longest = set.skip(data, shortest, end);
        } else {
            for (int count = step.first(); count < step.second(); count++) {
                int next = set.step(data, longest, end);
                if (next < 0) {
                    break;
                }
                longest = next;
            }
        }
        work += longest - from;
        return longest == shortest ? longest : endRun(index, shortest, longest);
    }

    /** Gives the last position in a range from which the step after a run may succeed, and puts the others aside. */
    private int endRun(int index, int shortest, int longest) {
        int at = longest;
        while (at >= shortest && !mayGoOn(index + 1, at)) {
            at--;
        }
        if (at > shortest) {
            putAside(index, shortest, at - 1);
        }
        return at < shortest ? FAILED : at;
    }

    private int takeLazyRun(int index, int from) {
        CharacterSet set = requireNonNull(steps[index].set());
        int at = from;
        while (at != FAILED && !mayGoOn(index + 1, at)) {
            at = set.step(data, at, end);
            work++;
        }
        if (at != FAILED) {
            putAside(index, at, 0);
        }
        return at;
    }

    private int fork(RegexStep step, int index, int at) {
        if (!mayGoOn(index + step.first(), at)) {
            return index + step.second();
        }
        if (mayGoOn(index + step.second(), at)) {
            putAside(index, at, 0);
        }
        return index + step.first();
    }

    private boolean mayGoOn(int index, int at) {
        return at == end || firstBytes[index][data[at] & 0xFF];
    }

    private void save(int bound, int index, int at) {
        // With no choice to come back to, nothing will need the old value.
        if (top > 0) {
            putAside(index, bound, bounds[bound]);
        }
        bounds[bound] = at;
    }

    private void putAside(int index, int first, int second) {
        if (top == stack.length) {
            if (top >= MAX_STACK) {
                allowance = -1;
                return;
            }
            stack = Arrays.copyOf(stack, 2 * top);
        }
        stack[top] = index;
        stack[top + 1] = first;
        stack[top + 2] = second;
        top += CHOICE;
    }

    private boolean holds(Kind assertion, int at) {
        return switch (assertion) {
            case TEXT_START -> at == start;
            case TEXT_END -> at == end;
            case LINE_START -> at == start || data[at - 1] == '\n';
            case LINE_END -> at == end || data[at] == '\n';
            default -> (isWordByte(at - 1) != isWordByte(at)) == (assertion == Kind.WORD_BOUNDARY);
        };
    }

    private boolean isWordByte(int at) {
        return at >= start && at < end && data[at] > 0 && (data[at] == '_' || Character.isLetterOrDigit(data[at]));
    }

    /** Accounts for the work done, and tells whether more is allowed. Every way back in the program passes here. */
    private boolean settle() {
        checkpoint.spend(work);
        allowance -= work;
        work = 0;
        return allowance >= 0;
    }
}
