package io.firepanda.internal.frame;

import static io.firepanda.internal.frame.Syntax.NULL;
import static io.firepanda.internal.frame.Syntax.atMost;
import static io.firepanda.internal.frame.Syntax.cast;
import static io.firepanda.internal.frame.Syntax.literal;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.types.DataType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** The expressions that put numbers into labelled bins. */
public final class Binning {
    public static final int MAX_BINS = 10_000;

    private Binning() {}

    /** The label of a number's bin, as an ENUM. The first and the last bin have no outer edge. */
    public static Unbound cut(Unbound value, List<? extends Number> breaks, List<String> labels, boolean leftClosed) {
        DataType type = enumOf(breaks.size() + 1, labels);
        // Adding zero refuses text and times, which a bare cast would let through.
        Unbound number = Unbound.call("+", value, cast(literal(0), DataType.DOUBLE));
        List<Unbound> arms = new ArrayList<>();
        double previous = Double.NEGATIVE_INFINITY;
        for (int bin = 0; bin < breaks.size(); bin++) {
            double edge = breaks.get(bin).doubleValue();
            if (!(edge > previous && Double.isFinite(edge))) {
                throw new BindingException("The breaks between bins must be finite, and rise; not " + breaks);
            }
            arms.add(new Unbound.Compare(leftClosed ? CompareOp.LESS : CompareOp.LESS_OR_EQUAL, number, literal(edge)));
            arms.add(cast(Unbound.text(labels.get(bin)), type));
            previous = edge;
        }
        // NaN is above infinity, and so in no bin.
        arms.add(atMost(number, literal(Double.POSITIVE_INFINITY)));
        arms.add(cast(Unbound.text(labels.get(breaks.size())), type));
        arms.add(NULL);
        return new Unbound.Case(arms);
    }

    /** Labels such as {@code (1.5, 10]}. */
    public static List<String> intervals(List<? extends Number> breaks, boolean leftClosed) {
        List<String> labels = new ArrayList<>();
        for (int bin = 0; bin <= breaks.size(); bin++) {
            labels.add((leftClosed ? "[" : "(") + (bin == 0 ? "-inf" : text(breaks.get(bin - 1))) + ", "
                    + (bin == breaks.size() ? "inf" : text(breaks.get(bin))) + (leftClosed ? ")" : "]"));
        }
        return labels;
    }

    /** The label of a bin whose number counts from 1, as an ENUM. */
    public static Unbound label(Unbound number, int bins, List<String> labels) {
        return Unbound.call("list_extract", cast(literal(labels), DataType.list(enumOf(bins, labels))), number);
    }

    private static String text(Number edge) {
        double value = edge.doubleValue();
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
                : edge.toString();
    }

    private static DataType enumOf(int bins, List<String> labels) {
        if (labels.size() != bins || labels.stream().distinct().count() != bins) {
            throw new BindingException(bins + " bins need as many different labels, not " + labels);
        }
        return DataType.enumOf(labels);
    }
}
