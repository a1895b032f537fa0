package io.firepanda.internal.sql.parse;

import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Unbound;
import java.util.List;
import java.util.Map;

/** The parts of the grammar, which call each other, over the tokens of one statement. */
final class Grammar {
    final Tokens tokens;
    final Parameters parameters;

    /** In the body of a macro, the argument of each parameter by its folded name. */
    private final Map<String, Unbound> arguments;

    Grammar(Tokens tokens) {
        this(tokens, Map.of());
    }

    Grammar(Tokens tokens, Map<String, Unbound> arguments) {
        this.arguments = arguments;
        this.tokens = tokens;
        this.parameters = new Parameters(tokens);
    }

    ExpressionParser expressions() {
        return new ExpressionParser(this);
    }

    PrimaryParser primaries() {
        return new PrimaryParser(this);
    }

    CallParser calls() {
        return new CallParser(this);
    }

    WindowParser windows() {
        return new WindowParser(this);
    }

    TypeParser types() {
        return new TypeParser(tokens);
    }

    QueryParser queries() {
        return new QueryParser(this);
    }

    FromParser from() {
        return new FromParser(this);
    }

    PivotParser pivots() {
        return new PivotParser(this);
    }

    Unbound expression() {
        return expressions().expression();
    }

    Relation query() {
        return queries().query();
    }

    /** A dotted name, or the argument that its first part stands for, and the fields of that. */
    Unbound name(List<String> parts) {
        Unbound value = arguments.isEmpty() ? null : arguments.get(Identifiers.fold(parts.get(0)));
        if (value == null) {
            return new Unbound.Name(parts);
        }
        for (String field : parts.subList(1, parts.size())) {
            value = Unbound.call("struct_extract", value, Unbound.text(field));
        }
        return value;
    }

    /** A lambda's parameter hides a macro's, which a comprehension shows only after its body. */
    Unbound lambda(List<String> names, Unbound body) {
        Unbound restored = body;
        for (String name : names) {
            Unbound argument = arguments.get(Identifiers.fold(name));
            restored = argument == null ? restored : restore(restored, argument, name);
        }
        return new Unbound.Lambda(names, restored);
    }

    @SuppressWarnings("ReferenceEquality")
    private static Unbound restore(Unbound expression, Unbound argument, String name) {
        return expression == argument ? Unbound.name(name) : expression.map(part -> restore(part, argument, name));
    }
}
