package io.firepanda.internal.sql.parse;

import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.WindowFrame.Edge;
import io.firepanda.internal.plan.WindowFrame.Exclusion;
import io.firepanda.internal.plan.WindowFrame.Unit;
import io.firepanda.internal.plan.unbound.Ordering;
import io.firepanda.internal.plan.unbound.Over;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.lex.Token;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses OVER and the WINDOW clause. */
final class WindowParser {
    private static final Set<String> CLAUSES = Tokens.words("partition rows range groups");

    private record Bound(Edge edge, @Nullable Unbound offset) {}

    private final Grammar grammar;
    private final Tokens tokens;

    WindowParser(Grammar grammar) {
        this.grammar = grammar;
        this.tokens = grammar.tokens;
    }

    Over over() {
        return tokens.at("(")
                ? tokens.parenthesized(this::window)
                : new Over(tokens.name(), List.of(), List.of(), null);
    }

    /** A WINDOW clause if one comes next. */
    Map<String, Over> definitions() {
        Map<String, Over> windows = new HashMap<>();
        if (tokens.accept("window")) {
            do {
                Token name = tokens.peek();
                String key = Identifiers.fold(tokens.name());
                tokens.expect("as");
                if (windows.put(key, tokens.parenthesized(this::window)) != null) {
                    throw tokens.error("The window " + Identifiers.quote(name.text()) + " is already defined", name);
                }
            } while (tokens.accept(","));
        }
        return windows;
    }

    private Over window() {
        String base = tokens.atName() && !CLAUSES.contains(tokens.peek().key()) ? tokens.name() : null;
        List<Unbound> partition = tokens.accept("partition by") ? tokens.list(grammar::expression) : List.of();
        Token start = tokens.peek();
        List<Ordering> order = grammar.expressions().orderBy();
        if (order.stream().anyMatch(key -> key.key() instanceof Unbound.Star)) {
            throw tokens.error("A window cannot ORDER BY ALL", start);
        }
        Unit unit = tokens.accept("rows")
                ? Unit.ROWS
                : tokens.accept("range") ? Unit.RANGE : tokens.accept("groups") ? Unit.GROUPS : null;
        return new Over(base, partition, order, unit == null ? null : frame(unit));
    }

    private Over.Frame frame(Unit unit) {
        boolean between = tokens.accept("between");
        Bound start = bound();
        if (between) {
            tokens.expect("and");
        }
        Bound end = between ? bound() : new Bound(Edge.CURRENT_ROW, null);
        return new Over.Frame(unit, start.edge(), start.offset(), end.edge(), end.offset(), exclusion());
    }

    private Bound bound() {
        if (tokens.accept("unbounded preceding")) {
            return new Bound(Edge.UNBOUNDED_PRECEDING, null);
        } else if (tokens.accept("unbounded following")) {
            return new Bound(Edge.UNBOUNDED_FOLLOWING, null);
        } else if (tokens.accept("current row")) {
            return new Bound(Edge.CURRENT_ROW, null);
        }
        Unbound offset = grammar.expression();
        if (!tokens.at("preceding") && !tokens.at("following")) {
            throw tokens.expected("PRECEDING or FOLLOWING");
        }
        return new Bound(tokens.next().is("preceding") ? Edge.PRECEDING : Edge.FOLLOWING, offset);
    }

    private Exclusion exclusion() {
        if (tokens.accept("exclude current row")) {
            return Exclusion.CURRENT_ROW;
        } else if (tokens.accept("exclude group")) {
            return Exclusion.GROUP;
        } else if (tokens.accept("exclude ties")) {
            return Exclusion.TIES;
        }
        tokens.accept("exclude no others");
        return Exclusion.NONE;
    }
}
