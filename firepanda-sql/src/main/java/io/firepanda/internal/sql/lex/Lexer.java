package io.firepanda.internal.sql.lex;

import io.firepanda.errors.LimitExceededException;
import io.firepanda.errors.SyntaxException;
import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.guard.Limits;
import io.firepanda.internal.plan.guard.Nesting;
import io.firepanda.internal.sql.lex.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** Splits text into tokens by PostgreSQL's rules, which DuckDB keeps. */
public final class Lexer {
    private static final String PUNCTUATION = "()[]{},;.:#";
    private static final String OPERATOR_LETTERS = "+-*/<>=~!@%^&|`";
    /** An operator may end in a sign only if it has one of these, so that {@code a*-1} has two operators. */
    private static final String UNUSUAL_LETTERS = "~!@%^&|`";

    private final SourceText source;
    private final String text;
    private int at;
    private boolean isCutShort;

    private Lexer(SourceText source) {
        this.source = source;
        this.text = source.text();
    }

    /** All the tokens, and last one of kind END. */
    public static List<Token> tokenize(SourceText source) {
        return new Lexer(source).tokens();
    }

    /** Whether text stops in the middle of a statement: before its semicolon, or inside quotes or a comment. */
    public static boolean needsMore(String text) {
        Lexer lexer = new Lexer(new SourceText(text));
        try {
            List<Token> tokens = lexer.tokens();
            return tokens.size() > 1 && !tokens.get(tokens.size() - 2).is(";");
        } catch (SyntaxException | LimitExceededException error) {
            return lexer.isCutShort || !text.stripTrailing().endsWith(";");
        }
    }

    private List<Token> tokens() {
        Checkpoint checkpoint = new Checkpoint();
        List<Token> tokens = new ArrayList<>();
        for (skipBlanks(); at < text.length(); skipBlanks()) {
            tokens.add(next());
            Limits.checkTokens(tokens.size());
            checkpoint.step();
        }
        int end = source.text().stripTrailing().length();
        tokens.add(new Token(Kind.END, "", "", end, end));
        return tokens;
    }

    private SyntaxException neverClosed(String what, int start) {
        isCutShort = true;
        return source.syntaxError("This " + what + " is never closed", start);
    }

    private char peek(int ahead) {
        return at + ahead < text.length() ? text.charAt(at + ahead) : '\0';
    }

    private void skipBlanks() {
        while (at < text.length()) {
            if (isBlank(peek(0))) {
                at++;
            } else if (text.startsWith("--", at)) {
                while (at < text.length() && peek(0) != '\n' && peek(0) != '\r') {
                    at++;
                }
            } else if (text.startsWith("/*", at)) {
                skipBlockComment();
            } else {
                return;
            }
        }
    }

    private void skipBlockComment() {
        int start = at;
        int depth = 0;
        do {
            if (at >= text.length()) {
                throw neverClosed("comment", start);
            }
            int change = text.startsWith("/*", at) ? 1 : text.startsWith("*/", at) ? -1 : 0;
            depth += change;
            at += change == 0 ? 1 : 2;
        } while (depth > 0);
    }

    private Token next() {
        int start = at;
        char first = peek(0);
        if (first == '\'') {
            return literal(Kind.STRING, string(), start);
        } else if ((first == 'e' || first == 'E') && peek(1) == '\'') {
            return literal(Kind.STRING, escapedString(), start);
        } else if (first == '"') {
            return quotedName();
        } else if (isDigit(first) || (first == '.' && isDigit(peek(1)))) {
            return number();
        } else if (first == '?') {
            at++;
            return literal(Kind.PARAMETER, takeWhile(Lexer::isDigit), start);
        } else if (first == '$') {
            return dollar();
        } else if (startsWord(first)) {
            String word = takeWhile(letter -> continuesWord(letter) || letter == '$');
            return new Token(Kind.WORD, word, Identifiers.fold(word), start, at);
        } else if (PUNCTUATION.indexOf(first) >= 0) {
            at += first == ':' && (peek(1) == ':' || peek(1) == '=') ? 2 : 1;
            return symbol(Kind.SYMBOL, start);
        } else if (OPERATOR_LETTERS.indexOf(first) >= 0) {
            return operator();
        }
        throw source.syntaxError("Syntax error: unexpected character", start);
    }

