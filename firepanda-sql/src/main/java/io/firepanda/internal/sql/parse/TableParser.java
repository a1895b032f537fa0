package io.firepanda.internal.sql.parse;

import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.catalog.TableDefinition;
import io.firepanda.internal.sql.lex.Token;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/** Parses the columns and constraints of CREATE TABLE. */
final class TableParser {
    private record NamedKey(List<String> columns, boolean primary, Token start) {}

    private final Grammar grammar;
    private final Tokens tokens;
    private final List<Field> fields = new ArrayList<>();
    private final Map<String, Integer> positions = new HashMap<>();
    private final Set<Integer> notNull = new TreeSet<>();
    private final List<NamedKey> keys = new ArrayList<>();
    private final Map<Integer, Unbound> defaults = new HashMap<>();
    private final List<Unbound> checks = new ArrayList<>();

    TableParser(Grammar grammar) {
        this.grammar = grammar;
        this.tokens = grammar.tokens;
    }

    TableDefinition definition() {
        tokens.expect("(");
        do {
            if (!constraint(() -> tokens.parenthesizedList(tokens::name))) {
                column(tokens.peek(), tokens.name());
            }
        } while (tokens.accept(",") && !tokens.at(")"));
        tokens.expect(")");
        return finish();
    }

    /** A table of one column, from what follows its name. */
    TableDefinition onlyColumn(String name) {
        column(tokens.peek(), name);
        return finish();
    }

    private TableDefinition finish() {
        List<TableDefinition.Key> resolved = keys.stream().map(this::resolve).toList();
        resolved.stream().filter(TableDefinition.Key::primary).forEach(key -> notNull.addAll(key.columns()));
        return new TableDefinition(new Schema(fields), notNull, resolved, defaults, checks, List.of());
    }

    /** Takes PRIMARY KEY, UNIQUE or CHECK if one comes next. */
    private boolean constraint(Supplier<List<String>> columns) {
        if (tokens.accept("constraint")) {
            tokens.name();
        }
        if (tokens.at("foreign key") || tokens.at("references")) {
            throw tokens.unsupported("A FOREIGN KEY (REFERENCES)", tokens.peek());
        } else if (tokens.accept("check")) {
            checks.add(tokens.parenthesized(grammar::expression));
            return true;
        }
        Token start = tokens.peek();
        boolean primary = tokens.accept("primary key");
        if (!primary && !tokens.accept("unique")) {
            return false;
        } else if (primary && keys.stream().anyMatch(NamedKey::primary)) {
            throw tokens.error("A table may have only one primary key", start);
        }
        keys.add(new NamedKey(columns.get(), primary, start));
        return true;
    }

    private void column(Token start, String name) {
        int position = fields.size();
        if (positions.put(Identifiers.fold(name), position) != null) {
            throw tokens.error("The table already has a column " + Identifiers.quote(name), start);
        }
        refuseGenerated();
        fields.add(new Field(name, grammar.types().type()));
        while (!tokens.at(",") && !tokens.at(")") && !tokens.at(";") && !tokens.at(Token.Kind.END)) {
            refuseGenerated();
            tokens.refuse("collate");
            if (constraint(() -> List.of(name)) || tokens.accept("null")) {
                continue;
            } else if (tokens.accept("using compression")) {
                tokens.label();
            } else if (tokens.accept("not null")) {
                notNull.add(position);
            } else if (tokens.accept("default")) {
                defaults.put(position, grammar.expressions().operand());
            } else {
                throw tokens.expected("a constraint, a comma or )");
            }
        }
    }

    private void refuseGenerated() {
        if (tokens.at("generated") || tokens.at("as")) {
            throw tokens.unsupported("A generated column", tokens.peek());
        }
    }

    private TableDefinition.Key resolve(NamedKey key) {
        List<Integer> columns = new ArrayList<>();
        for (String name : key.columns()) {
            Integer position = positions.get(Identifiers.fold(name));
            if (position == null || columns.contains(position)) {
                throw tokens.error(
                        "The key's column " + Identifiers.quote(name) + " is unknown or repeated", key.start());
            }
            columns.add(position);
        }
        return new TableDefinition.Key(columns, key.primary());
    }
}
