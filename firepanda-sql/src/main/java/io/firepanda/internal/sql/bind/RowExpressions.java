package io.firepanda.internal.sql.bind;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.TableSource;
import io.firepanda.internal.plan.LogicalPlan;
import io.firepanda.internal.plan.Source;
import io.firepanda.internal.plan.function.AggregateFunction;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.types.DataType;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Checks an expression that must give one value for each row of a table: an assignment, a default, a check or an
 * item of RETURNING.
 */
final class RowExpressions {
    static final Unbound NULL = new Unbound.Literal(Value.nullOf(DataType.NULL));

    private RowExpressions() {}

    static Unbound require(Unbound expression, String clause, boolean allowsSubqueries) {
        if (expression.anyMatch(RowExpressions::spansRows)) {
            throw new BindingException("An aggregate, a window function or unnest cannot appear in " + clause);
        } else if (!allowsSubqueries && expression.anyMatch(Unbound::isSubquery)) {
            throw new BindingException("A subquery cannot appear in " + clause);
        }
        return expression;
    }

    private static boolean spansRows(Unbound part) {
        return part instanceof Unbound.Call call
                && (call.modifiers().over() != null
                        || call.function().equals("unnest")
                        || FunctionRegistry.builtIn().find(call.function()) instanceof AggregateFunction);
    }

    /** A plan that must have so many columns, which a COLUMNS or a macro in it may have changed. */
    static LogicalPlan requireWidth(LogicalPlan plan, int width) {
        if (plan.names().size() != width) {
            throw new BindingException("A column's value cannot stand for several columns");
        }
        return plan;
    }

    static Relation stored(TableSource rows) {
        return new Relation.Stored(new Source.Stored(rows, null));
    }

    /** The columns of the input from one position to before another, counted from 0. */
    static List<Unbound> positions(int from, int to) {
        return IntStream.range(from, to)
                .<Unbound>mapToObj(position -> new Unbound.Positional(position + 1))
                .toList();
    }
}
