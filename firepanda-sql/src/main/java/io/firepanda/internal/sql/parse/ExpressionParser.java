package io.firepanda.internal.sql.parse;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.internal.plan.unbound.Ordering;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.lex.Token;
import io.firepanda.internal.sql.lex.Token.Kind;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Parses operators by precedence climbing. */
final class ExpressionParser {
    /** How tightly operators bind, loosest first. */
    private enum Level {
        NONE,
        OR,
        AND,
        NOT,
        IS,
        COMPARISON,
        MATCH,
        OTHER,
        SUM,
        PRODUCT,
        POWER,
        ZONE,
        COLLATION,
        SIGN;

        boolean isTighterThan(Level other) {
            return compareTo(other) > 0;
        }
    }

    private static final Set<String> MATCHES = Tokens.words("between in like ilike similar glob");
    private static final Set<String> QUANTIFIERS = Tokens.words("any some all");
    private static final Map<String, CompareOp> COMPARISONS = Map.of(
            "=",
            CompareOp.EQUAL,
            "==",
            CompareOp.EQUAL,
            "<>",
            CompareOp.NOT_EQUAL,
            "!=",
            CompareOp.NOT_EQUAL,
            "<",
            CompareOp.LESS,
            "<=",
            CompareOp.LESS_OR_EQUAL,
            ">",
            CompareOp.GREATER,
            ">=",
            CompareOp.GREATER_OR_EQUAL);
    /** Each is negated by a leading {@code !}. */
    private static final Map<String, String> PATTERN_OPERATORS =
            Map.of("~~", "like", "~~*", "ilike", "~~~", "glob", "~", "regexp_matches", "~*", "regexp_matches");

    private final Grammar grammar;
    private final Tokens tokens;

    ExpressionParser(Grammar grammar) {
        this.grammar = grammar;
        this.tokens = grammar.tokens;
    }

    Unbound expression() {
        return tighterThan(Level.NONE);
    }

    /** An expression that stops before IN, NOT NULL and their like, for places where those words mean something else. */
    Unbound operand() {
        return tighterThan(Level.MATCH);
    }

    /** An expression with its alias, in any of the three forms. */
    Unbound aliased() {
        if ((tokens.atName() || tokens.at(Kind.STRING)) && tokens.peek(1).is(":")) {
            String name = tokens.name();
            tokens.next();
            return new Unbound.Aliased(expression(), name);
        }
        Unbound expression = expression();
        return tokens.accept("as") || tokens.atName() ? new Unbound.Aliased(expression, tokens.label()) : expression;
    }

    /** An ORDER BY clause if one comes next. */
    List<Ordering> orderBy() {
        if (!tokens.accept("order by")) {
            return List.of();
        }
        return tokens.accept("all")
                ? List.of(direction(Unbound.Star.ALL))
                : tokens.list(() -> direction(Collations.sortKey(expression())));
    }

    private Ordering direction(Unbound key) {
        boolean descending = !tokens.accept("asc") && tokens.accept("desc");
        return new Ordering(key, descending, !tokens.accept("nulls last") && tokens.accept("nulls first"));
    }

    private Unbound tighterThan(Level floor) {
        int outside = tokens.descend();
        Unbound left = prefix();
        Level previous = Level.NONE;
        for (Level level = nextLevel(); level.isTighterThan(floor); level = nextLevel()) {
            Token operator = tokens.peek();
            if (level == Level.COMPARISON && previous == level) {
                throw tokens.error("Comparisons cannot be chained: join them with AND", operator);
            }
            tokens.deepen();
            left = tokens.mark(operator, infix(left, level));
            previous = level;
        }
        tokens.ascend(outside);
        return left;
    }

    private Level nextLevel() {
        Token token = tokens.peek();
        return switch (token.key()) {
            case "or" -> Level.OR;
            case "and" -> Level.AND;
            case "is", "isnull", "notnull" -> Level.IS;
            case "not" ->
                tokens.peek(1).is("null")
                        ? Level.IS
                        : MATCHES.contains(tokens.peek(1).key()) ? Level.MATCH : Level.NONE;
            case "+", "-" -> Level.SUM;
            case "%" -> endsLimit() ? Level.NONE : Level.PRODUCT;
            case "*", "/", "//" -> Level.PRODUCT;
            case "^", "**" -> Level.POWER;
            case "at" -> tokens.at("at time zone") ? Level.ZONE : Level.NONE;
            case "collate" -> Level.COLLATION;
            case "=>" -> Level.NONE;
            default ->
                COMPARISONS.containsKey(token.key())
                        ? Level.COMPARISON
                        : MATCHES.contains(token.key())
                                ? Level.MATCH
                                : token.kind() == Kind.OPERATOR ? Level.OTHER : Level.NONE;
        };
    }

    /** Whether the {@code %} that comes next has no right operand, as in {@code LIMIT 10%}. */
    private boolean endsLimit() {
        Token after = tokens.peek(1);
        return after.kind() == Kind.END || after.is(")") || after.is(";") || after.is("offset");
    }

    private Unbound prefix() {
        Token token = tokens.peek();
        if (tokens.accept("not")) {
            return tokens.mark(token, new Unbound.Not(tighterThan(Level.NOT)));
        } else if (token.is("-")
                && tokens.peek(1).kind() == Kind.NUMBER
                && !tokens.peek(2).is("::")) {
            tokens.next();
            return Numbers.literal(tokens, tokens.next(), true);
        } else if (tokens.accept("-")) {
            return tokens.mark(token, Numbers.negate(tighterThan(Level.SIGN)));
        } else if (token.kind() == Kind.OPERATOR && !token.is("*") && !COMPARISONS.containsKey(token.key())) {
            tokens.next();
            return tokens.mark(token, Unbound.call(token.key(), tighterThan(token.is("+") ? Level.SIGN : Level.OTHER)));
        }
        return grammar.primaries().postfixed();
    }

