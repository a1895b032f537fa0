package io.firepanda.internal.sql.parse;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.SetOpKind;
import io.firepanda.internal.plan.unbound.GroupBy;
import io.firepanda.internal.plan.unbound.Ordering;
import io.firepanda.internal.plan.unbound.Over;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.lex.Token;
import io.firepanda.internal.sql.report.Reports;
import io.firepanda.internal.sql.report.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses queries: WITH, set operations, SELECT and its clauses, ORDER BY and LIMIT. */
final class QueryParser {
    private static final Set<String> STARTS =
            Tokens.words("select with from table pivot pivot_wider unpivot pivot_longer describe summarize show");
    private static final Set<String> CONTINUATIONS = Tokens.words(") union intersect except order limit offset fetch");

    private final Grammar grammar;
    private final Tokens tokens;

    QueryParser(Grammar grammar) {
        this.grammar = grammar;
        this.tokens = grammar.tokens;
    }

    boolean atQuery() {
        return startsQuery(0) || atSubquery();
    }

    /** Whether a query in parentheses comes next, and not an expression or a join that only begins with one. */
    boolean atSubquery() {
        int ahead = 0;
        for (; tokens.peek(ahead).is("("); ahead++) {
            if (ahead > 0
                    && !CONTINUATIONS.contains(
                            tokens.peek(tokens.afterParentheses(ahead)).key())) {
                return false;
            }
        }
        return ahead > 0 && startsQuery(ahead);
    }

    private boolean startsQuery(int ahead) {
        Token token = tokens.peek(ahead);
        return STARTS.contains(token.key())
                || (token.is("values") && tokens.peek(ahead + 1).is("("));
    }

    Relation query() {
        int outside = tokens.descend();
        List<Relation.Cte> ctes = with();
        Relation body =
                limited(ordered(setOperations(false), grammar.expressions().orderBy()));
        tokens.refuse("for update", "for share");
        tokens.ascend(outside);
        return under(ctes, body);
    }

    static Relation under(List<Relation.Cte> ctes, Relation body) {
        return ctes.isEmpty() ? body : new Relation.With(ctes, body);
    }

    /** A WITH clause if one comes next. */
    List<Relation.Cte> with() {
        if (!tokens.accept("with")) {
            return List.of();
        }
        boolean recursive = tokens.accept("recursive");
        return tokens.list(() -> tokens.mark(tokens.peek(), cte(recursive)));
    }

    private Relation.Cte cte(boolean recursive) {
        String name = tokens.name();
        List<String> columns = tokens.optionalNames();
        List<Unbound> keys =
                tokens.accept("using key") ? tokens.parenthesizedList(grammar.expressions()::aliased) : List.of();
        tokens.expect("as");
        boolean materialized = !tokens.accept("not materialized") && tokens.accept("materialized");
        return new Relation.Cte(name, columns, tokens.parenthesized(this::query), materialized, recursive, keys);
    }

    /** INTERSECT binds tighter than the others. A run of one operator becomes one node. */
    private Relation setOperations(boolean intersections) {
        List<Relation> inputs = new ArrayList<>(List.of(intersections ? term() : setOperations(true)));
        Operator current = null;
        while (intersections ? tokens.at("intersect") : tokens.at("union") || tokens.at("except")) {
            Operator next = operator();
            if (current != null && (!next.equals(current) || next.kind() != SetOpKind.UNION)) {
                tokens.deepen();
                inputs = new ArrayList<>(List.of(current.apply(inputs)));
            }
            current = next;
            inputs.add(intersections ? term() : setOperations(true));
        }
        return current == null ? inputs.get(0) : current.apply(inputs);
    }

    private record Operator(SetOpKind kind, boolean all, boolean byName) {
        Relation apply(List<Relation> inputs) {
            return new Relation.SetOp(kind, all, byName, inputs, List.of());
        }
    }

    private Operator operator() {
        SetOpKind kind = SetOpKind.valueOf(tokens.next().key().toUpperCase(Locale.ROOT));
        boolean all = !tokens.accept("distinct") && tokens.accept("all");
        return new Operator(kind, all, kind == SetOpKind.UNION && tokens.accept("by name"));
    }

    private Relation term() {
        Token start = tokens.peek();
        return tokens.mark(
                start,
                switch (start.key()) {
                    case "(" -> tokens.parenthesized(this::query);
                    case "select", "from" -> select();
                    case "values" -> values();
                    case "table" -> {
                        tokens.next();
                        yield Select.all(new Relation.Named(tokens.dottedName()));
                    }
                    case "pivot", "pivot_wider" -> grammar.pivots().pivotStatement();
                    case "unpivot", "pivot_longer" -> grammar.pivots().unpivotStatement();
                    case "describe", "summarize", "show" -> report();
                    case "insert", "update", "delete", "merge" ->
                        throw tokens.unsupported(start.key().toUpperCase(Locale.ROOT) + " inside a query", start);
                    default -> throw tokens.expected("a query");
                });
    }

    Relation values() {
        tokens.expect("values");
        List<List<Unbound>> rows = new ArrayList<>();
        do {
            rows.add(tokens.parenthesizedList(grammar::expression));
        } while (tokens.accept(",") && tokens.at("("));
        return new Relation.Values(rows);
    }

