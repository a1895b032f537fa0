package io.firepanda.internal.sql.parse;

import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.internal.sql.lex.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * COLLATE, as the functions that fold text before it is compared. A collation on one operand applies to them all.
 */
final class Collations {
    private static final Map<String, String> FOLDS =
            Map.of("nocase", "lower", "noaccent", "strip_accents", "nfc", "nfc_normalize");
    private static final Set<String> BINARY = Tokens.words("binary c posix");

    private Collations() {}

    /** Reads the names after COLLATE. */
    static Unbound parse(Unbound operand, Tokens tokens) {
        List<Unbound> arguments = new ArrayList<>(List.of(operand));
        Token start = tokens.peek();
        do {
            for (String name : Identifiers.fold(tokens.label()).split("\\.", -1)) {
                if (FOLDS.containsKey(name)) {
                    arguments.add(Unbound.text(FOLDS.get(name)));
                } else if (!BINARY.contains(name)) {
                    throw tokens.unsupported("The collation " + name, start);
                }
            }
        } while (tokens.accept("."));
        return arguments.size() == 1 ? operand : Unbound.call(Unbound.COLLATE, arguments);
    }

    /** A comparison, or its negation, with its operands folded as any of them asks. */
    static Unbound applied(Unbound test) {
        if (test instanceof Unbound.Not not) {
            return new Unbound.Not(applied(not.input()));
        }
        boolean compares = test instanceof Unbound.Compare
                || test instanceof Unbound.InList
                || test instanceof Unbound.Between
                || (test instanceof Unbound.Call call
                        && call.function().equals("like")
                        && call.arguments().size() == 2);
        List<List<Unbound>> asked = test.children().stream()
                .map(Collations::foldsOf)
                .filter(folds -> !folds.isEmpty())
                .distinct()
                .toList();
        return compares && asked.size() == 1 ? test.map(operand -> fold(operand, asked.get(0))) : test;
    }

    /** What a key of ORDER BY is sorted by. */
    static Unbound sortKey(Unbound key) {
        return fold(key, foldsOf(key));
    }

    private static List<Unbound> foldsOf(Unbound operand) {
        return operand instanceof Unbound.Call call && call.function().equals(Unbound.COLLATE)
                ? call.arguments().subList(1, call.arguments().size())
                : List.of();
    }

    private static Unbound fold(Unbound operand, List<Unbound> functions) {
        Unbound folded = foldsOf(operand).isEmpty()
                ? operand
                : ((Unbound.Call) operand).arguments().get(0);
        for (Unbound function : functions) {
            folded = Unbound.call(((Unbound.Literal) function).value().asString(), folded);
        }
        return folded;
    }
}
