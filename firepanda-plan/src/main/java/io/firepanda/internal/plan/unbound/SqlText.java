package io.firepanda.internal.plan.unbound;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.types.DataType;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Prints an expression much as DuckDB does, which names a column that has no alias. Subqueries are abridged. */
public final class SqlText {
    private SqlText() {}

    public static String of(Unbound expression) {
        if (expression instanceof Unbound.Literal literal) {
            return literal(literal.value());
        } else if (expression instanceof Unbound.Name name) {
            return name.parts().stream()
                    .filter(part -> !part.startsWith(Relation.FRAME_PREFIX))
                    .map(Identifiers::quoteIfNeeded)
                    .collect(Collectors.joining("."));
        } else if (expression instanceof Unbound.Positional column) {
            return "#" + column.position();
        } else if (expression instanceof Unbound.Parameter parameter) {
            return "$" + (parameter.index() + 1);
        } else if (expression instanceof Unbound.Aliased aliased) {
            return Identifiers.quoteIfNeeded(aliased.name()) + " := " + of(aliased.input());
        } else if (expression instanceof Unbound.Star star) {
            return star.qualifier().isEmpty() ? "*" : of(new Unbound.Name(star.qualifier())) + ".*";
        } else if (expression instanceof Unbound.Columns columns) {
            return (columns.unpack() ? "*COLUMNS(" : "COLUMNS(") + of(columns.selector()) + ")";
        } else if (expression instanceof Unbound.Cast cast) {
            return (cast.orNull() ? "TRY_CAST(" : "CAST(") + of(cast.input()) + " AS " + cast.type() + ")";
        } else if (expression instanceof Unbound.Case choice) {
            return caseWhen(choice.arms());
        } else if (expression instanceof Unbound.Call call) {
            return call(call);
        } else if (expression instanceof Unbound.LocalBucket bucket) {
            return call(Unbound.call("time_bucket", bucket.children()));
        } else if (expression instanceof Unbound.BooleanAsInteger number) {
            return of(number.input());
        } else if (expression instanceof Unbound.Lambda lambda) {
            return "(lambda " + String.join(", ", lambda.parameters()) + ": " + of(lambda.body()) + ")";
        } else if (expression instanceof Unbound.Default) {
            return "DEFAULT";
        } else if (expression instanceof Unbound.Exists) {
            return "EXISTS(SELECT ...)";
        } else if (expression instanceof Unbound.Collect) {
            return "ARRAY(SELECT ...)";
        }
        return "(" + operator(expression) + ")";
    }

    private static String operator(Unbound expression) {
        if (expression instanceof Unbound.Compare compare) {
            return list(
                    compare.children(),
                    " "
                            + (compare.op() == CompareOp.NOT_EQUAL
                                    ? "!="
                                    : compare.op().symbol()) + " ");
        } else if (expression instanceof Unbound.And and) {
            return list(and.terms(), " AND ");
        } else if (expression instanceof Unbound.Or or) {
            return list(or.terms(), " OR ");
        } else if (expression instanceof Unbound.Not not) {
            return "NOT " + of(not.input());
        } else if (expression instanceof Unbound.IsNull test) {
            return of(test.input()) + (test.negated() ? " IS NOT NULL" : " IS NULL");
        } else if (expression instanceof Unbound.InList in) {
            return of(in.input()) + " IN (" + list(in.items(), ", ") + ")";
        } else if (expression instanceof Unbound.Between between) {
            return of(between.input()) + " BETWEEN " + of(between.low()) + " AND " + of(between.high());
        } else if (expression instanceof Unbound.Any any) {
            return of(any.input()) + " " + any.op().symbol() + " ANY(SELECT ...)";
        }
        return "SELECT ...";
    }

    private static String literal(Value value) {
        if (value.isNull()) {
            return "NULL";
        }
        String text = TextFormatter.format(value, ZoneOffset.UTC);
        return value.type().isNumeric() || value.type().equals(DataType.BOOLEAN)
                ? text
                : "'" + text.replace("'", "''") + "'";
    }

    private static String caseWhen(List<Unbound> arms) {
        StringBuilder text = new StringBuilder("CASE ");
        for (int index = 0; index + 1 < arms.size(); index += 2) {
            text.append(" WHEN (")
                    .append(of(arms.get(index)))
                    .append(") THEN (")
                    .append(of(arms.get(index + 1)))
                    .append(')');
        }
        return text + " ELSE " + of(arms.get(arms.size() - 1)) + " END";
    }

    private static String call(Unbound.Call call) {
        List<Unbound> arguments = call.arguments();
        String name = call.function().equals("count") && arguments.isEmpty() ? "count_star" : call.function();
        if (!name.isEmpty() && !Character.isLetter(name.charAt(0))) {
            return "("
                    + (arguments.size() == 1
                            ? name + "(" + of(arguments.get(0)) + ")"
                            : list(arguments, " " + name + " "))
                    + ")";
        }
        Modifiers modifiers = call.modifiers();
        Over over = modifiers.over();
        return name + "(" + (modifiers.distinct() ? "DISTINCT " : "") + list(arguments, ", ") + order(modifiers.order())
                + (modifiers.ignoreNulls() ? " IGNORE NULLS)" : ")")
                + (modifiers.filter() == null ? "" : " FILTER (WHERE " + of(modifiers.filter()) + ")")
                + (over == null ? "" : " OVER (" + window(over).strip() + ")");
    }

    private static String window(Over over) {
        return Objects.toString(over.base(), "")
                + (over.partition().isEmpty() ? "" : " PARTITION BY " + list(over.partition(), ", "))
                + order(over.order());
    }

    private static String order(List<Ordering> order) {
        return order.isEmpty()
                ? ""
                : order.stream()
                        .map(key -> of(key.key())
                                + (key.descending() ? " DESC" : "")
                                + (key.nullsFirst() ? " NULLS FIRST" : ""))
                        .collect(Collectors.joining(", ", " ORDER BY ", ""));
    }

    private static String list(List<Unbound> expressions, String separator) {
        StringJoiner text = new StringJoiner(separator);
        for (Unbound expression : expressions) {
            text.add(of(expression));
        }
        return text.toString();
    }
}
