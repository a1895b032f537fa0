package io.firepanda.internal.sql.parse;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Schemas;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.command.Command;
import io.firepanda.internal.sql.command.Command.IfExists;
import io.firepanda.internal.sql.lex.Token;
import io.firepanda.internal.sql.lex.Token.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Parses one statement, and refuses by name those of DuckDB's that have no meaning over immutable frames. */
final class StatementParser {
    private static final Set<String> UNSUPPORTED = Tokens.words("""
            abort alter analyse analyze attach begin call checkpoint comment commit deallocate delete detach end execute
            export force import install load merge pragma prepare rollback start truncate update use vacuum""");

    private final Grammar grammar;
    private final Tokens tokens;

    StatementParser(Grammar grammar) {
        this.grammar = grammar;
        this.tokens = grammar.tokens;
    }

    Statement statement() {
        Token first = tokens.peek();
        if (UNSUPPORTED.contains(first.key())) {
            throw tokens.unsupported("The statement " + first.key().toUpperCase(Locale.ROOT), first);
        } else if (tokens.accept("explain")) {
            return explain();
        } else if (tokens.accept("show tables")) {
            return new Statement.ShowTables();
        } else if (tokens.at("describe") || tokens.at("desc") || tokens.at("show") || tokens.at("summarize")) {
            return new Statement.Report(grammar.queries().report());
        } else if (tokens.accept("create")) {
            return create();
        } else if (tokens.at("with") || tokens.at("insert")) {
            List<Relation.Cte> ctes = grammar.queries().with();
            return tokens.accept("insert")
                    ? insert(ctes)
                    : new Statement.Query(QueryParser.under(ctes, grammar.query()));
        } else if (tokens.accept("drop")) {
            return drop();
        } else if (tokens.accept("set")) {
            return set();
        } else if (tokens.accept("reset")) {
            return new Statement.Ready(new Command.ResetSetting(settingName()));
        } else if (tokens.accept("copy")) {
            return copy();
        } else if (!tokens.at("(") && !grammar.queries().atQuery()) {
            throw tokens.expected("a statement");
        }
        return new Statement.Query(grammar.query());
    }

    private Statement explain() {
        List<String> options = new ArrayList<>();
        if (tokens.at("(") && !grammar.queries().atSubquery()) {
            options.addAll(tokens.parenthesizedList(this::explainOption));
        } else if (tokens.accept("analyze") || tokens.accept("analyse")) {
            options.add("analyze");
        }
        if (tokens.at("insert") || tokens.at("create") || tokens.at("copy")) {
            throw tokens.unsupported("EXPLAIN of a statement other than a query", tokens.peek());
        }
        boolean analyze = options.removeIf("analyze"::equals);
        return new Statement.Explain(grammar.query(), analyze, options);
    }

    private String explainOption() {
        String name = tokens.label();
        return Identifiers.fold(tokens.at(",") || tokens.at(")") ? name : name + " " + tokens.label());
    }

    private Relation.Named tableName() {
        Token start = tokens.peek();
        List<String> parts = tokens.dottedName();
        if (parts.size() > 1 && !Schemas.isBuiltIn(parts.subList(0, parts.size() - 1))) {
            throw tokens.unsupported("A schema other than main", start);
        }
        return tokens.mark(start, new Relation.Named(parts));
    }

    /** Takes TABLE or VIEW, and says whether it was VIEW. */
    private boolean isView(String verb) {
        Token object = tokens.peek();
        if (tokens.accept("table") || tokens.accept("view")) {
            return object.is("view");
        }
        throw object.kind() == Kind.WORD
                ? tokens.unsupported(verb + " " + object.key().toUpperCase(Locale.ROOT), object)
                : tokens.expected("TABLE or VIEW");
    }

    private Statement create() {
        boolean replace = tokens.accept("or replace");
        tokens.accept("local");
        if (!tokens.accept("temp")) {
            tokens.accept("temporary");
        }
        boolean isType = tokens.accept("type");
        boolean view = !isType && isView("CREATE");
        IfExists ifExists = replace ? IfExists.REPLACE : tokens.accept("if not exists") ? IfExists.SKIP : IfExists.FAIL;
        if (isType) {
            return createType(ifExists);
        }
        String name = tableName().name();
        if (!view && tokens.at("(") && !tokens.peek(tokens.afterParentheses(0)).is("as")) {
            return new Statement.CreateTable(name, ifExists, new TableParser(grammar).definition());
        }
        List<String> columns = tokens.optionalNames();
        tokens.expect("as");
        Relation query = grammar.query();
        if (!view && tokens.accept("with no data")) {
            query = new Relation.Limit(query, new Unbound.Literal(Value.integer(0)), false, null);
        }
        tokens.accept("with data");
        return new Statement.CreateAs(name, view, ifExists, columns, query);
    }

