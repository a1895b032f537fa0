package io.firepanda.internal.sql.parse;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Schemas;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.lex.Token;
import io.firepanda.internal.sql.lex.Token.Kind;
import io.firepanda.types.DataType;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Parses what operators apply to: literals, names, stars and constructors, with their casts, subscripts and fields. */
final class PrimaryParser {
    private static final Set<String> TYPES_OF_SEVERAL_TOKENS =
            Tokens.words("timestamp time double decimal numeric varchar character");
    private static final Unbound NULL = new Unbound.Literal(Value.nullOf(DataType.NULL));
    private static final Unbound FIRST = new Unbound.Literal(Value.integer(1));
    private static final Unbound LAST = new Unbound.Literal(Value.integer(-1));

    private final Grammar grammar;
    private final Tokens tokens;

    PrimaryParser(Grammar grammar) {
        this.grammar = grammar;
        this.tokens = grammar.tokens;
    }

    Unbound postfixed() {
        Token token = tokens.peek();
        Unbound result = tokens.mark(token, primary());
        while (true) {
            token = tokens.peek();
            if (tokens.accept("::")) {
                result = new Unbound.Cast(result, grammar.types().type(), false);
            } else if (tokens.accept("[")) {
                result = subscript(result);
            } else if (tokens.accept(".")) {
                result = member(result);
            } else {
                return result;
            }
            tokens.deepen();
            tokens.mark(token, result);
        }
    }

    private Unbound member(Unbound owner) {
        if (tokens.accept("*")) {
            return Unbound.call("unnest", owner);
        }
        String name = tokens.label();
        return tokens.at("(")
                ? grammar.calls().call(name, List.of(owner))
                : Unbound.call("struct_extract", owner, Unbound.text(name));
    }

    private Unbound subscript(Unbound owner) {
        Unbound begin = tokens.at(":") || tokens.at("::") ? null : grammar.expression();
        if (begin != null && tokens.accept("]")) {
            return Unbound.call("array_extract", owner, begin);
        }
        Unbound end = null;
        boolean stepped = tokens.accept("::") || tokens.accept(": - :") || tokens.accept(": :");
        if (!stepped) {
            tokens.expect(":");
            end = tokens.at("]") ? null : grammar.expression();
            stepped = tokens.accept(":");
        }
        Unbound step = stepped && !tokens.at("]") ? grammar.expression() : null;
        tokens.expect("]");
        if (step == null) {
            return Unbound.call("array_slice", owner, begin == null ? FIRST : begin, end == null ? LAST : end);
        }
        Unbound backwards = new Unbound.Compare(CompareOp.LESS, step, FIRST);
        return Unbound.call(
                "array_slice",
                owner,
                begin == null ? new Unbound.Case(List.of(backwards, LAST, FIRST)) : begin,
                end == null ? new Unbound.Case(List.of(backwards, FIRST, LAST)) : end,
                step);
    }

    private Unbound primary() {
        Token token = tokens.peek();
        return switch (token.kind()) {
            case NUMBER -> Numbers.literal(tokens, tokens.next(), false);
            case STRING -> Unbound.text(tokens.next().text());
            case PARAMETER -> grammar.parameters.add(tokens.next());
            case WORD, QUOTED_NAME -> word(token);
            default -> symbol();
        };
    }

    private Unbound symbol() {
        if (grammar.queries().atSubquery()) {
            return new Unbound.Scalar(tokens.parenthesized(grammar::query));
        } else if (tokens.accept("(")) {
            List<Unbound> items = tokens.listUntil(")", grammar::expression);
            return items.size() == 1 && !tokens.peek(-2).is(",") ? items.get(0) : Unbound.call("row", items);
        } else if (tokens.accept("[")) {
            return list();
        } else if (tokens.accept("{")) {
            return Unbound.call("struct_pack", tokens.listUntil("}", this::field));
        } else if (tokens.accept("* columns")) {
            return new Unbound.Columns(tokens.parenthesized(grammar.calls()::argument), true);
        } else if (tokens.accept("*")) {
            return star(List.of());
        } else if (tokens.at("#")
                && tokens.peek(1).kind() == Kind.NUMBER
                && tokens.peek(1).text().matches("\\d{1,9}")) {
            tokens.next();
            return new Unbound.Positional(Integer.parseInt(tokens.next().text()));
        }
        throw tokens.expected("an expression");
    }

