package io.firepanda.internal.sql.parse;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.internal.plan.unbound.Modifiers;
import io.firepanda.internal.plan.unbound.Ordering;
import io.firepanda.internal.plan.unbound.SqlText;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.lex.Token;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Parses function calls, with the standard's keyword forms and the clauses of aggregates. */
final class CallParser {
    private static final Set<String> QUANTILES = Tokens.words("quantile quantile_cont quantile_disc");

    private final Grammar grammar;
    private final Tokens tokens;

    CallParser(Grammar grammar) {
        this.grammar = grammar;
        this.tokens = grammar.tokens;
    }

    /** A call, from its opening parenthesis. In {@code x.f()} the receiver {@code x} is the first argument. */
    Unbound call(String name, List<Unbound> receiver) {
        String function = Identifiers.fold(name);
        tokens.expect("(");
        Unbound special = receiver.isEmpty() ? keywordForm(function) : null;
        if (special != null) {
            tokens.expect(")");
            return special;
        }
        boolean distinct = !tokens.accept("all") && tokens.accept("distinct");
        List<Unbound> arguments = Lists.concat(
                receiver, tokens.at(")") || tokens.at("order by") ? List.of() : tokens.list(this::argument));
        if (function.equals("count")
                && !distinct
                && arguments.size() == 1
                && arguments.get(0) instanceof Unbound.Star star
                && star.exclude().isEmpty()
                && star.replace().isEmpty()) {
            arguments = List.of();
        }
        List<Ordering> order = orderBy();
        boolean ignoreNulls = !tokens.accept("respect nulls") && tokens.accept("ignore nulls");
        tokens.expect(")");
        Unbound.Call call =
                new Unbound.Call(function, arguments, new Modifiers(distinct, order, null, ignoreNulls, null));
        if (tokens.at("within group")) {
            call = fromTheTop(withinGroup(call));
        }
        call = call.with(call.modifiers().withFilter(filter()));
        tokens.refuse("export_state");
        return tokens.accept("over")
                ? call.with(call.modifiers().withOver(grammar.windows().over()))
                : fromTheTop(call);
    }

    /** In a call, ORDER BY ALL is {@code ORDER BY COLUMNS(*)}: the call is repeated for each column. */
    private List<Ordering> orderBy() {
        boolean all = tokens.at("order by all");
        return Lists.map(
                grammar.expressions().orderBy(), key -> all ? key.withKey(new Unbound.Columns(key.key(), false)) : key);
    }

    /** An expression, a named argument or a lambda. */
    Unbound argument() {
        if (tokens.peek().isLabel()
                && (tokens.peek(1).is(":=") || tokens.peek(1).is("=>"))) {
            String name = tokens.label();
            tokens.next();
            return new Unbound.Aliased(grammar.expression(), name);
        } else if (tokens.accept("lambda")) {
            List<String> parameters = tokens.list(tokens::name);
            tokens.expect(":");
            return grammar.lambda(parameters, grammar.expression());
        }
        return grammar.expression();
    }

    private @Nullable Unbound filter() {
        if (!tokens.accept("filter (")) {
            return null;
        }
        tokens.accept("where");
        Unbound condition = grammar.expression();
        tokens.expect(")");
        return condition;
    }

    /** A quantile in descending order counts from the top, which a negative fraction asks for. */
    private static Unbound.Call fromTheTop(Unbound.Call call) {
        List<Ordering> order = call.modifiers().order();
        if (!QUANTILES.contains(call.function())
                || call.arguments().size() != 2
                || order.size() != 1
                || !order.get(0).descending()) {
            return call;
        }
        return new Unbound.Call(
                call.function(),
                List.of(call.arguments().get(0), mirror(call.arguments().get(1))),
                call.modifiers().withOrder(List.of()));
    }