    private Statement createType(IfExists ifExists) {
        Token start = tokens.peek();
        String name = tableName().name();
        if (TypeDescriptor.named(Identifiers.fold(name)) != null) {
            throw tokens.error("There is already a type named " + Identifiers.quote(name), start);
        }
        tokens.expect("as");
        if (tokens.at("enum (")
                && tokens.peek(2).kind() != Kind.STRING
                && !tokens.peek(2).is(")")) {
            tokens.next();
            return new Statement.CreateEnum(name, ifExists, tokens.parenthesized(grammar::query));
        }
        return new Statement.Ready(
                new Command.CreateType(name, ifExists, grammar.types().type()));
    }

    private Statement insert(List<Relation.Cte> ctes) {
        tokens.refuse("or replace", "or ignore");
        tokens.expect("into");
        Relation.Named table = tableName();
        boolean byName = !tokens.accept("by position") && tokens.accept("by name");
        List<String> columns = byName || grammar.queries().atSubquery() ? List.of() : tokens.optionalNames();
        Relation query = tokens.accept("default values") ? new Relation.Values(List.of(List.of())) : grammar.query();
        tokens.refuse("on conflict", "returning");
        return new Statement.Insert(table, columns, byName, ctes, query);
    }

    private Statement drop() {
        boolean isType = tokens.accept("type");
        boolean view = !isType && isView("DROP");
        boolean ifExists = tokens.accept("if exists");
        String name = tableName().name();
        if (!tokens.accept("cascade")) {
            tokens.accept("restrict");
        }
        return new Statement.Ready(
                isType ? new Command.DropType(name, ifExists) : new Command.Drop(name, view, ifExists));
    }

    private String settingName() {
        tokens.refuse("variable");
        if (!tokens.accept("session") && !tokens.accept("global")) {
            tokens.accept("local");
        }
        return tokens.accept("time zone") ? "timezone" : Identifiers.fold(tokens.name());
    }

    private Statement set() {
        String name = settingName();
        if (!tokens.accept("=") && !tokens.accept("to") && !name.equals("timezone")) {
            throw tokens.expected("= or TO");
        }
        return tokens.accept("default")
                ? new Statement.Ready(new Command.ResetSetting(name))
                : new Statement.SetSetting(name, wordsAsText(grammar.expression()));
    }

    /** In a setting or an option, a bare word is a string and parentheses make a list. */
    private static Unbound wordsAsText(Unbound value) {
        if (value instanceof Unbound.Call call && call.function().equals("row")) {
            return Unbound.call("list_value", Unbound.mapAll(call.arguments(), StatementParser::wordsAsText));
        }
        return value instanceof Unbound.Name name ? Unbound.text(String.join(".", name.parts())) : value;
    }

    private Statement copy() {
        Relation query;
        if (tokens.at("(")) {
            query = tokens.parenthesized(grammar::query);
        } else {
            Relation table = tableName();
            List<Unbound> columns =
                    tokens.optionalNames().stream().<Unbound>map(Unbound::name).toList();
            query = columns.isEmpty() ? Select.all(table) : Select.of(columns, table);
        }
        if (tokens.at("from")) {
            throw tokens.unsupported("COPY FROM", tokens.peek());
        }
        tokens.expect("to");
        if (!tokens.at(Kind.STRING)) {
            throw tokens.expected("a path in quotes");
        }
        String path = tokens.next().text();
        tokens.accept("with");
        Map<String, Unbound> options = new LinkedHashMap<>();
        if (tokens.at("(")) {
            tokens.parenthesizedList(this::copyOption).forEach(option -> options.put(option.name(), option.input()));
        }
        return new Statement.CopyTo(query, path, options);
    }

    private Unbound.Aliased copyOption() {
        String name = Identifiers.fold(tokens.label());
        tokens.accept("=");
        return new Unbound.Aliased(
                tokens.at(",") || tokens.at(")") ? new Unbound.Literal(Value.TRUE) : wordsAsText(grammar.expression()),
                name);
    }
}
