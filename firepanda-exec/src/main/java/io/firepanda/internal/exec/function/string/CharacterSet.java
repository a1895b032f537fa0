package io.firepanda.internal.exec.function.string;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.text.Utf8;

/**
 * The characters that one part of a pattern matches, such as {@code [^a-z]}, {@code \pL} or a letter in any case. It
 * asks RE2/J about each and keeps the answers, so that classes and case folding are defined in one place.
 */
final class CharacterSet {
    static final int ASCII = 0x80;
    static final int BYTES = 0x100;

    private static final int CACHE_SIZE = 1024;
    /** About the nanoseconds of a question to RE2/J. */
    private static final int WORK_PER_QUESTION = 100;

    /** The escapes that can name characters beyond ASCII. */
    private static final Pattern NUMBER_OR_PROPERTY = Pattern.compile("\\\\[pPx0-7]");

    private final Matcher authority;
    private final Checkpoint checkpoint = new Checkpoint();

    /** The bytes that only members have. */
    private final boolean[] memberBytes = new boolean[BYTES];

    /** Recent answers beyond ASCII: a member's code point, or another's negated. Empty if they are all the same. */
    private final int[] answers;

    CharacterSet(String source, int flags) {
        authority = Pattern.compile(source, flags).matcher("");
        // Folding reaches beyond ASCII too: the Kelvin sign is a k.
        boolean namesOnlyAscii = (flags & Pattern.CASE_INSENSITIVE) == 0
                && source.chars().allMatch(letter -> letter < ASCII)
                && !NUMBER_OR_PROPERTY.matcher(source).find();
        answers = new int[namesOnlyAscii ? 0 : CACHE_SIZE];
        boolean hasAllOthers = namesOnlyAscii && ask(ASCII);
        for (int value = 0; value < BYTES; value++) {
            memberBytes[value] = value < ASCII ? ask(value) : hasAllOthers;
        }
    }

    boolean mayStartWith(int value) {
        return memberBytes[value] || (value >= ASCII && answers.length > 0);
    }

    /** The position after the character at {@code at}, or -1 if there is none or it is not a member. */
    int step(byte[] data, int at, int end) {
        return at < end && (memberBytes[data[at] & 0xFF] || hasBeyondAscii(data, at)) ? at + Utf8.width(data[at]) : -1;
    }

    /** The position of the first character that is not a member, or {@code end}. */
    int skip(byte[] data, int start, int end) {
        int at = start;
        while (true) {
            while (at < end && memberBytes[data[at] & 0xFF]) {
                at++;
            }
            if (at == end || !hasBeyondAscii(data, at)) {
                return at;
            }
            at += Utf8.width(data[at]);
        }
    }

    private boolean hasBeyondAscii(byte[] data, int at) {
        if (data[at] >= 0 || answers.length == 0) {
            return false;
        }
        int letter = Utf8.codePointAt(data, at);
        int slot = letter % CACHE_SIZE;
        if (Math.abs(answers[slot]) != letter) {
            answers[slot] = ask(letter) ? letter : -letter;
        }
        return answers[slot] > 0;
    }

    private boolean ask(int letter) {
        checkpoint.spend(WORK_PER_QUESTION);
        return authority.reset(Character.toString(letter)).matches();
    }
}
