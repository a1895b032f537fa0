package io.firepanda.internal.sql.parse;

import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Relation.Match;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.lex.Token;
import io.firepanda.internal.sql.lex.Token.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Parses what follows FROM: tables, table functions, subqueries and their joins. */
final class FromParser {
    private static final Set<String> JOIN_STARTS =
            Tokens.words("join inner left right full semi anti cross natural asof positional");

    private final Grammar grammar;
    private final Tokens tokens;

    FromParser(Grammar grammar) {
        this.grammar = grammar;
        this.tokens = grammar.tokens;
    }

    Relation tables() {
        Relation result = joined();
        while (tokens.accept(",") && !tokens.atEndOfList() && !tokens.at("select")) {
            tokens.deepen();
            result = new Relation.Join(JoinKind.INNER, result, joined(), new Match.Cross());
        }
        return result;
    }

    /** A table and all that is joined to it. */
    Relation joined() {
        int outside = tokens.descend();
        Relation result = table();
        while (true) {
            Token start = tokens.peek();
            if (JOIN_STARTS.contains(start.key())) {
                result = tokens.mark(start, join(result));
            } else if (tokens.at("pivot (")) {
                result = aliased(tokens.mark(start, grammar.pivots().pivotClause(result)));
            } else if (tokens.at("unpivot")) {
                result = aliased(tokens.mark(start, grammar.pivots().unpivotClause(result)));
            } else {
                tokens.ascend(outside);
                return result;
            }
            tokens.deepen();
        }
    }

    private Relation join(Relation left) {
        if (tokens.accept("cross join")) {
            return new Relation.Join(JoinKind.INNER, left, table(), new Match.Cross());
        } else if (tokens.accept("positional join")) {
            return new Relation.Join(JoinKind.FULL, left, table(), new Match.ByPosition());
        } else if (tokens.accept("natural")) {
            return new Relation.Join(kind(), left, table(), new Match.Natural());
        }
        boolean asOf = tokens.accept("asof");
        return new Relation.Join(kind(), left, joined(), asOf ? new Match.Nearest(match()) : match());
    }

    Match match() {
        if (tokens.accept("using")) {
            return new Match.Using(tokens.parenthesizedList(tokens::name));
        }
        tokens.expect("on");
        return new Match.On(grammar.expression());
    }

    private JoinKind kind() {
        JoinKind kind = switch (tokens.peek().key()) {
            case "inner", "left", "right", "full", "semi", "anti" ->
                JoinKind.valueOf(tokens.next().key().toUpperCase(Locale.ROOT));
            default -> JoinKind.INNER;
        };
        if (kind.padsLeft() || kind.padsRight()) {
            tokens.accept("outer");
        }
        tokens.expect("join");
        return kind;
    }

    private Relation table() {
        if (tokens.atName() && tokens.peek(1).is(":")) {
            String name = tokens.name();
            tokens.next();
            return new Relation.Alias(source(), name, List.of());
        }
        Relation source = source();
        Relation table = aliased(source);
        if (source instanceof Relation.Named named && tokens.accept("at")) {
            Relation earlier = new Relation.TableCall(
                    Relation.TableCall.EARLIER_VERSION,
                    List.of(Unbound.text(Identifiers.dotted(named.parts())), tokens.parenthesized(this::argument)),
                    false);
            table = table instanceof Relation.Alias alias
                    ? new Relation.Alias(earlier, alias.name(), alias.columns())
                    : aliased(new Relation.Alias(earlier, named.name(), List.of()));
        }
        tokens.refuse("at");
        return tokens.accept("tablesample") ? aliased(new SampleParser(tokens).sample(table)) : table;
    }

    /** The rows of a FROM clause, with the USING SAMPLE that may come next. */
    Relation sampled(Relation tables) {
        return tokens.accept("using sample") ? new SampleParser(tokens).sample(tables) : tables;
    }

    private Relation aliased(Relation table) {
        Token start = tokens.peek();
        if (!tokens.accept("as") && !tokens.atName()) {
            return table;
        }
        return tokens.mark(start, new Relation.Alias(table, tokens.name(), tokens.optionalNames()));
    }

    private Relation source() {
        tokens.accept("lateral");
        Token start = tokens.peek();
        if (grammar.queries().atSubquery()) {
            return tokens.parenthesized(grammar::query);
        } else if (tokens.at("(")) {
            return tokens.parenthesized(this::joined);
        } else if (tokens.at("values (")) {
            return grammar.queries().values();
        } else if (!tokens.atName()
                && !tokens.at(Kind.STRING)
                && !(Tokens.isFunctionName(start) && tokens.peek(1).is("("))) {
            throw tokens.expected("a table");
        }
        Relation.Named named =
                new Relation.Named(tokens.peek(1).is("(") ? List.of(tokens.label()) : tokens.dottedName());
        if (!tokens.accept("(")) {
            return tokens.mark(start, named);
        }
        List<Unbound> arguments = tokens.listUntil(")", this::argument);
        return tokens.mark(
                start,
                new Relation.TableCall(
                        named.parts().subList(0, named.parts().size() - 1),
                        Identifiers.fold(named.name()),
                        arguments,
                        tokens.accept("with ordinality")));
    }

    /** A table function's named argument may also be written {@code name = value}. */
    private Unbound argument() {
        if (tokens.peek().isLabel() && tokens.peek(1).is("=")) {
            String name = tokens.label();
            tokens.next();
            return new Unbound.Aliased(grammar.expression(), name);
        }
        return grammar.calls().argument();
    }
}
