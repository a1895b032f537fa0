package io.firepanda.internal.exec.function.string;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.text.Utf8;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * For each step of a program, the bytes that the rest of a text can start with if the step is to lead to a match. No
 * table has a byte from inside a character, so a scan for one of its bytes stops only between characters.
 */
final class FirstBytes {
    private final List<RegexStep> steps;
    private final boolean[][] tables;

    private FirstBytes(List<RegexStep> steps) {
        this.steps = steps;
        tables = new boolean[steps.size()][];
    }

    static boolean[][] of(List<RegexStep> steps) {
        FirstBytes bytes = new FirstBytes(steps);
        for (int index = steps.size() - 1; index >= 0; index--) {
            bytes.at(index);
        }
        return bytes.tables;
    }

    /** The recursion ends because every loop takes a character. */
    private boolean[] at(int index) {
        if (tables[index] == null) {
            RegexStep step = steps.get(index);
            tables[index] = switch (step.kind()) {
                case TEXT ->
                    table(value -> (byte) value == requireNonNull(step.text()).firstByte());
                case ONE -> table(requireNonNull(step.set())::mayStartWith);
                case RUN, LAZY_RUN -> {
                    boolean[] members = table(requireNonNull(step.set())::mayStartWith);
                    yield step.first() > 0 ? members : union(members, at(index + 1));
                }
                case FORK -> union(at(index + step.first()), at(index + step.second()));
                case JUMP -> at(index + step.first());
                case SAVE, TEXT_START, LINE_START, WORD_BOUNDARY, NO_WORD_BOUNDARY -> at(index + 1);
                case TEXT_END -> table(value -> false);
                case LINE_END -> table(value -> value == '\n');
                case MATCH -> table(value -> true);
            };
        }
        return tables[index];
    }

    private static boolean[] union(boolean[] left, boolean[] right) {
        return table(value -> left[value] || right[value]);
    }

    private static boolean[] table(IntPredicate has) {
        boolean[] table = new boolean[CharacterSet.BYTES];
        for (int value = 0; value < table.length; value++) {
            table[value] = !Utf8.isContinuation((byte) value) && has.test(value);
        }
        return table;
    }
}
