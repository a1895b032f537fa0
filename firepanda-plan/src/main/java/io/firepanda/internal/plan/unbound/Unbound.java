package io.firepanda.internal.plan.unbound;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An expression whose names are not yet resolved. Operators are calls, named by their symbol. */
public sealed interface Unbound {
    /** The function that stands for {@code x COLLATE name} until a comparison or an ordering takes it up. */
    String COLLATE = "collate";

    /** The expression with each operand rewritten. It enters neither subqueries nor stars. */
    default Unbound map(UnaryOperator<Unbound> rewrite) {
        return this;
    }

    /** The operands that {@link #map} visits. */
    default List<Unbound> children() {
        List<Unbound> children = new ArrayList<>();
        map(child -> {
            children.add(child);
            return child;
        });
        return children;
    }

    /** Whether the expression or any operand below it passes a test. */
    default boolean anyMatch(Predicate<Unbound> test) {
        if (test.test(this)) {
            return true;
        }
        for (Unbound child : children()) {
            if (child.anyMatch(test)) {
                return true;
            }
        }
        return false;
    }

    /** Whether this very node has a query. */
    default boolean isSubquery() {
        return this instanceof Scalar || this instanceof Exists || this instanceof Collect || this instanceof Any;
    }

    /** The expression without its alias. */
    default Unbound unaliased() {
        return this;
    }

    static Name name(String... parts) {
        return new Name(List.of(parts));
    }

    static Call call(String function, Unbound... arguments) {
        return new Call(function, List.of(arguments), Modifiers.NONE);
    }

    static Call call(String function, List<Unbound> arguments) {
        return new Call(function, List.copyOf(arguments), Modifiers.NONE);
    }

    static Literal text(String value) {
        return new Literal(Value.varchar(value));
    }

    static List<Unbound> mapAll(List<Unbound> expressions, UnaryOperator<Unbound> rewrite) {
        List<Unbound> rewritten = new ArrayList<>(expressions.size());
        for (Unbound expression : expressions) {
            rewritten.add(rewrite.apply(expression));
        }
        return Collections.unmodifiableList(rewritten);
    }

    static @Nullable Unbound mapOptional(@Nullable Unbound expression, UnaryOperator<Unbound> rewrite) {
        return expression == null ? null : rewrite.apply(expression);
    }

    /** A constant. An integer or a string adapts to the type that its context wants. */
    record Literal(Value value) implements Unbound {}

    /** A dotted name: a column, perhaps after its table and before fields of a struct. */
    record Name(List<String> parts) implements Unbound {
        public String last() {
            return parts.get(parts.size() - 1);
        }
    }

    /** {@code #1}: a column of the input, counted from 1. */
    record Positional(int position) implements Unbound {}

    /** A statement's parameter, counted from 0. */
    record Parameter(int index) implements Unbound {}

    /** DEFAULT, among the values of an INSERT. */
    record Default() implements Unbound {}

    /** {@code input AS name}, or the argument {@code name := input}. */
    record Aliased(Unbound input, String name) implements Unbound {
        @Override
        public Unbound map(UnaryOperator<Unbound> rewrite) {
            return new Aliased(rewrite.apply(input), name);
        }

        @Override
        public Unbound unaliased() {
            return input;
        }
    }

    /** All columns of the input, or with a qualifier those of one table or the fields of one struct. */
    record Star(List<String> qualifier, List<Name> exclude, List<Aliased> replace, List<Aliased> rename)
            implements Unbound {
        public static final Star ALL = new Star(List.of(), List.of(), List.of(), List.of());
    }

    /**
     * {@code COLUMNS(selector)}: repeats the expression around it for each chosen column, or if {@code unpack} spreads
     * them as the arguments of the call around it. The selector is a star, a pattern, a list of names or a lambda.
     */
    record Columns(Unbound selector, boolean unpack) implements Unbound {}

    /** CAST, or TRY_CAST if {@code orNull}. */
    record Cast(Unbound input, DataType type, boolean orNull) implements Unbound {
        @Override
        public Unbound map(UnaryOperator<Unbound> rewrite) {
            return new Cast(rewrite.apply(input), type, orNull);
        }
    }

