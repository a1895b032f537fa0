package io.firepanda.internal.sql.parse;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.catalog.SchemaName;
import io.firepanda.internal.sql.command.Command;
import io.firepanda.internal.sql.lex.Token;
import io.firepanda.internal.sql.lex.Token.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Parses one statement, and refuses by name those of DuckDB's that we lack. */
final class StatementParser {
    private static final Set<String> UNSUPPORTED = Tokens.words("comment export import release savepoint");
    private static final Set<String> WRITES = Tokens.words("insert update delete merge truncate");

    /** DuckDB's extensions whose work is built in. */
    private static final Set<String> BUILT_IN_EXTENSIONS =
            Tokens.words("autocomplete core_functions icu json parquet delta excel httpfs");

    private static final Set<String> LISTING_PRAGMAS =
            Tokens.words("database_list show_databases show_tables show_tables_expanded table_info version");
    private static final Pattern TUNING_PRAGMAS = Pattern.compile(
            "(force_)?checkpoint|(disable_)?verify_\\w+|(en|dis)able_(checkpoint_on_shutdown|object_cache|optimizer|(print_)?progress_bar|verification)|disable_profil(e|ing)");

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
        } else if (tokens.at("describe") || tokens.at("desc") || tokens.at("show") || tokens.at("summarize")) {
            return new Statement.Report(grammar.queries().report());
        } else if (tokens.at("with") || WRITES.contains(first.key())) {
            List<Relation.Cte> ctes = grammar.queries().with();
            return WRITES.contains(tokens.peek().key())
                    ? new WriteParser(grammar).write(ctes)
                    : new Statement.Query(QueryParser.under(ctes, grammar.query()));
        } else if (tokens.at("(") || grammar.queries().atQuery()) {
            return new Statement.Query(grammar.query());
        }
        return command(first);
    }

    private Statement command(Token first) {
        Supplier<Statement> rest = switch (first.key()) {
            case "explain" -> this::explain;
            case "create" -> new DefinitionParser(grammar)::create;
            case "drop" -> new DefinitionParser(grammar)::drop;
            case "attach" -> new DefinitionParser(grammar)::attach;
            case "detach" -> new DefinitionParser(grammar)::detach;
            case "alter" -> new AlterParser(grammar)::alter;
            case "begin", "start" -> this::begin;
            case "commit", "end", "rollback", "abort" -> () -> end(first);
            case "use" -> () -> new Statement.Use(tokens.dottedName());
            case "set" -> this::set;
            case "reset" -> this::reset;
            case "copy" -> this::copy;
            case "prepare" -> this::prepare;
            case "execute" -> () -> new Statement.Execute(Identifiers.fold(tokens.name()), arguments());
            case "deallocate" -> this::deallocate;
            case "pragma" -> this::pragma;
            case "call" -> this::call;
            case "optimize" -> () -> new Statement.Maintain(tokens.dottedName(), true, null);
            case "analyze", "analyse", "vacuum", "checkpoint", "force", "install", "load" -> () -> tuning(first);
            default -> throw tokens.expected("a statement");
        };
        tokens.next();
        return rest.get();
    }

    private Statement explain() {
        List<String> options = new ArrayList<>();
        if (tokens.at("(") && !grammar.queries().atSubquery()) {
            options.addAll(tokens.parenthesizedList(this::explainOption));
        } else if (tokens.accept("analyze") || tokens.accept("analyse")) {
            options.add("analyze");
        }
        if (WRITES.contains(tokens.peek().key()) || tokens.at("create") || tokens.at("copy") || tokens.at("execute")) {
            throw tokens.unsupported("EXPLAIN of a statement other than a query", tokens.peek());
        }
        boolean analyze = options.removeIf("analyze"::equals);
        return new Statement.Explain(grammar.query(), analyze, options);
    }

    private String explainOption() {
        String name = tokens.label();
        return Identifiers.fold(tokens.at(",") || tokens.at(")") ? name : name + " " + tokens.label());
    }

    private Statement begin() {
        skipTransaction();
        return new Statement.Ready(new Command.Begin(!tokens.accept("read write") && tokens.accept("read only")));
    }

    private Statement end(Token verb) {
        skipTransaction();
        if (tokens.at("to")) {
            throw tokens.unsupported("ROLLBACK TO SAVEPOINT", verb);
        }
        return new Statement.Ready(new Command.End(verb.is("commit") || verb.is("end")));
    }

    private void skipTransaction() {
        if (!tokens.accept("transaction")) {
            tokens.accept("work");
        }
    }

    private String settingName() {
        if (!tokens.accept("session") && !tokens.accept("global")) {
            tokens.accept("local");
        }
        return tokens.accept("time zone") ? "timezone" : Identifiers.fold(tokens.name());
    }

    private Statement set() {
        boolean isVariable = tokens.accept("variable");
        String name = isVariable ? Identifiers.fold(tokens.name()) : settingName();
        if (!tokens.accept("=") && !tokens.accept("to") && !name.equals("timezone") && !name.equals("schema")) {
            throw tokens.expected("= or TO");
        } else if (isVariable) {
            return new Statement.SetVariable(name, grammar.expression());
        }
        return tokens.accept("default")
                ? reset(name)
                : new Statement.SetSetting(name, wordsAsText(grammar.expression()));
    }

    private Statement reset() {
        return tokens.accept("variable")
                ? new Statement.Ready(new Command.SetVariable(Identifiers.fold(tokens.name()), null))
                : reset(settingName());
    }

    private static Statement reset(String name) {
        return new Statement.Ready(
                name.equals("schema") || name.equals("search_path")
                        ? new Command.Use(List.of(SchemaName.DEFAULT))
                        : new Command.SetSetting(name, null));
    }

    /** In a setting or an option, a bare word is a string and parentheses make a list. */
    private static Unbound wordsAsText(Unbound value) {
        if (value instanceof Unbound.Call call && call.function().equals("row")) {
            return Unbound.call("list_value", Unbound.mapAll(call.arguments(), StatementParser::wordsAsText));
        }
        return value instanceof Unbound.Name name ? Unbound.text(String.join(".", name.parts())) : value;
    }

    private Statement copy() {
        tokens.refuse("from database");
        if (tokens.at("(")) {
            return copyTo(tokens.parenthesized(grammar::query));
        }
        Relation.Named table = tokens.mark(tokens.peek(), new Relation.Named(tokens.dottedName()));
        List<String> columns = tokens.optionalNames();
        if (tokens.accept("from")) {
            return new Write(
                    List.of(), table.parts(), table.name(), new Write.Copy(columns, path(), copyOptions()), List.of());
        }
        return copyTo(columns.isEmpty() ? Select.all(table) : Select.of(Lists.map(columns, Unbound::name), table));
    }

    private Statement copyTo(Relation query) {
        tokens.expect("to");
        return new Statement.CopyTo(query, path(), copyOptions());
    }

    private String path() {
        if (!tokens.at(Kind.STRING)) {
            throw tokens.expected("a path in quotes");
        }
        return tokens.next().text();
    }

    private Map<String, Unbound> copyOptions() {
        tokens.accept("with");
        Map<String, Unbound> options = new LinkedHashMap<>();
        if (tokens.at("(")) {
            tokens.parenthesizedList(this::copyOption).forEach(option -> options.put(option.name(), option.input()));
        }
        // PostgreSQL's older form, as in CSV HEADER DELIMITER ';'.
        while (tokens.at(Kind.WORD)) {
            String name = tokens.next().key();
            tokens.accept("as");
            options.put(
                    name.equals("csv") ? "format" : name,
                    name.equals("csv")
                            ? Unbound.text(name)
                            : tokens.at(Kind.STRING)
                                    ? Unbound.text(tokens.next().text())
                                    : new Unbound.Literal(Value.TRUE));
        }
        return options;
    }

    private Unbound.Aliased copyOption() {
        String name = Identifiers.fold(tokens.label());
        tokens.accept("=");
        return new Unbound.Aliased(
                tokens.at(",") || tokens.at(")") ? new Unbound.Literal(Value.TRUE) : wordsAsText(grammar.expression()),
                name);
    }

    /** The statement has parameters of its own, and is kept as text. */
    private Statement prepare() {
        String name = Identifiers.fold(tokens.name());
        if (tokens.at("(")) {
            throw tokens.unsupported("PREPARE with the types of its parameters", tokens.peek());
        }
        tokens.expect("as");
        Token start = tokens.peek();
        if (tokens.at("prepare") || tokens.at("execute")) {
            throw tokens.expected("a statement other than PREPARE or EXECUTE");
        }
        new StatementParser(new Grammar(tokens)).statement();
        return new Statement.Ready(new Command.Prepare(name, tokens.textSince(start)));
    }

    private Statement deallocate() {
        tokens.accept("prepare");
        return new Statement.Ready(new Command.Prepare(Identifiers.fold(tokens.name()), null));
    }

    private List<Unbound> arguments() {
        return tokens.accept("(") ? tokens.listUntil(")", grammar.calls()::argument) : List.of();
    }

    private Statement pragma() {
        Token start = tokens.peek();
        String name = Identifiers.fold(tokens.label());
        if (tokens.accept("=")) {
            return new Statement.SetSetting(name, wordsAsText(grammar.expression()));
        }
        List<Unbound> arguments = arguments();
        if (LISTING_PRAGMAS.contains(name)) {
            return new Statement.Report(new Relation.TableCall("pragma_" + name, arguments, false));
        } else if (!TUNING_PRAGMAS.matcher(name).matches()) {
            throw tokens.unsupported("PRAGMA " + name, start);
        }
        return Statement.Ready.NOTHING;
    }

    private Statement call() {
        if (tokens.at("checkpoint (") || tokens.at("force_checkpoint (")) {
            return pragma();
        } else if (tokens.at(Kind.STRING)) {
            throw tokens.expected("a table function");
        }
        return new Statement.Report(grammar.from().joined());
    }

    /** What only tunes DuckDB. */
    private Statement tuning(Token verb) {
        if (verb.is("install") || verb.is("load") || (verb.is("force") && tokens.accept("install"))) {
            String extension = Identifiers.fold(tokens.name());
            if (!BUILT_IN_EXTENSIONS.contains(extension)) {
                throw tokens.unsupported("The extension " + extension, verb);
            }
            return Statement.Ready.NOTHING;
        } else if (verb.is("force")) {
            tokens.expect("checkpoint");
        } else if (verb.is("vacuum") && !tokens.accept("analyze")) {
            tokens.accept("analyse");
        }
        if (tokens.atName()) {
            List<String> table = tokens.dottedName();
            tokens.optionalNames();
            if (verb.is("vacuum")) {
                return new Statement.Maintain(table, false, tokens.accept("retain") ? hours() : null);
            }
        }
        return Statement.Ready.NOTHING;
    }

    private Duration hours() {
        if (!tokens.at(Kind.NUMBER) || !tokens.peek().text().matches("\\d{1,9}")) {
            throw tokens.expected("a whole number of hours");
        }
        Duration time = Duration.ofHours(Long.parseLong(tokens.next().text()));
        tokens.expect("hours");
        return time;
    }
}
