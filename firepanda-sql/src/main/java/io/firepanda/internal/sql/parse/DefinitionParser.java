package io.firepanda.internal.sql.parse;

import io.firepanda.internal.core.Sequence;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.text.TextParser;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.SqlMacro;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.catalog.SchemaName;
import io.firepanda.internal.sql.command.Command.IfExists;
import io.firepanda.internal.sql.lex.Token;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Parses CREATE, DROP, ATTACH and DETACH, after their first word. */
final class DefinitionParser {
    private final Grammar grammar;
    private final Tokens tokens;

    DefinitionParser(Grammar grammar) {
        this.grammar = grammar;
        this.tokens = grammar.tokens;
    }

    private Definition.Subject subject(String verb) {
        Token word = tokens.peek();
        if (word.kind() != Token.Kind.WORD) {
            throw tokens.expected("TABLE, VIEW or another kind of entry");
        }
        tokens.next();
        return switch (word.key()) {
            case "schema", "table", "view", "index", "sequence", "type" ->
                Definition.Subject.valueOf(word.key().toUpperCase(Locale.ROOT));
            case "macro", "function" ->
                tokens.accept("table") ? Definition.Subject.TABLE_MACRO : Definition.Subject.MACRO;
            default ->
                throw tokens.unsupported(
                        verb + " "
                                + (word.key()
                                                + (tokens.at("view") || tokens.at("secret")
                                                        ? " " + tokens.peek().key()
                                                        : ""))
                                        .toUpperCase(Locale.ROOT),
                        word);
        };
    }

    private IfExists ifExists(boolean replaces) {
        return replaces ? IfExists.REPLACE : tokens.accept("if not exists") ? IfExists.SKIP : IfExists.FAIL;
    }

    Statement create() {
        boolean replaces = tokens.accept("or replace");
        tokens.accept("local");
        boolean isTemporary = tokens.accept("temp") || tokens.accept("temporary");
        boolean isUnique = tokens.at("unique index") && tokens.accept("unique");
        Definition.Subject subject = subject("CREATE");
        IfExists ifExists = ifExists(replaces);
        Token start = tokens.peek();
        List<String> name = tokens.dottedName();
        return new Definition.Create(
                name,
                ifExists,
                switch (subject) {
                    case TABLE -> table(isTemporary);
                    case VIEW -> view();
                    case INDEX -> index(isUnique);
                    case MACRO, TABLE_MACRO -> macro();
                    case SEQUENCE -> sequence(start);
                    case TYPE -> type(name.get(name.size() - 1), start);
                    case SCHEMA, DATABASE -> new Definition.Namespace(false);
                });
    }

    private Definition.Storage storage(boolean isTemporary) {
        return new Definition.Storage(
                isTemporary, tokens.accept("partitioned by") ? tokens.parenthesizedList(tokens::name) : List.of());
    }

    private Definition.Content table(boolean isTemporary) {
        if (tokens.at("(") && !tokens.peek(tokens.afterParentheses(0)).is("as")) {
            return new Definition.Columns(new TableParser(grammar).definition(), storage(isTemporary));
        }
        List<String> columns = tokens.optionalNames();
        Definition.Storage storage = storage(isTemporary);
        tokens.expect("as");
        Relation query = grammar.query();
        if (tokens.accept("with no data")) {
            query = new Relation.Limit(query, new Unbound.Literal(Value.integer(0)), false, null);
        }
        tokens.accept("with data");
        return new Definition.Rows(columns, query, storage);
    }

    private Definition.Content view() {
        List<String> columns = tokens.optionalNames();
        tokens.expect("as");
        Token start = tokens.peek();
        Definition.Content view = new Definition.View(columns, grammar.query(), tokens.textSince(start));
        tokens.accept("with data");
        return view;
    }

    private Definition.Content index(boolean isUnique) {
        tokens.expect("on");
        List<String> table = tokens.dottedName();
        if (tokens.accept("using") && !tokens.accept("art")) {
            throw tokens.unsupported("An index of the type " + tokens.peek().text(), tokens.peek());
        }
        Token start = tokens.peek();
        List<Unbound> expressions = tokens.parenthesizedList(() -> {
            Unbound key = grammar.expression();
            if (!tokens.accept("asc")) {
                tokens.accept("desc");
            }
            return key;
        });
        if (tokens.at("where")) {
            throw tokens.unsupported("A partial index", tokens.peek());
        } else if (isUnique
                && !expressions.stream()
                        .allMatch(key ->
                                key instanceof Unbound.Name name && name.parts().size() == 1)) {
            throw tokens.unsupported("A unique index of an expression", start);
        }
        return new Definition.Index(table, isUnique, expressions);
    }

    private Definition.Content macro() {
        List<SqlMacro.Overload> overloads = new ArrayList<>();
        boolean isTable = false;
        do {
            Token opening = tokens.peek();
            tokens.expect("(");
            List<SqlMacro.Parameter> parameters = tokens.listUntil(")", this::parameter);
            tokens.expect("as");
            boolean givesRows = tokens.accept("table");
            if (!overloads.isEmpty() && givesRows != isTable) {
                throw tokens.error("The forms of a macro must all give a table, or all a value", opening);
            }
            isTable = givesRows;
            Token start = tokens.peek();
            Unbound body = isTable ? new Unbound.Scalar(grammar.query()) : grammar.expression();
            boolean bindsNames = !isTable && body.anyMatch(part -> part.isSubquery() || part instanceof Unbound.Lambda);
            overloads.add(new SqlMacro.Overload(parameters, tokens.textSince(start), bindsNames));
        } while (tokens.accept(","));
        return new Definition.Macro(isTable, overloads);
    }