    private Token literal(Kind kind, String content, int start) {
        return new Token(kind, content, "", start, at);
    }

    private Token symbol(Kind kind, int start) {
        String symbol = text.substring(start, at);
        return new Token(kind, symbol, symbol, start, at);
    }

    private String takeWhile(IntPredicate test) {
        int start = at;
        while (at < text.length() && test.test(peek(0))) {
            at++;
        }
        return text.substring(start, at);
    }

    private Token quotedName() {
        int start = at;
        String name = quoted('"', "name");
        if (name.isEmpty()) {
            throw source.syntaxError("A quoted name may not be empty", start);
        }
        return literal(Kind.QUOTED_NAME, name, start);
    }

    /** A string, joined with any that follow it after a line break. */
    private String string() {
        StringBuilder content = new StringBuilder();
        while (true) {
            content.append(quoted('\'', "string"));
            int end = at;
            if (!takeWhile(Lexer::isBlank).contains("\n") || peek(0) != '\'') {
                at = end;
                return content.toString();
            }
        }
    }

    private String quoted(char quote, String what) {
        int start = at;
        StringBuilder content = new StringBuilder();
        while (true) {
            int close = text.indexOf(quote, at + 1);
            if (close < 0) {
                throw neverClosed(what, start);
            }
            content.append(text, at + 1, close);
            at = close + 1;
            if (peek(0) != quote) {
                return content.toString();
            }
            content.append(quote);
        }
    }

    private String escapedString() {
        int start = at;
        at += 2;
        while (peek(0) != '\'' || peek(1) == '\'') {
            if (at >= text.length()) {
                throw neverClosed("string", start);
            }
            at += peek(0) == '\\' || peek(0) == '\'' ? 2 : 1;
        }
        at++;
        return Escapes.decode(text.substring(start + 2, at - 1))
                .orElseThrow(() -> source.syntaxError("The escapes of this string do not make valid text", start));
    }

    /** {@code $1}, {@code $name}, or a string such as {@code $tag$text$tag$}. */
    private Token dollar() {
        int start = at++;
        String name = takeWhile(isDigit(peek(0)) ? Lexer::isDigit : Lexer::continuesWord);
        if (peek(0) == '$') {
            String tag = text.substring(start, ++at);
            int close = text.indexOf(tag, at);
            if (close < 0) {
                throw neverClosed("string", start);
            }
            String content = text.substring(at, close);
            at = close + tag.length();
            return literal(Kind.STRING, content, start);
        } else if (name.isEmpty()) {
            throw source.syntaxError("Syntax error: expected a parameter's number or name after $", start);
        }
        return literal(Kind.PARAMETER, Identifiers.fold(name), start);
    }

    private Token number() {
        int start = at;
        digits();
        if (peek(0) == '.') {
            at++;
            digits();
        }
        int sign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
        if ((peek(0) == 'e' || peek(0) == 'E') && isDigit(peek(1 + sign))) {
            at += 1 + sign;
            digits();
        }
        return literal(Kind.NUMBER, text.substring(start, at).replace("_", ""), start);
    }

    private void digits() {
        while (isDigit(peek(0))) {
            at += peek(1) == '_' && isDigit(peek(2)) ? 2 : 1;
        }
    }

    private Token operator() {
        int start = at;
        boolean unusual = false;
        while (OPERATOR_LETTERS.indexOf(peek(0)) >= 0 && !text.startsWith("--", at) && !text.startsWith("/*", at)) {
            unusual |= UNUSUAL_LETTERS.indexOf(peek(0)) >= 0;
            at++;
        }
        int end = at;
        while (!unusual && at - start > 1 && (peek(-1) == '+' || peek(-1) == '-')) {
            at--;
        }
        // Each sign that is left will be scanned again, and will be a level of its own.
        Nesting.check(end - at);
        return symbol(Kind.OPERATOR, start);
    }

    private static boolean isBlank(int letter) {
        return Character.isWhitespace(letter) || Character.isSpaceChar(letter) || letter == 0xFEFF || letter == 0x200B;
    }

    private static boolean isDigit(int letter) {
        return letter >= '0' && letter <= '9';
    }

    private static boolean startsWord(int letter) {
        return letter == '_' || Character.isLetter(letter) || (letter >= 128 && !isBlank(letter));
    }

    private static boolean continuesWord(int letter) {
        return startsWord(letter) || isDigit(letter);
    }
}
