package io.firepanda.internal.exec.function.string;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.text.Utf8;
import java.nio.charset.StandardCharsets;

/** Runs RE2/J, which takes any pattern in linear time, on one text. Positions are those of the text's bytes. */
final class Re2Search {
    /** A match takes up to a step for each character and instruction. A whole batch of matches this short is soon over. */
    private static final int UNWATCHED_STEPS = 1 << 13;

    private final Checkpoint checkpoint;
    private final byte[] data;
    private final String text;
    private final boolean isAscii;
    private final Matcher matcher;

    /** One place, counted in both ways. Each conversion walks from the last, so that many matches make one pass. */
    private int bytePosition;

    private int charPosition;

    Re2Search(Pattern pattern, Checkpoint checkpoint, byte[] data, int start, int end) {
        this.checkpoint = checkpoint;
        this.data = data;
        text = new String(data, start, end - start, StandardCharsets.UTF_8);
        isAscii = text.length() == end - start;
        bytePosition = start;
        int steps = pattern.programSize();
        matcher = pattern.matcher(
                (long) steps * text.length() <= UNWATCHED_STEPS ? text : new Watched(text, steps, checkpoint));
    }

    /**
     * The pattern to search with. RE2/J reports the last groups as empty, and not as unused, when a count of zero removes
     * them, as in <code>b(c){0}</code>. An empty group at the end matches the same texts, and keeps them from being last.
     */
    static Pattern prepare(Pattern pattern) {
        if (pattern.groupCount() == 0 || !pattern.pattern().contains("{0")) {
            return pattern;
        }
        Pattern extended = Pattern.compile(pattern.pattern() + "()", pattern.flags());
        boolean endsInQuotation = extended.groupCount() == pattern.groupCount();
        return endsInQuotation ? Pattern.compile(pattern.pattern() + "\\E()", pattern.flags()) : extended;
    }

    boolean matchesWhole() {
        return matcher.matches();
    }

    boolean find(int from) {
        return matcher.find(toChars(from));
    }

    /** Where a group of the last match starts, or -1 if it took no part. */
    int start(int group) {
        return toBytes(matcher.start(group));
    }

    int end(int group) {
        return toBytes(matcher.end(group));
    }

    private int toChars(int position) {
        if (isAscii) {
            charPosition += position - bytePosition;
            bytePosition = position;
        }
        while (bytePosition > position) {
            stepBack();
        }
        while (bytePosition < position) {
            stepForward();
        }
        return charPosition;
    }

    private int toBytes(int position) {
        if (position < 0) {
            return -1;
        } else if (isAscii) {
            return bytePosition + position - charPosition;
        }
        checkpoint.spend(Math.abs(position - charPosition));
        while (charPosition > position) {
            stepBack();
        }
        while (charPosition < position) {
            stepForward();
        }
        return bytePosition;
    }

    private void stepForward() {
        charPosition += Character.charCount(text.codePointAt(charPosition));
        bytePosition += Utf8.width(data[bytePosition]);
    }

    private void stepBack() {
        charPosition -= Character.charCount(text.codePointBefore(charPosition));
        bytePosition = Utf8.backward(data, 0, bytePosition, 1);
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