    /** DESCRIBE or SUMMARIZE, of a query or a table. */
    Relation report() {
        boolean summarizes = tokens.next().is("summarize");
        Relation listing = summarizes ? null : listing();
        if (listing != null) {
            return listing;
        }
        Relation subject = atQuery() ? query() : grammar.from().joined();
        return summarizes ? Summary.of(subject) : Reports.describe(subject);
    }

    /** What SHOW lists, if it is no table or query. */
    private @Nullable Relation listing() {
        List<Unbound> arguments = List.of();
        String function;
        if (tokens.accept("tables from")) {
            function = "pragma_show_tables";
            arguments = List.of(new Unbound.Name(tokens.dottedName()));
        } else if (tokens.accept("all tables") || tokens.accept("all") || tokens.at(";") || tokens.at(Token.Kind.END)) {
            function = "pragma_show_tables_expanded";
        } else if (tokens.at("tables") || tokens.at("databases") || tokens.at("schemas") || tokens.at("variables")) {
            function = "pragma_show_" + tokens.next().key();
        } else {
            return null;
        }
        return new Relation.TableCall(function, arguments, false);
    }

    private Relation select() {
        Relation from = tokens.accept("from") ? grammar.from().tables() : null;
        List<Unbound> items = List.of(Unbound.Star.ALL);
        List<Unbound> distinctOn = null;
        if (tokens.accept("select")) {
            if (!tokens.accept("all") && tokens.accept("distinct")) {
                distinctOn = tokens.accept("on") ? tokens.parenthesizedList(grammar::expression) : List.of();
            }
            items = tokens.list(grammar.expressions()::aliased);
            tokens.refuse("into");
            if (from == null && tokens.accept("from")) {
                from = grammar.from().tables();
            }
        }
        if (from != null) {
            from = grammar.from().sampled(from);
        }
        Unbound where = clause("where");
        GroupBy groupBy = tokens.accept("group by") ? groupBy() : GroupBy.NONE;
        Unbound having = clause("having");
        Map<String, Over> windows = grammar.windows().definitions();
        Unbound qualify = clause("qualify");
        if (from != null) {
            from = grammar.from().sampled(from);
        }
        return new Select(items, from, where, groupBy, having, windows, qualify, distinctOn, List.of());
    }

    private @Nullable Unbound clause(String keyword) {
        return tokens.accept(keyword) ? grammar.expression() : null;
    }

    private GroupBy groupBy() {
        if (tokens.accept("all") || tokens.accept("*")) {
            return GroupBy.ALL;
        }
        return GroupBy.ofSets(tokens.list(this::groupingSets).stream()
                .reduce(GroupBy::product)
                .orElseThrow());
    }

    private List<List<Unbound>> groupingSets() {
        if (tokens.accept("grouping sets")) {
            int outside = tokens.descend();
            List<List<Unbound>> sets = tokens.parenthesizedList(this::groupingSets).stream()
                    .flatMap(List::stream)
                    .toList();
            tokens.ascend(outside);
            return sets;
        } else if (tokens.at("rollup (") || tokens.at("cube (")) {
            boolean cube = tokens.next().is("cube");
            List<List<Unbound>> units = tokens.parenthesizedList(() -> keysOf(grammar.expression()));
            return cube ? GroupBy.cube(units) : GroupBy.rollup(units);
        }
        return List.of(keysOf(grammar.expression()));
    }

    /** In GROUP BY, parentheses list keys rather than make a row. */
    private static List<Unbound> keysOf(Unbound key) {
        return key instanceof Unbound.Call call && call.function().equals("row")
                ? call.arguments().stream()
                        .flatMap(part -> keysOf(part).stream())
                        .toList()
                : List.of(key);
    }

    private static Relation ordered(Relation query, List<Ordering> order) {
        if (order.isEmpty()) {
            return query;
        } else if (query instanceof Select select && select.order().isEmpty()) {
            return select.withOrder(order);
        } else if (query instanceof Relation.SetOp op && op.order().isEmpty()) {
            return new Relation.SetOp(op.kind(), op.all(), op.byName(), op.inputs(), order);
        }
        return Select.all(query).withOrder(order);
    }

    private Relation limited(Relation query) {
        Token start = tokens.peek();
        Unbound offset = offset();
        Unbound limit = null;
        boolean percent = false;
        if (tokens.accept("limit")) {
            limit = tokens.accept("all") ? null : grammar.expression();
            percent = tokens.accept("%") || tokens.accept("percent");
        } else if (tokens.accept("fetch first") || tokens.accept("fetch next")) {
            limit = acceptRows() ? new Unbound.Literal(Value.integer(1)) : grammar.expression();
            acceptRows();
            tokens.refuse("with ties");
            tokens.expect("only");
        }
        offset = offset == null ? offset() : offset;
        return limit == null && offset == null
                ? query
                : tokens.mark(start, new Relation.Limit(query, limit, percent, offset));
    }

    private @Nullable Unbound offset() {
        Unbound offset = clause("offset");
        if (offset != null) {
            acceptRows();
        }
        return offset;
    }

    private boolean acceptRows() {
        return tokens.accept("rows") || tokens.accept("row");
    }
}