    private Unbound field() {
        String name = tokens.label();
        tokens.expect(":");
        return new Unbound.Aliased(grammar.expression(), name);
    }

    private Unbound map() {
        List<List<Unbound>> entries = tokens.listUntil("}", () -> {
            Unbound key = grammar.expression();
            tokens.expect(":");
            return List.of(key, grammar.expression());
        });
        return Unbound.call(
                "map",
                Unbound.call("list_value", Lists.map(entries, entry -> entry.get(0))),
                Unbound.call("list_value", Lists.map(entries, entry -> entry.get(1))));
    }

    private Unbound list() {
        List<Unbound> items = tokens.at("]") ? List.of() : tokens.list(grammar::expression);
        Unbound list = items.size() == 1 && tokens.accept("for")
                ? comprehension(items.get(0))
                : Unbound.call("list_value", items);
        tokens.expect("]");
        return list;
    }

    private Unbound comprehension(Unbound element) {
        List<String> parameters = tokens.list(tokens::name);
        tokens.expect("in");
        Unbound source = grammar.expression();
        if (!tokens.accept("if")) {
            return apply("list_transform", source, parameters, element);
        }
        Unbound condition = grammar.expression();
        if (parameters.size() == 1) {
            return apply("list_transform", apply("list_filter", source, parameters, condition), parameters, element);
        }
        // The index counts the elements before the filter, so both are worked out first.
        Unbound pair = Unbound.call(
                "struct_pack", new Unbound.Aliased(condition, "keep"), new Unbound.Aliased(element, "result"));
        Unbound kept = apply(
                "list_filter",
                apply("list_transform", source, parameters, pair),
                List.of("pair"),
                Unbound.name("pair", "keep"));
        return apply("list_transform", kept, List.of("pair"), Unbound.name("pair", "result"));
    }

    private Unbound apply(String function, Unbound list, List<String> parameters, Unbound body) {
        return Unbound.call(function, list, grammar.lambda(parameters, body));
    }

    private Unbound star(List<String> qualifier) {
        List<Unbound.Name> exclude = tokens.accept("exclude") ? oneOrMore(this::columnName) : List.of();
        List<Unbound.Aliased> replace =
                tokens.accept("replace") ? oneOrMore(() -> as(grammar.expression())) : List.of();
        List<Unbound.Aliased> rename = tokens.accept("rename") ? oneOrMore(() -> as(columnName())) : List.of();
        return new Unbound.Star(qualifier, exclude, replace, rename);
    }

    private Unbound.Name columnName() {
        return new Unbound.Name(tokens.dottedName());
    }

    private Unbound.Aliased as(Unbound input) {
        tokens.expect("as");
        return new Unbound.Aliased(input, tokens.label());
    }

    private <T> List<T> oneOrMore(Supplier<T> item) {
        return tokens.at("(") ? tokens.parenthesizedList(item) : List.of(item.get());
    }

