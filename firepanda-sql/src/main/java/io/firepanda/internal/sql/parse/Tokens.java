package io.firepanda.internal.sql.parse;

import io.firepanda.errors.SyntaxException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.name.Keywords;
import io.firepanda.internal.plan.guard.Nesting;
import io.firepanda.internal.sql.lex.Lexer;
import io.firepanda.internal.sql.lex.SourceText;
import io.firepanda.internal.sql.lex.Token;
import io.firepanda.internal.sql.lex.Token.Kind;
import io.firepanda.types.DataType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A cursor over tokens. A phrase is keys with a space between each two, such as {@code "order by"}. */
final class Tokens {
    /** Keywords that may name a column as well as a type or a function. */
    private static final Set<String> ALSO_NAMES = words("columns generated map struct try_cast tuple");

    private final SourceText source;
    private final List<Token> tokens;
    private final int[] closers;
    private final IdentityHashMap<Object, Integer> offsets = new IdentityHashMap<>();
    private final Checkpoint checkpoint = new Checkpoint();
    private final Function<List<String>, @Nullable DataType> createdTypes;
    private int typeLookups;
    private int at;
    private int depth;
    private int deepest;

    /**
     * @param createdTypes gives the type that CREATE TYPE gave a name, or null
     */
    Tokens(SourceText source, Function<List<String>, @Nullable DataType> createdTypes) {
        this.createdTypes = createdTypes;
        this.source = source;
        this.tokens = Lexer.tokenize(source);
        this.closers = new int[tokens.size()];
        Arrays.fill(closers, tokens.size() - 1);
        Deque<Integer> open = new ArrayDeque<>();
        for (int index = 0; index < tokens.size(); index++) {
            if (tokens.get(index).is("(")) {
                open.push(index);
            } else if (tokens.get(index).is(")") && !open.isEmpty()) {
                closers[open.pop()] = index;
            }
        }
    }

    @Nullable
    DataType createdType(List<String> name) {
        typeLookups++;
        return createdTypes.apply(name);
    }

    /** How often a type that is not built in has been named so far. */
    int typeLookups() {
        return typeLookups;
    }

    static Set<String> words(String text) {
        return Set.of(text.split("\\s+"));
    }

    Token peek() {
        return peek(0);
    }

    Token peek(int ahead) {
        return tokens.get(Math.min(at + ahead, tokens.size() - 1));
    }

    /** How far ahead the token is that follows the parentheses which open this far ahead. */
    int afterParentheses(int ahead) {
        return closers[at + ahead] + 1 - at;
    }

    Token next() {
        checkpoint.step();
        Token token = peek();
        at = Math.min(at + 1, tokens.size() - 1);
        return token;
    }

    /** The text from a token to the last one taken. */
    String textSince(Token first) {
        return source.text().substring(first.start(), peek(-1).end());
    }

    boolean at(Kind kind) {
        return peek().kind() == kind;
    }

    boolean at(String phrase) {
        return match(phrase) > 0;
    }

    boolean accept(String phrase) {
        int length = match(phrase);
        at += length;
        return length > 0;
    }

    private int match(String phrase) {
        int count = 0;
        for (int from = 0; from < phrase.length(); count++) {
            String key = peek(count).key();
            int to = from + key.length();
            if (!phrase.startsWith(key, from) || (to < phrase.length() && phrase.charAt(to) != ' ')) {
                return 0;
            }
            from = to + 1;
        }
        return count;
    }

    void expect(String phrase) {
        if (!accept(phrase)) {
            throw expected(phrase.toUpperCase(Locale.ROOT));
        }
    }

    static boolean isName(Token token) {
        return isFunctionName(token)
                && (Keywords.category(token.key()) != Keywords.Category.TYPE_FUNCTION
                        || ALSO_NAMES.contains(token.key()));
    }

    static boolean isFunctionName(Token token) {
        return token.isLabel() && !Keywords.isReserved(token.key());
    }

    boolean atName() {
        return isName(peek());
    }

    /** A name that is not a reserved word, or a string in its place. */
    String name() {
        if (!atName() && !at(Kind.STRING)) {
            throw expected("a name");
        }
        return next().text();
    }

    /** A name where any word may be one. */
    String label() {
        return peek().isLabel() ? next().text() : name();
    }

    List<String> dottedName() {
        List<String> parts = new ArrayList<>(List.of(name()));
        while (accept(".")) {
            parts.add(label());
        }
        return parts;
    }

    /** One or more items with commas between, and perhaps after. */
    <T> List<T> list(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(",") && !atEndOfList());
        return items;
    }

    boolean atEndOfList() {
        return switch (peek().key()) {
            case ")",
                    "]",
                    "}",
                    ";",
                    "from",
                    "where",
                    "group",
                    "having",
                    "window",
                    "qualify",
                    "order",
                    "limit",
                    "offset",
                    "union",
                    "intersect",
                    "except",
                    "using",
                    "into",
                    "fetch" -> true;
            default -> at(Kind.END);
        };
    }

    /** Any number of items, and the symbol that closes them. */
    <T> List<T> listUntil(String closer, Supplier<T> item) {
        List<T> items = at(closer) ? List.of() : list(item);
        expect(closer);
        return items;
    }

    <T> T parenthesized(Supplier<T> content) {
        expect("(");
        T result = content.get();
        expect(")");
        return result;
    }

    <T> List<T> parenthesizedList(Supplier<T> item) {
        return parenthesized(() -> list(item));
    }

    List<String> optionalNames() {
        return at("(") ? parenthesizedList(this::name) : List.of();
    }

    /** Goes a level down. The result is for {@link #ascend}. */
    int descend() {
        int outside = deepest;
        deepest = ++depth;
        Nesting.check(deepest);
        return outside;
    }

    void ascend(int outside) {
        depth--;
        deepest = Math.max(deepest, outside);
    }

    /** Notes that all parsed at this level has become an operand, as happens in a left-deep chain. */
    void deepen() {
        Nesting.check(++deepest);
    }

    /** Remembers where a node was written, for errors that binding finds. */
    <T> T mark(Token token, T node) {
        offsets.putIfAbsent(node, token.start());
        return node;
    }

    /** Where each marked node was written. Unlike the tokens, this is kept for as long as the statements are. */
    Map<Object, Integer> offsets() {
        return offsets;
    }

    SyntaxException expected(String what) {
        String place = at(Kind.END)
                ? "the end of the text"
                : Identifiers.quote(
                        source.text().substring(peek().start(), Math.min(peek().end(), peek().start() + 40)));
        return error("Syntax error at " + place + ": expected " + what, peek());
    }

    SyntaxException error(String message, Token token) {
        return source.syntaxError(message, token.start());
    }

    UnsupportedFeatureException unsupported(String feature, Token token) {
        return new UnsupportedFeatureException(source.pointAt(feature + " is not supported", token.start()));
    }

    /** Refuses the first of these phrases that comes next, by its name. */
    void refuse(String... phrases) {
        for (String phrase : phrases) {
            if (at(phrase)) {
                throw unsupported(phrase.toUpperCase(Locale.ROOT), peek());
            }
        }
    }
}