    private SqlMacro.Parameter parameter() {
        String name = tokens.name();
        DataType type = tokens.peek().isLabel() ? grammar.types().type() : null;
        return new SqlMacro.Parameter(
                name, type, tokens.accept(":=") || tokens.accept("=>") ? grammar.expression() : null);
    }

    private Definition.Content sequence(Token name) {
        Map<String, Long> given = new HashMap<>();
        while (tokens.at(Token.Kind.WORD)) {
            Token option = tokens.peek();
            boolean isNegated = tokens.accept("no");
            String word = tokens.next().key();
            if (!List.of("increment", "start", "minvalue", "maxvalue", "cycle").contains(word)) {
                throw tokens.unsupported("The option " + word.toUpperCase(Locale.ROOT) + " of a sequence", option);
            }
            tokens.accept(word.equals("start") ? "with" : "by");
            if (!isNegated && given.put(word, word.equals("cycle") ? 1 : integer()) != null) {
                throw tokens.error("The option is given twice", option);
            }
        }
        long increment = given.getOrDefault("increment", 1L);
        long min = given.getOrDefault("minvalue", increment > 0 ? 1 : Long.MIN_VALUE);
        long max = given.getOrDefault("maxvalue", increment > 0 ? Long.MAX_VALUE : -1);
        long start = given.getOrDefault("start", increment > 0 ? min : max);
        if (increment == 0 || min >= max || start < min || start > max) {
            throw tokens.error(
                    "A sequence needs an increment other than 0, a minimum below its maximum, and a start between them",
                    name);
        }
        return new Definition.Counter(new Sequence.Options(start, increment, min, max, given.containsKey("cycle")));
    }

    private long integer() {
        String sign = !tokens.accept("+") && tokens.accept("-") ? "-" : "";
        Value value = tokens.at(Token.Kind.NUMBER)
                ? TextParser.parse(sign + tokens.peek().text(), DataType.BIGINT)
                : null;
        if (value == null) {
            throw tokens.expected("a BIGINT");
        }
        tokens.next();
        return value.asLong();
    }

    private Definition.Content type(String name, Token start) {
        if (TypeDescriptor.named(Identifiers.fold(name)) != null) {
            throw tokens.error("There is already a type named " + Identifiers.quote(name), start);
        }
        tokens.expect("as");
        if (tokens.at("enum (")
                && tokens.peek(2).kind() != Token.Kind.STRING
                && !tokens.peek(2).is(")")) {
            tokens.next();
            return new Definition.Labels(tokens.parenthesized(grammar::query));
        }
        return new Definition.Type(grammar.types().type());
    }

    Statement drop() {
        Definition.Subject subject = subject("DROP");
        boolean ifExists = tokens.accept("if exists");
        return new Definition.Drop(
                subject,
                tokens.list(tokens::dottedName),
                ifExists,
                !tokens.accept("restrict") && tokens.accept("cascade"));
    }

    Statement attach() {
        IfExists ifExists = ifExists(tokens.accept("or replace"));
        tokens.accept("database");
        Token path = tokens.peek();
        if (!tokens.at(Token.Kind.STRING)) {
            throw tokens.expected("':memory:', or a folder in quotes");
        }
        boolean isInMemory = tokens.next().text().matches("(:memory:)?");
        String name = tokens.accept("as")
                ? tokens.name()
                : isInMemory
                        ? SchemaName.DEFAULT.database()
                        : path.text().replaceAll("[/\\\\]+$|^.*[/\\\\](?=[^/\\\\])", "");
        List<String> options = tokens.at("(") ? tokens.parenthesizedList(() -> attachOption(isInMemory)) : List.of();
        if (!isInMemory && !options.contains("type")) {
            throw tokens.unsupported("ATTACH of a database file (a folder of Delta tables needs TYPE delta)", path);
        }
        return new Definition.Create(
                List.of(name),
                ifExists,
                isInMemory
                        ? new Definition.Namespace(true)
                        : new Definition.Attachment(path.text(), options.contains("read_only")));
    }

    /** The option's name; empty for one that is turned off. */
    private String attachOption(boolean isInMemory) {
        Token option = tokens.next();
        if (isInMemory || !(option.is("type") || option.is("read_only"))) {
            throw tokens.unsupported("The option " + option.text().toUpperCase(Locale.ROOT) + " of ATTACH", option);
        } else if (option.is("read_only")) {
            return !tokens.accept("true") && tokens.accept("false") ? "" : option.key();
        }
        Token type = tokens.next();
        if (!type.text().equalsIgnoreCase("delta")) {
            throw tokens.unsupported("ATTACH of the type " + type.text(), type);
        }
        return option.key();
    }

    Statement detach() {
        tokens.accept("database");
        boolean ifExists = tokens.accept("if exists");
        return new Definition.Drop(Definition.Subject.DATABASE, List.of(List.of(tokens.name())), ifExists, true);
    }
}
