package io.firepanda.internal.sql.lex;

/**
 * One token.
 *
 * @param text a word as written, or the content of a string or quoted name, or a parameter's name
 * @param key what the parser matches: a word in lower case, a symbol, or else empty
 */
public record Token(Kind kind, String text, String key, int start, int end) {
    /** What a token is. Keywords are words, since most of them may also be names. */
    public enum Kind {
        WORD,
        QUOTED_NAME,
        STRING,
        NUMBER,
        PARAMETER,
        /** Punctuation. */
        SYMBOL,
        OPERATOR,
        END
    }

    public boolean is(String expected) {
        return key.equals(expected);
    }

    /** Whether this is a word or a quoted name. After AS or a dot, any is a name. */
    public boolean isLabel() {
        return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
    }
}
