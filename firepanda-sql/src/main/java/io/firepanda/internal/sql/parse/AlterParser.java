package io.firepanda.internal.sql.parse;

import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.lex.Token;
import io.firepanda.types.DataType;
import java.util.List;
import java.util.Locale;

/** Parses ALTER, after that word. */
final class AlterParser {
    private final Grammar grammar;
    private final Tokens tokens;

    AlterParser(Grammar grammar) {
        this.grammar = grammar;
        this.tokens = grammar.tokens;
    }

    Statement alter() {
        Token subject = tokens.peek();
        if (!tokens.accept("table") && !tokens.accept("view")) {
            throw subject.kind() == Token.Kind.WORD
                    ? tokens.unsupported("ALTER " + subject.key().toUpperCase(Locale.ROOT), subject)
                    : tokens.expected("TABLE or VIEW");
        }
        boolean ifExists = tokens.accept("if exists");
        List<String> name = tokens.dottedName();
        Definition.Alteration alteration;
        if (tokens.accept("rename to")) {
            alteration = new Definition.Rename(tokens.name());
        } else if (subject.is("view")) {
            throw tokens.expected("RENAME TO");
        } else {
            alteration = alteration();
        }
        return new Definition.Alter(name, subject.is("view"), ifExists, alteration);
    }

    private Definition.Alteration alteration() {
        tokens.refuse("drop constraint", "set partitioned by", "set sorted by", "reset");
        if (tokens.accept("add")) {
            return addition();
        } else if (tokens.accept("drop")) {
            tokens.accept("column");
            boolean ifExists = tokens.accept("if exists");
            List<String> path = tokens.dottedName();
            if (!tokens.accept("cascade")) {
                tokens.accept("restrict");
            }
            return new Definition.DropColumn(path, ifExists);
        } else if (tokens.accept("rename")) {
            tokens.accept("column");
            List<String> path = tokens.dottedName();
            tokens.expect("to");
            return new Definition.RenameColumn(path, tokens.name());
        } else if (!tokens.accept("alter")) {
            throw tokens.expected("ADD, DROP, RENAME or ALTER");
        }
        tokens.accept("column");
        return ofColumn(tokens.name());
    }

    private Definition.Alteration addition() {
        if (tokens.accept("constraint")) {
            tokens.name();
        }
        tokens.refuse("foreign key");
        boolean primary = tokens.accept("primary key");
        if (primary || tokens.accept("unique")) {
            return new Definition.AddKey(tokens.parenthesizedList(tokens::name), primary);
        } else if (tokens.accept("check")) {
            return new Definition.AddCheck(tokens.parenthesized(grammar::expression));
        }
        tokens.accept("column");
        boolean ifAbsent = tokens.accept("if not exists");
        List<String> path = tokens.dottedName();
        return new Definition.AddColumn(path, ifAbsent, new TableParser(grammar).onlyColumn(path.get(path.size() - 1)));
    }

    private Definition.Alteration ofColumn(String column) {
        if (tokens.accept("set default")) {
            return new Definition.SetDefault(column, grammar.expression());
        } else if (tokens.accept("drop default")) {
            return new Definition.SetDefault(column, null);
        } else if (tokens.accept("set not null")) {
            return new Definition.SetNotNull(column, true);
        } else if (tokens.accept("drop not null")) {
            return new Definition.SetNotNull(column, false);
        }
        tokens.accept("set data");
        tokens.expect("type");
        DataType type = tokens.at("using") ? null : grammar.types().type();
        tokens.refuse("collate");
        return new Definition.SetType(
                column, type, tokens.accept("using") ? grammar.expression() : Unbound.name(column));
    }
}
