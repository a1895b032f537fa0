package io.firepanda.internal.frame;

import static io.firepanda.internal.frame.Syntax.cast;
import static io.firepanda.internal.frame.Syntax.isNotNull;
import static io.firepanda.internal.frame.Syntax.literal;
import static io.firepanda.internal.frame.Syntax.when;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.types.DataType;
import java.util.List;

/** Sums across the columns of a row, which skip NULLs as aggregates do. */
public final class Horizontal {
    private Horizontal() {}

    public static Unbound sum(List<Unbound> columns) {
        return when(anyKnown(columns), total(Lists.map(columns, column -> orZero(column, DataType.BIGINT))));
    }

    public static Unbound mean(List<Unbound> columns) {
        Unbound sum = total(Lists.map(columns, column -> orZero(column, DataType.DOUBLE)));
        Unbound count = total(Lists.map(columns, column -> cast(isNotNull(column), DataType.INTEGER)));
        return when(anyKnown(columns), Unbound.call("/", sum, count));
    }

    private static Unbound anyKnown(List<Unbound> columns) {
        return new Unbound.Or(Lists.map(columns, Syntax::isNotNull));
    }

    /** The zero's type widens narrow columns, whose sum would soon overflow. */
    private static Unbound orZero(Unbound column, DataType type) {
        return Unbound.call("coalesce", new Unbound.BooleanAsInteger(column), cast(literal(0), type));
    }

    /** A balanced tree, so that a thousand columns do not nest a thousand deep. */
    private static Unbound total(List<Unbound> terms) {
        int half = (terms.size() + 1) / 2;
        return terms.size() == 1
                ? terms.get(0)
                : Unbound.call("+", total(terms.subList(0, half)), total(terms.subList(half, terms.size())));
    }
}