    private Unbound word(Token token) {
        if (tokens.accept("null")) {
            return NULL;
        } else if (token.is("true") || token.is("false")) {
            return new Unbound.Literal(Value.of(tokens.next().is("true")));
        } else if (tokens.accept("default")) {
            return new Unbound.Default();
        } else if (tokens.accept("case")) {
            return caseWhen();
        } else if (tokens.accept("cast (") || tokens.accept("try_cast (")) {
            Unbound input = grammar.expression();
            tokens.expect("as");
            DataType type = grammar.types().type();
            tokens.expect(")");
            return new Unbound.Cast(input, type, token.is("try_cast"));
        } else if (tokens.accept("array [")) {
            return list();
        } else if (tokens.at("exists (") || tokens.at("array (")) {
            tokens.next();
            Relation query = tokens.parenthesized(grammar::query);
            return token.is("exists") ? new Unbound.Exists(query) : new Unbound.Collect(query);
        } else if (tokens.accept("map {")) {
            return map();
        } else if (token.is("interval") && atIntervalAmount()) {
            return interval();
        } else if (atTypedLiteral()) {
            return typedLiteral();
        }
        return nameOrCall();
    }

    private Unbound caseWhen() {
        Unbound operand = tokens.at("when") ? null : grammar.expression();
        List<Unbound> arms = new ArrayList<>();
        tokens.expect("when");
        do {
            Unbound test = grammar.expression();
            arms.add(operand == null ? test : new Unbound.Compare(CompareOp.EQUAL, operand, test));
            tokens.expect("then");
            arms.add(grammar.expression());
        } while (tokens.accept("when"));
        arms.add(tokens.accept("else") ? grammar.expression() : NULL);
        tokens.expect("end");
        return new Unbound.Case(arms);
    }

    private boolean atIntervalAmount() {
        Token amount = tokens.peek(1);
        return amount.is("(")
                || amount.kind() == Kind.STRING
                || amount.kind() == Kind.NUMBER
                || amount.kind() == Kind.PARAMETER;
    }

    private Unbound interval() {
        tokens.next();
        Unbound amount = primary();
        String unit = Intervals.unit(tokens);
        return unit == null ? new Unbound.Cast(amount, DataType.INTERVAL, false) : Intervals.of(amount, unit);
    }

    private boolean atTypedLiteral() {
        int after = 1;
        if (TYPES_OF_SEVERAL_TOKENS.contains(tokens.peek().key())) {
            after = tokens.peek(1).is("(") ? tokens.afterParentheses(1) : 1;
            Token word = tokens.peek(after);
            after += word.is("with") || word.is("without") ? 3 : word.is("precision") || word.is("varying") ? 1 : 0;
        }
        return tokens.atName() && tokens.peek(after).kind() == Kind.STRING;
    }

    private Unbound typedLiteral() {
        Token prefix = tokens.peek();
        if (prefix.is("b")) {
            throw tokens.unsupported("The type BIT", prefix);
        } else if (tokens.accept("n")) {
            return primary();
        } else if (tokens.accept("x")) {
            String digits = tokens.next().text();
            if (digits.length() % 2 != 0 || !digits.chars().allMatch(HexFormat::isHexDigit)) {
                throw tokens.error("A BLOB literal takes two hexadecimal digits for each byte", prefix);
            }
            return new Unbound.Literal(
                    new Value(DataType.BLOB, new String(HexFormat.of().parseHex(digits), StandardCharsets.ISO_8859_1)));
        }
        DataType type = grammar.types().type();
        return new Unbound.Cast(Unbound.text(tokens.next().text()), type, false);
    }

    private Unbound nameOrCall() {
        if (Tokens.isFunctionName(tokens.peek()) && tokens.peek(1).is("(")) {
            return grammar.calls().call(tokens.next().text(), List.of());
        } else if (!tokens.atName()) {
            throw tokens.expected("an expression");
        }
        List<String> parts = new ArrayList<>(List.of(tokens.name()));
        while (tokens.accept(".")) {
            if (tokens.accept("*")) {
                return star(parts);
            }
            String part = tokens.label();
            if (tokens.at("(")) {
                boolean inSchema = Schemas.isBuiltIn(parts);
                return grammar.calls().call(part, inSchema ? List.of() : List.of(grammar.name(parts)));
            }
            parts.add(part);
        }
        return grammar.name(parts);
    }
}
