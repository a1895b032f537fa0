package io.firepanda.internal.sql.parse;

import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Unbound;
import java.util.ArrayList;
import java.util.List;

/** Parses PIVOT and UNPIVOT, both as statements and as the standard's clauses of FROM. */
final class PivotParser {
    private final Grammar grammar;
    private final Tokens tokens;

    PivotParser(Grammar grammar) {
        this.grammar = grammar;
        this.tokens = grammar.tokens;
    }

    Relation pivotStatement() {
        tokens.next();
        Relation input = grammar.from().joined();
        List<Relation.Axis> axes = tokens.accept("on") ? tokens.list(this::axis) : List.of();
        List<Unbound> aggregates = tokens.accept("using")
                ? tokens.list(grammar.expressions()::aliased)
                : axes.isEmpty() ? List.of() : List.of(Unbound.call("count"));
        return new Relation.Pivot(input, axes, aggregates, groups());
    }

    Relation pivotClause(Relation input) {
        tokens.expect("pivot (");
        List<Unbound> aggregates = tokens.list(grammar.expressions()::aliased);
        tokens.expect("for");
        List<Relation.Axis> axes = new ArrayList<>();
        do {
            axes.add(axis());
            tokens.accept(",");
        } while (!tokens.atEndOfList());
        List<String> groups = groups();
        tokens.expect(")");
        return new Relation.Pivot(input, axes, aggregates, groups);
    }

    private List<String> groups() {
        return tokens.accept("group by") ? tokens.list(tokens::name) : List.of();
    }

    private Relation.Axis axis() {
        Unbound key = grammar.expressions().operand();
        List<Unbound> keys = List.of(key);
        if (!tokens.accept("in")) {
            return new Relation.Axis(keys, List.of(), null);
        } else if (grammar.queries().atSubquery()) {
            return new Relation.Axis(keys, List.of(), tokens.parenthesized(grammar::query));
        } else if (tokens.atName()) {
            throw tokens.unsupported("PIVOT over an ENUM", tokens.peek());
        }
        List<Relation.Entry> entries = tokens.parenthesizedList(this::entry);
        return new Relation.Axis(entries.get(0).expressions().size() > 1 ? parts(key) : keys, entries, null);
    }

    private Relation.Entry entry() {
        Unbound item = grammar.expressions().aliased();
        return new Relation.Entry(
                parts(item.unaliased()), item instanceof Unbound.Aliased aliased ? aliased.name() : null);
    }

    private static List<Unbound> parts(Unbound expression) {
        return expression instanceof Unbound.Call call && call.function().equals("row")
                ? call.arguments()
                : List.of(expression);
    }

    Relation unpivotStatement() {
        tokens.next();
        Relation input = grammar.from().joined();
        tokens.expect("on");
        List<Relation.Entry> entries = tokens.list(this::entry);
        if (!tokens.accept("into name")) {
            return new Relation.Unpivot(input, entries, "name", List.of("value"), false);
        }
        String name = tokens.name();
        if (!tokens.accept("values")) {
            tokens.expect("value");
        }
        return new Relation.Unpivot(
                input, entries, name, tokens.at("(") ? tokens.optionalNames() : tokens.list(tokens::name), false);
    }

    Relation unpivotClause(Relation input) {
        tokens.next();
        boolean includeNulls = !tokens.accept("exclude nulls") && tokens.accept("include nulls");
        tokens.expect("(");
        List<String> values = tokens.at("(") ? tokens.optionalNames() : List.of(tokens.name());
        tokens.expect("for");
        String name = tokens.name();
        tokens.expect("in");
        List<Relation.Entry> entries = tokens.parenthesizedList(this::entry);
        tokens.expect(")");
        return new Relation.Unpivot(input, entries, name, values, includeNulls);
    }
}
