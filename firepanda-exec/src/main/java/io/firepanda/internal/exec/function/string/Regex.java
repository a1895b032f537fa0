package io.firepanda.internal.exec.function.string;

import static java.util.Objects.requireNonNull;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.text.Utf8;
import io.firepanda.internal.exec.function.string.Backtracker.Outcome;
import io.firepanda.internal.exec.kernel.Compiled;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An RE2 pattern with DuckDB's option letters, and its search in one text at a time. Positions are those of bytes.
 *
 * <p>The {@link Backtracker} goes first, and RE2/J takes the patterns and texts that it leaves. Both give the same
 * matches, and a search takes time linear in the text.
 */
final class Regex implements Compiled.Large {
    /** An instruction is an object in each of up to three programs. */
    private static final int BYTES_PER_INSTRUCTION = 1 << 8;
    /** Translating takes as long as RE2/J takes for dozens of rows, so a pattern that may change has to last this long. */
    private static final int TEXTS_BEFORE_TRANSLATING = 64;

    /** The backtracker is dropped once it has given up on this many texts, if they are most of those seen. */
    private static final int TOLERATED_DEFEATS = 64;

    private final Pattern pattern;
    private final Pattern generalPattern;
    private final String options;
    private final int groupCount;
    private final int textsBeforeTranslating;
    private final Checkpoint checkpoint = new Checkpoint();
    private @Nullable Backtracker backtracker;
    private long texts;
    private long defeats;

    /** The search in the current text, once RE2/J has taken it over. */
    private @Nullable Re2Search general;

    private byte[] data = new byte[0];
    private int start;
    private int end;

    Regex(Pattern pattern, String options, boolean isConstant) {
        this.pattern = pattern;
        generalPattern = Re2Search.prepare(pattern);
        this.options = options;
        groupCount = pattern.groupCount();
        textsBeforeTranslating = isConstant ? 0 : TEXTS_BEFORE_TRANSLATING;
    }

    /** The pattern in a call's second argument. {@code extraOptions} are the letters that only this function takes. */
    static Compiled<Regex> in(KernelCall call, int optionsPosition, String extraOptions) {
        boolean isConstant = call.constant(1) != null
                && (optionsPosition >= call.types().size() || call.constant(optionsPosition) != null);
        return new Compiled<>(
                call,
                row -> compile(row.getString(1), row.getString(optionsPosition, ""), extraOptions, isConstant),
                1,
                optionsPosition);
    }

    private static Regex compile(String text, String options, String extraOptions, boolean isConstant) {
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
            return new Regex(Pattern.compile(pattern, flags), options, isConstant);
        } catch (PatternSyntaxException e) {
            throw new DataException("Invalid regular expression '" + text + "': " + e.getDescription(), e);
        }
    }

    @Override
    public long retainedBytes() {
        return (long) BYTES_PER_INSTRUCTION * pattern.programSize();
    }

    boolean hasOption(char letter) {
        return options.indexOf(letter) >= 0;
    }

    void requireGroup(long group) {
        if (group > groupCount) {
            throw new DataException("The pattern '" + pattern + "' has no group " + group);
        }
    }

    /** Makes a row's first argument the text. */
    Regex on(Row row) {
        return on(row.data(0), row.start(0), row.end(0));
    }

    Regex on(byte[] text, int textStart, int textEnd) {
        if (texts++ == textsBeforeTranslating) {
            List<RegexStep> program = RegexTranslator.translate(pattern);
            backtracker = program == null ? null : new Backtracker(program, groupCount);
        }
        data = text;
        start = textStart;
        end = textEnd;
        general = null;
        if (backtracker != null) {
            backtracker.reset(text, textStart, textEnd);
        }
        return this;
    }

    boolean matchesWhole() {
        Outcome outcome = general == null && backtracker != null ? backtracker.matchWhole() : Outcome.GAVE_UP;
        return outcome == Outcome.GAVE_UP ? general().matchesWhole() : outcome == Outcome.FOUND;
    }

    /** Looks for the first match. */
    boolean find() {
        return find(start);
    }

    /** Looks for the match after the last. After an empty one the search moves on by a whole character. */
    boolean findNext() {
        int at = end(0);
        return at > start(0) ? find(at) : at < end && find(at + Utf8.width(data[at]));
    }

    /** Looks for the first match at or after a position. Assertions still see the text before it. */
    boolean find(int from) {
        Outcome outcome = general == null && backtracker != null ? backtracker.find(from) : Outcome.GAVE_UP;
        return outcome == Outcome.GAVE_UP ? general().find(from) : outcome == Outcome.FOUND;
    }

    /** Where a group of the last match starts, or -1 if it took no part or the pattern has no such group. */
    int start(int group) {
        if (group > groupCount) {
            return -1;
        }
        return general != null
                ? general.start(group)
                : requireNonNull(backtracker).start(group);
    }

    int end(int group) {
        if (group > groupCount) {
            return -1;
        }
        return general != null
                ? general.end(group)
                : requireNonNull(backtracker).end(group);
    }

    private Re2Search general() {
        if (general == null) {
            if (backtracker != null && ++defeats >= TOLERATED_DEFEATS && 2 * defeats > texts) {
                backtracker = null;
            }
            general = new Re2Search(generalPattern, checkpoint, data, start, end);
        }
        return general;
    }
}
