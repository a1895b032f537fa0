package io.firepanda.internal.exec.function.string;

import org.jspecify.annotations.Nullable;

/**
 * One instruction of a {@link Backtracker}'s program. Targets count from the step itself, so that a part of a program
 * can be copied. It is one record for all kinds, since the matcher switches on the kind and makes no virtual call.
 */
record RegexStep(
        Kind kind,
        int first,
        int second,
        @Nullable Needle text,
        @Nullable CharacterSet set) {
    static final int UNBOUNDED = Integer.MAX_VALUE;

    enum Kind {
        /** Takes {@code text}. */
        TEXT,
        /** Takes one member of {@code set}. */
        ONE,
        /** Takes from {@code first} to {@code second} members of {@code set}, and as many as lead to a match. */
        RUN,
        /** Takes as few members of {@code set} as lead to a match. */
        LAZY_RUN,
        /** Goes to {@code first}, and if that fails to {@code second}. */
        FORK,
        /** Goes to {@code first}. */
        JUMP,
        /** Notes the position as bound number {@code first}: a group's start if that is even, and else its end. */
        SAVE,
        TEXT_START,
        TEXT_END,
        LINE_START,
        LINE_END,
        WORD_BOUNDARY,
        NO_WORD_BOUNDARY,
        MATCH
    }

    static RegexStep of(Kind kind) {
        return of(kind, 0);
    }

    static RegexStep of(Kind kind, int first) {
        return new RegexStep(kind, first, 0, null, null);
    }

    static RegexStep taking(Needle text) {
        return new RegexStep(Kind.TEXT, 0, 0, text, null);
    }

    static RegexStep of(Kind kind, CharacterSet set) {
        return new RegexStep(kind, 0, 0, null, set);
    }

    static RegexStep run(CharacterSet set, int min, int max) {
        return new RegexStep(Kind.RUN, min, max, null, set);
    }

    static RegexStep fork(int preferred, int other) {
        return new RegexStep(Kind.FORK, preferred, other, null, null);
    }
}
