package io.firepanda.internal.exec.function.statistic;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Lists the accumulators of the package. */
public final class StatisticAggregates {
    private StatisticAggregates() {}

    public static void register(KernelCatalog catalog) {
        catalog.addAggregate("first", call -> new PickedRow(call.result(), false));
        catalog.addAggregate("any_value", call -> new PickedRow(call.result(), false));
        catalog.addAggregate("last", call -> new PickedRow(call.result(), true));

        for (String variant : List.of("", "_null", "_nulls_last")) {
            boolean takesNullKeys = variant.equals("_nulls_last");
            catalog.addAggregate(
                    "arg_min" + variant,
                    call -> call.types().size() > 2
                            ? TopValues.of(call, false)
                            : new ArgExtreme(call, -1, takesNullKeys));
            catalog.addAggregate(
                    "arg_max" + variant,
                    call -> call.types().size() > 2
                            ? TopValues.of(call, true)
                            : new ArgExtreme(call, 1, takesNullKeys));
        }
        catalog.addAggregate("bool_and", call -> new WordFold(call.result(), -1, (left, right) -> left & right));
        catalog.addAggregate("bit_and", call -> new WordFold(call.result(), -1, (left, right) -> left & right));
        catalog.addAggregate("bool_or", call -> new WordFold(call.result(), 0, (left, right) -> left | right));
        catalog.addAggregate("bit_or", call -> new WordFold(call.result(), 0, (left, right) -> left | right));
        catalog.addAggregate("bit_xor", call -> new WordFold(call.result(), 0, (left, right) -> left ^ right));
        catalog.addAggregate("count_if", call -> catalog.aggregate("sum", call));
        catalog.addAggregate("approx_count_distinct", call -> new DistinctSketch());
        catalog.addAggregate("list", call -> new ValueCollector(call.type(0), StatisticAggregates::list));
        catalog.addAggregate("string_agg", StatisticAggregates::stringAgg);
        catalog.addAggregate("mode", call -> new Frequencies(call.type(0), Frequencies.Statistic.MODE, 1));
        catalog.addAggregate(
                "histogram", call -> new Frequencies(call.type(0), Frequencies.Statistic.HISTOGRAM, Long.MAX_VALUE));
        catalog.addAggregate(
                "approx_top_k",
                call -> new Frequencies(
                        call.type(0),
                        Frequencies.Statistic.TOP,
                        requireNonNull(call.constant(1)).asLong()));
        Bins.register(catalog);
        catalog.addAggregate("entropy", call -> new Frequencies(call.type(0), Frequencies.Statistic.ENTROPY, 0));
        Products.register(catalog);
        Quantiles.register(catalog);
        Moments.register(catalog);
        Regression.register(catalog);
    }

    private static void list(Vector values, Vector out, int row) {
        out.asList().setView(row, out.asList().elements().size(), values.size());
        out.asList().elements().append(values);
    }

    private static Accumulator stringAgg(KernelCall call) {
        Value given = call.types().size() > 1 ? call.constant(1) : null;
        return new StringAgg(
                (given == null || given.isNull() ? "," : given.asString()).getBytes(StandardCharsets.UTF_8));
    }
}