    private Unbound infix(Unbound left, Level level) {
        return switch (level) {
            case OR -> new Unbound.Or(chain(left, "or", level));
            case AND -> new Unbound.And(chain(left, "and", level));
            case IS -> Collations.applied(is(left));
            case COMPARISON -> Collations.applied(comparison(left));
            case MATCH -> Collations.applied(tokens.accept("not") ? new Unbound.Not(match(left)) : match(left));
            case COLLATION -> {
                tokens.next();
                yield Collations.parse(left, tokens);
            }
            case ZONE -> {
                tokens.expect("at time zone");
                yield Unbound.call("timezone", tighterThan(level), left);
            }
            default -> operator(left, level);
        };
    }

    private List<Unbound> chain(Unbound first, String word, Level level) {
        List<Unbound> terms = new ArrayList<>(List.of(first));
        while (tokens.accept(word)) {
            terms.add(tighterThan(level));
        }
        return terms;
    }

    private Unbound operator(Unbound left, Level level) {
        Token token = tokens.next();
        if (token.is("!")) {
            return Unbound.call("factorial", left);
        } else if (atQuantifier()) {
            throw tokens.error("ANY and ALL may only follow a comparison", token);
        }
        Unbound right = tighterThan(level);
        // DuckDB's arrow binds more loosely than ||.
        while (token.is("->") && tokens.accept("||")) {
            tokens.deepen();
            right = Unbound.call("||", right, tighterThan(level));
        }
        boolean negated = token.key().startsWith("!");
        String positive = negated ? token.key().substring(1) : token.key();
        String function = PATTERN_OPERATORS.get(positive);
        if (function == null) {
            return Unbound.call(token.key(), left, right);
        }
        return negateIf(
                negated,
                positive.equals("~*")
                        ? Unbound.call(function, left, right, Unbound.text("i"))
                        : Unbound.call(function, left, right));
    }

    private static Unbound negateIf(boolean negated, Unbound condition) {
        return negated ? new Unbound.Not(condition) : condition;
    }

    private Unbound is(Unbound left) {
        if (!tokens.accept("is")) {
            return new Unbound.IsNull(
                    left, tokens.accept("not null") || tokens.next().is("notnull"));
        }
        boolean negated = tokens.accept("not");
        if (tokens.accept("null") || tokens.accept("unknown")) {
            return new Unbound.IsNull(left, negated);
        } else if (tokens.accept("distinct from")) {
            return new Unbound.Compare(
                    negated ? CompareOp.NOT_DISTINCT : CompareOp.DISTINCT, left, tighterThan(Level.IS));
        } else if (tokens.at("true") || tokens.at("false")) {
            return new Unbound.Compare(
                    negated ? CompareOp.DISTINCT : CompareOp.NOT_DISTINCT,
                    new Unbound.Cast(left, DataType.BOOLEAN, false),
                    new Unbound.Literal(Value.of(tokens.next().is("true"))));
        }
        throw tokens.expected("NULL, TRUE, FALSE or DISTINCT FROM");
    }

    private boolean atQuantifier() {
        return QUANTIFIERS.contains(tokens.peek().key());
    }

    private Unbound comparison(Unbound left) {
        CompareOp op = requireNonNull(COMPARISONS.get(tokens.next().key()));
        if (!atQuantifier()) {
            return new Unbound.Compare(op, left, tighterThan(Level.COMPARISON));
        }
        boolean all = tokens.next().is("all");
        Relation query = grammar.queries().atSubquery()
                ? tokens.parenthesized(grammar::query)
                : Select.of(List.of(Unbound.call("unnest", tighterThan(Level.COMPARISON))), null);
        return negateIf(all, new Unbound.Any(all ? op.negated() : op, left, query));
    }

    private Unbound match(Unbound left) {
        Token word = tokens.next();
        if (word.is("between")) {
            Unbound low = tighterThan(Level.NOT);
            tokens.expect("and");
            return new Unbound.Between(left, low, operand());
        } else if (word.is("in")) {
            return in(left);
        } else if (word.is("similar")) {
            tokens.expect("to");
        }
        List<Unbound> arguments = new ArrayList<>(List.of(left, operand()));
        if (tokens.accept("escape")) {
            if (word.is("similar")) {
                throw tokens.error("SIMILAR TO takes no ESCAPE", word);
            }
            arguments.add(operand());
        }
        return Unbound.call(word.is("similar") ? "regexp_full_match" : word.key(), arguments);
    }

    private Unbound in(Unbound left) {
        if (grammar.queries().atSubquery()) {
            return new Unbound.Any(CompareOp.EQUAL, left, tokens.parenthesized(grammar::query));
        } else if (tokens.accept("( )")) {
            // Nothing is in an empty list, but it is unknown whether NULL is.
            return new Unbound.Case(List.of(
                    new Unbound.IsNull(left, false),
                    new Unbound.Literal(Value.nullOf(DataType.BOOLEAN)),
                    new Unbound.Literal(Value.FALSE)));
        } else if (tokens.at("(")) {
            return new Unbound.InList(left, tokens.parenthesizedList(this::expression));
        }
        return Unbound.call("contains", operand(), left);
    }
}
