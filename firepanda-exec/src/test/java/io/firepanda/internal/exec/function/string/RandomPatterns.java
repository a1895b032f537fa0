package io.firepanda.internal.exec.function.string;

import java.util.Random;

/** Draws regular expressions and texts from one small alphabet, so that they often match. */
final class RandomPatterns {
    private static final String[] LETTERS = {
        "a", "a", "a", "b", "b", "c", "A", "k", "K", "\u212A", "1", "_", " ", "-", ".", "]", "\n", "\r", "\013", "é",
        "É", "\u04E9", "語", "😀"
    };
    private static final String[] SINGLES =
            ("a a a b b c A k 1 é 語 😀 - ] } . . . ^ $ \\A \\z \\b \\B \\d \\D \\s \\S \\w \\W"
                            + " \\n \\v \\. \\- \\_ \\x61 \\xe9 \\x{1F600} \\pL \\PL \\p{Lu} \\p{Han} [ab] [^a] [a-c] [^\\n] []a] [^]] [é語]"
                            + " [^é] [\\d\\s] [^\\W_] [[:alpha:]] [[:^lower:]-] [\\351] [^\\s\\S] [\\x{80}-\\x{4FF}]")
                    .split(" ");
    private static final String[] REPEATS = "* * + + ? ? {2} {0} {1} {0,2} {1,3} {2,} {0,}".split(" ");
    private static final String[] FLAGS = {"", "", "", "", "", "(?i)", "(?s)", "(?m)", "(?ms)"};
    private static final String[] SCRAPS =
            "a b 1 0 , - + * ? | ( ) ( ) [ ] [ ] { } ^ $ . : \\ \\Q \\E (?i) (?U) (?: (?P<n> (?<m> [:alpha:] {1} \\x p é"
                    .split(" ");

    private static final String[] SET_SCRAPS = "a + - - [ ] ] ^ : [: :] [:alpha:] \\ \\d \\pL".split(" ");

    private final Random random;

    RandomPatterns(Random random) {
        this.random = random;
    }

    /** Mostly well formed. One in four is scraps of syntax in any order, for the corners of the grammar. */
    String pattern() {
        return switch (random.nextInt(8)) {
            case 0 -> several(SCRAPS, 9);
            case 1 -> "[" + several(SET_SCRAPS, 7);
            default -> pick(FLAGS) + alternatives(0);
        };
    }

    String text() {
        return switch (random.nextInt(6)) {
            case 0 -> several(new String[] {"a", "a", "b"}, 40);
            case 1 -> several(SCRAPS, 6);
            default -> several(LETTERS, 12);
        };
    }

    private String alternatives(int depth) {
        StringBuilder pattern = new StringBuilder();
        for (int parts = random.nextInt(depth == 0 ? 6 : 4); parts > 0; parts--) {
            boolean isGroup = depth < 3 && random.nextInt(4) == 0;
            pattern.append(
                    isGroup ? (random.nextBoolean() ? "(" : "(?:") + alternatives(depth + 1) + ")" : pick(SINGLES));
            if (random.nextInt(5) < 2) {
                pattern.append(pick(REPEATS)).append(random.nextInt(4) == 0 ? "?" : "");
            }
        }
        return pattern + (random.nextInt(4) == 0 ? "|" + alternatives(depth) : "");
    }

    private String several(String[] choices, int limit) {
        StringBuilder text = new StringBuilder();
        for (int count = random.nextInt(limit); count > 0; count--) {
            text.append(pick(choices));
        }
        return text.toString();
    }

    private String pick(String[] choices) {
        return choices[random.nextInt(choices.length)];
    }
}