    /** A comparison. */
    record Compare(CompareOp op, Unbound left, Unbound right) implements Unbound {
        @Override
        public Unbound map(UnaryOperator<Unbound> rewrite) {
            return new Compare(op, rewrite.apply(left), rewrite.apply(right));
        }
    }

    /** AND of any number of terms. */
    record And(List<Unbound> terms) implements Unbound {
        @Override
        public Unbound map(UnaryOperator<Unbound> rewrite) {
            return new And(mapAll(terms, rewrite));
        }
    }

    /** OR of any number of terms. */
    record Or(List<Unbound> terms) implements Unbound {
        @Override
        public Unbound map(UnaryOperator<Unbound> rewrite) {
            return new Or(mapAll(terms, rewrite));
        }
    }

    /** NOT. */
    record Not(Unbound input) implements Unbound {
        @Override
        public Unbound map(UnaryOperator<Unbound> rewrite) {
            return new Not(rewrite.apply(input));
        }
    }

    /** IS NULL, or IS NOT NULL if {@code negated}. */
    record IsNull(Unbound input, boolean negated) implements Unbound {
        @Override
        public Unbound map(UnaryOperator<Unbound> rewrite) {
            return new IsNull(rewrite.apply(input), negated);
        }
    }

    /** IN, over a list of expressions. */
    record InList(Unbound input, List<Unbound> items) implements Unbound {
        @Override
        public Unbound map(UnaryOperator<Unbound> rewrite) {
            return new InList(rewrite.apply(input), mapAll(items, rewrite));
        }
    }

    /** BETWEEN, which compares all three operands as one type. */
    record Between(Unbound input, Unbound low, Unbound high) implements Unbound {
        @Override
        public Unbound map(UnaryOperator<Unbound> rewrite) {
            return new Between(rewrite.apply(input), rewrite.apply(low), rewrite.apply(high));
        }
    }

    /** A searched CASE. The arms are condition, result, condition, result and so on, and last the ELSE result. */
    record Case(List<Unbound> arms) implements Unbound {
        @Override
        public Unbound map(UnaryOperator<Unbound> rewrite) {
            return new Case(mapAll(arms, rewrite));
        }
    }

    /** A call of a function of any kind, by its lower-case name. {@code count(*)} is {@code count} of nothing. */
    record Call(String function, List<Unbound> arguments, Modifiers modifiers) implements Unbound {
        @Override
        public Unbound map(UnaryOperator<Unbound> rewrite) {
            return new Call(function, mapAll(arguments, rewrite), modifiers.map(rewrite));
        }

        public Call with(Modifiers other) {
            return new Call(function, arguments, other);
        }
    }

    /** {@code time_bucket(width, time)}, in the session's zone if the time is a TIMESTAMPTZ. SQL's own call is in UTC. */
    record LocalBucket(Unbound width, Unbound time) implements Unbound {
        @Override
        public Unbound map(UnaryOperator<Unbound> rewrite) {
            return new LocalBucket(rewrite.apply(width), rewrite.apply(time));
        }
    }

    /** A BOOLEAN as the INTEGER 0 or 1, and any other value as it is. It lets a dataframe add and average conditions. */
    record BooleanAsInteger(Unbound input) implements Unbound {
        @Override
        public Unbound map(UnaryOperator<Unbound> rewrite) {
            return new BooleanAsInteger(rewrite.apply(input));
        }
    }

    /** An argument that is itself a function. */
    record Lambda(List<String> parameters, Unbound body) implements Unbound {
        @Override
        public Unbound map(UnaryOperator<Unbound> rewrite) {
            return new Lambda(parameters, rewrite.apply(body));
        }
    }

    /** The one value of a query, or NULL if it has no rows. */
    record Scalar(Relation query) implements Unbound {}

    /** Whether a query has a row. */
    record Exists(Relation query) implements Unbound {}

    /** {@code ARRAY(query)}: a query's one column as a list. */
    record Collect(Relation query) implements Unbound {}

    /** {@code input op ANY (query)}. IN is {@code = ANY}, and {@code op ALL} is NOT of the negated ANY. */
    record Any(CompareOp op, Unbound input, Relation query) implements Unbound {
        @Override
        public Unbound map(UnaryOperator<Unbound> rewrite) {
            return new Any(op, rewrite.apply(input), query);
        }
    }
}
