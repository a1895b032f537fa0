package io.firepanda.internal.sql.parse;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.command.Command;
import io.firepanda.internal.sql.lex.Token;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Parses INSERT, UPDATE, DELETE, TRUNCATE and MERGE. */
final class WriteParser {
    /** The condition of a WHEN that has none. No text parses as this. */
    private static final Unbound ALWAYS = new Unbound.And(List.of(new Unbound.Literal(Value.TRUE)));

    private final Grammar grammar;
    private final Tokens tokens;

    WriteParser(Grammar grammar) {
        this.grammar = grammar;
        this.tokens = grammar.tokens;
    }

    Write write(List<Relation.Cte> ctes) {
        String verb = tokens.next().key();
        Write.OnConflict shorthand = null;
        if (verb.equals("insert") && tokens.accept("or ignore")) {
            shorthand = new Write.OnConflict(List.of(), null, null);
        } else if (verb.equals("insert") && tokens.accept("or replace")) {
            shorthand = new Write.OnConflict(List.of(), List.of(), null);
        }
        if (verb.equals("truncate")) {
            tokens.accept("table");
        } else if (!verb.equals("update")) {
            tokens.expect(verb.equals("delete") ? "from" : "into");
        }
        List<String> table = tokens.dottedName();
        boolean hasAlias = tokens.accept("as") || (!verb.equals("insert") && tokens.atName() && !tokens.at("set"));
        String alias = hasAlias ? tokens.name() : table.get(table.size() - 1);
        Write.Change change = switch (verb) {
            case "insert" -> insert(shorthand);
            case "update" ->
                new Write.Update(
                        assignments(), tokens.accept("from") ? grammar.from().tables() : null, where());
            case "delete" ->
                new Write.Update(
                        List.of(), tokens.accept("using") ? grammar.from().tables() : null, where());
            case "merge" -> merge();
            default -> new Write.Update(List.of(), null, null);
        };
        return new Write(
                ctes,
                table,
                alias,
                change,
                tokens.accept("returning") ? tokens.list(grammar.expressions()::aliased) : List.of());
    }

    private @Nullable Unbound where() {
        return tokens.accept("where") ? grammar.expression() : null;
    }

    private boolean byName() {
        return !tokens.accept("by position") && tokens.accept("by name");
    }

    private Write.Change insert(Write.@Nullable OnConflict shorthand) {
        boolean byName = byName();
        List<String> columns = byName || grammar.queries().atSubquery() ? List.of() : tokens.optionalNames();
        Relation query = columns.isEmpty() && tokens.accept("default values")
                ? new Relation.Values(List.of(List.of()))
                : grammar.query();
        return new Write.Insert(
                columns, byName, query, shorthand == null && tokens.accept("on conflict") ? onConflict() : shorthand);
    }

    private Write.OnConflict onConflict() {
        tokens.refuse("on constraint");
        List<String> key = tokens.optionalNames();
        tokens.expect("do");
        if (tokens.accept("nothing")) {
            return new Write.OnConflict(key, null, null);
        }
        tokens.expect("update");
        return new Write.OnConflict(key, assignments(), where());
    }

    private List<Unbound.Aliased> assignments() {
        tokens.expect("set");
        return tokens.list(this::assignment).stream().flatMap(List::stream).toList();
    }

    /** {@code a = 1}; {@code (a, b) = (1, 2)}; or {@code (a, b) = 1}, which gives both the one value. */
    private List<Unbound.Aliased> assignment() {
        Token start = tokens.peek();
        boolean isRow = tokens.at("(");
        List<String> columns = isRow ? tokens.optionalNames() : List.of(tokens.name());
        tokens.expect("=");
        Unbound value = grammar.expression();
        List<Unbound> values =
                isRow && value instanceof Unbound.Call call && call.function().equals("row")
                        ? call.arguments()
                        : Collections.nCopies(columns.size(), value);
        if (values.size() != columns.size()) {
            throw tokens.error(
                    "The assignment gives " + values.size() + " values for " + columns.size() + " columns", start);
        }
        return IntStream.range(0, columns.size())
                .mapToObj(index -> new Unbound.Aliased(values.get(index), columns.get(index)))
                .toList();
    }

    private Write.Change merge() {
        tokens.expect("using");
        Relation source = grammar.from().joined();
        Relation.Match match = grammar.from().match();
        List<Write.When> clauses = new ArrayList<>();
        do {
            Token start = tokens.peek();
            Write.When clause = when();
            if (clauses.stream()
                    .anyMatch(earlier -> earlier.side() == clause.side()
                            && earlier.condition().equals(ALWAYS))) {
                throw tokens.error(
                        "An earlier WHEN without a condition takes all the rows that this one is for", start);
            }
            clauses.add(clause);
        } while (tokens.at("when"));
        return new Write.Merge(source, match, clauses);
    }

    private Write.When when() {
        tokens.expect("when");
        Write.Side side = Write.Side.BOTH;
        if (!tokens.accept("matched")) {
            tokens.expect("not matched");
            side = !tokens.accept("by target") && tokens.accept("by source")
                    ? Write.Side.TARGET_ONLY
                    : Write.Side.SOURCE_ONLY;
        }
        Unbound condition = tokens.accept("and") ? grammar.expression() : ALWAYS;
        tokens.expect("then");
        if (tokens.accept("do nothing")) {
            return new Write.When(side, condition, null, List.of(), false, null);
        } else if (tokens.accept("error")) {
            boolean isBare = tokens.at("when") || tokens.at("returning") || tokens.at(";") || tokens.at(Token.Kind.END);
            return new Write.When(
                    side,
                    condition,
                    null,
                    List.of(),
                    false,
                    List.of(
                            isBare
                                    ? Unbound.text("A row of the MERGE met a clause that says ERROR")
                                    : grammar.expression()));
        } else if (side == Write.Side.SOURCE_ONLY) {
            tokens.expect("insert");
            return insertion(condition);
        } else if (tokens.accept("delete")) {
            return new Write.When(side, condition, Command.Action.DELETE, List.of(), false, null);
        }
        tokens.expect("update");
        if (tokens.accept("set *") || !tokens.at("set")) {
            return new Write.When(side, condition, Command.Action.UPDATE, List.of(), byName(), null);
        }
        List<Unbound.Aliased> assignments = assignments();
        return new Write.When(
                side,
                condition,
                Command.Action.UPDATE,
                Lists.map(assignments, Unbound.Aliased::name),
                false,
                Lists.map(assignments, Unbound.Aliased::input));
    }

    private Write.When insertion(Unbound condition) {
        boolean byName = byName();
        List<String> columns = tokens.optionalNames();
        List<Unbound> values = tokens.accept("default values")
                ? List.of()
                : tokens.accept("values") ? tokens.parenthesizedList(grammar::expression) : null;
        if (values == null) {
            tokens.accept("*");
        }
        return new Write.When(Write.Side.SOURCE_ONLY, condition, Command.Action.INSERT, columns, byName, values);
    }
}