    /** Zero has no sign: it is the top among negative fractions, and among zeros alone it must become 1. */
    private static Unbound mirror(Unbound fractions) {
        Unbound.Call list =
                fractions instanceof Unbound.Call call && call.function().equals("list_value") ? call : null;
        List<Unbound> all = list == null ? List.of(fractions) : list.arguments();
        Unbound largest = Unbound.call("greatest", Unbound.mapAll(all, fraction -> Unbound.call("abs", fraction)));
        Unbound allZero = new Unbound.Compare(CompareOp.EQUAL, largest, new Unbound.Literal(Value.integer(0)));
        UnaryOperator<Unbound> mirror = fraction ->
                new Unbound.Case(List.of(allZero, new Unbound.Literal(Value.integer(1)), Unbound.call("-", fraction)));
        return list == null ? mirror.apply(fractions) : list.map(mirror);
    }

    /** An ordered-set aggregate is the plain one over its sort key. */
    private Unbound.Call withinGroup(Unbound.Call call) {
        Token start = tokens.peek();
        tokens.expect("within group");
        List<Ordering> order = tokens.parenthesized(this::orderBy);
        if (order.size() != 1 || !call.modifiers().order().isEmpty()) {
            throw tokens.error("WITHIN GROUP takes one sort key, and the call no other ORDER BY", start);
        }
        String function = switch (call.function()) {
            case "percentile_cont", "quantile_cont" -> "quantile_cont";
            case "percentile_disc", "quantile_disc" -> "quantile_disc";
            case "mode" -> "mode";
            default -> throw tokens.error("WITHIN GROUP is only for percentile_cont, percentile_disc and mode", start);
        };
        if (call.arguments().size() != (function.equals("mode") ? 0 : 1)) {
            throw tokens.error("Wrong number of arguments for " + call.function() + " WITHIN GROUP", start);
        }
        if (call.anyMatch(part ->
                part instanceof Unbound.Literal literal && SqlText.of(literal).startsWith("-"))) {
            throw tokens.error("A percentile must be from 0 to 1", start);
        }
        return new Unbound.Call(
                function,
                Lists.concat(List.of(order.get(0).key()), call.arguments()),
                call.modifiers().withOrder(order));
    }

    private @Nullable Unbound keywordForm(String function) {
        return switch (function) {
            case "columns" -> new Unbound.Columns(argument(), false);
            case "extract" -> extract();
            case "position" -> position();
            case "substring" -> separated(function, "from", "for");
            case "overlay" -> separated(function, "placing", "from", "for");
            case "trim" -> trim();
            default -> null;
        };
    }

    private Unbound extract() {
        Unbound part = Unbound.text(tokens.label());
        tokens.expect("from");
        return Unbound.call("date_part", part, grammar.expression());
    }

    private Unbound position() {
        Unbound needle = grammar.expressions().operand();
        tokens.expect("in");
        return Unbound.call("position", grammar.expression(), needle);
    }

    /** Arguments after commas, or each after its keyword in any order. A start that is left out is 1. */
    private Unbound separated(String function, String... keywords) {
        List<Unbound> arguments = tokens.list(grammar::expression);
        List<String> words = List.of(keywords);
        Map<String, Unbound> given = new HashMap<>();
        while (words.contains(tokens.peek().key())
                && !given.containsKey(tokens.peek().key())) {
            given.put(tokens.next().key(), grammar.expression());
        }
        if (!given.isEmpty()) {
            given.putIfAbsent("from", new Unbound.Literal(Value.integer(1)));
        }
        words.stream().filter(given::containsKey).map(given::get).forEach(arguments::add);
        return Unbound.call(function, arguments);
    }

    private Unbound trim() {
        String function = tokens.accept("leading") ? "ltrim" : tokens.accept("trailing") ? "rtrim" : "trim";
        tokens.accept("both");
        List<Unbound> first = tokens.at("from") ? List.of() : tokens.list(grammar::expression);
        return Unbound.call(
                function, tokens.accept("from") ? Lists.concat(tokens.list(grammar::expression), first) : first);
    }
}
