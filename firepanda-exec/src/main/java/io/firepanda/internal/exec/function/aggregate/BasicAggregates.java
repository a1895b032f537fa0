package io.firepanda.internal.exec.function.aggregate;

import io.firepanda.internal.core.vector.Lane;
import io.firepanda.internal.exec.function.statistic.TopValues;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.types.DataType;

/** {@code count}, {@code sum}, {@code avg}, {@code min} and {@code max}. */
public final class BasicAggregates {
    private BasicAggregates() {}

    public static void register(KernelCatalog catalog) {
        catalog.addAggregate("count", call -> new Count());
        catalog.addAggregate("sum", call -> sum(call, false));
        catalog.addAggregate("avg", call -> sum(call, true));
        catalog.addAggregate("min", call -> extreme(call, false));
        catalog.addAggregate("max", call -> extreme(call, true));
    }

    private static Accumulator sum(KernelCall call, boolean average) {
        if (call.type(0).kind() == DataType.Kind.INTERVAL) {
            return new IntervalAverage();
        }
        return call.type(0).isFloatingPoint() ? new FloatSum(average) : new ExactSum(call.type(0), average);
    }

    private static Accumulator extreme(KernelCall call, boolean greatest) {
        if (call.types().size() > 1) {
            return TopValues.of(call, greatest);
        }
        DataType type = call.result();
        return Lane.of(type) == Lane.LONG ? new LongExtreme(type, greatest) : new Extreme(type, greatest);
    }
}
