package io.firepanda.internal.sql.parse;

import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.lex.SourceText;
import io.firepanda.internal.sql.lex.Token;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A statement with what errors and callers need to know of its text. */
public final class ParsedStatement {
    private final SourceText source;
    private final Map<Object, Integer> offsets;
    private final Statement statement;
    private final String text;
    private final boolean namesCreatedType;
    private final List<String> parameterNames;

    private ParsedStatement(SourceText source, Tokens tokens) {
        Token first = tokens.peek();
        int lookups = tokens.typeLookups();
        Grammar grammar = new Grammar(tokens);
        this.source = source;
        this.offsets = tokens.offsets();
        this.statement = new StatementParser(grammar).statement();
        this.text = tokens.textSince(first);
        this.namesCreatedType = tokens.typeLookups() > lookups;
        this.parameterNames = grammar.parameters.names();
    }

    /**
     * Parses statements that semicolons separate. One may use a type that another creates, so those are left to {@link
     * #withTypes}.
     */
    public static List<ParsedStatement> parseAll(String sql) {
        return parseAll(sql, name -> DataType.VARCHAR);
    }

    /** Whether the statement has stand-ins for types that are not built in. */
    public boolean namesCreatedType() {
        return namesCreatedType;
    }

    /** The statement, with the types that these names have now. */
    public ParsedStatement withTypes(Function<List<String>, @Nullable DataType> types) {
        return namesCreatedType ? parseAll(text, types).get(0) : this;
    }

    private static List<ParsedStatement> parseAll(String sql, Function<List<String>, @Nullable DataType> types) {
        SourceText source = new SourceText(sql);
        Tokens tokens = new Tokens(source, types);
        List<ParsedStatement> statements = new ArrayList<>();
        while (!tokens.at(Token.Kind.END)) {
            if (!tokens.accept(";")) {
                statements.add(new ParsedStatement(source, tokens));
                if (!tokens.at(";") && !tokens.at(Token.Kind.END)) {
                    throw tokens.expected("the end of the statement");
                }
            }
        }
        return statements;
    }

    /** Parses one expression, with its alias if it has one. */
    public static Unbound parseExpression(String sql) {
        return parseWhole(
                sql, name -> null, Map.of(), grammar -> grammar.expressions().aliased());
    }

    /** Parses the body of a macro, with the argument of each parameter by its folded name. */
    public static Unbound parseExpression(
            String sql, Function<List<String>, @Nullable DataType> types, Map<String, Unbound> arguments) {
        return parseWhole(sql, types, arguments, Grammar::expression);
    }

    /** The same for a query, which may end in a semicolon. */
    public static Relation parseQuery(
            String sql, Function<List<String>, @Nullable DataType> types, Map<String, Unbound> arguments) {
        return parseWhole(sql, types, arguments, grammar -> {
            Relation query = grammar.query();
            grammar.tokens.accept(";");
            return query;
        });
    }

    private static <T> T parseWhole(
            String sql,
            Function<List<String>, @Nullable DataType> types,
            Map<String, Unbound> arguments,
            Function<Grammar, T> rule) {
        Tokens tokens = new Tokens(new SourceText(sql), types);
        T result = rule.apply(new Grammar(tokens, arguments));
        if (!tokens.at(Token.Kind.END)) {
            throw tokens.expected("the end of the text");
        }
        return result;
    }

    /** Parses the name of one type. */
    public static DataType parseType(String sql, Function<List<String>, @Nullable DataType> types) {
        return parseWhole(sql, types, Map.of(), grammar -> grammar.types().type());
    }

    public Statement statement() {
        return statement;
    }

    public String text() {
        return text;
    }

    public List<String> parameterNames() {
        return parameterNames;
    }

    /** A message with a caret at the first of these unbound nodes whose place is known, if any is. */
    public String pointAt(String message, List<Object> nodes) {
        for (Object node : nodes) {
            Integer offset = offsets.get(node);
            if (offset != null) {
                return source.pointAt(message, offset);
            }
        }
        return message;
    }
}
