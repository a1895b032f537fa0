package io.firepanda.internal.exec.aggregate;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.exec.order.Direction;
import io.firepanda.internal.exec.pipeline.Sink;
import io.firepanda.internal.exec.sort.RowOrdinals;
import io.firepanda.internal.plan.AggregateCall;
import io.firepanda.types.DataType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lets all workers run the aggregates that pick one row by its order, such as {@code first} and {@code arg_max}. Each row gets a last column with its place in the input, and the pick is the first row in an order that ends with that place.
 *
 * @param width the number of columns before that one
 */
public record PlacedRows<R>(int width, Sink<R> sink) implements Sink<R> {
    /** How an aggregate picks.
     *
     * @param keyOrder of its second argument; null if it has none
     * @param required the arguments in which a NULL makes it skip a row
     */
    private record Pick(@Nullable Direction keyOrder, boolean takesLast, List<Integer> required) {}

    private static final Direction DESCENDING = new Direction(true, false);
    private static final Map<String, Pick> PICKS = Map.of(
            "first",
            new Pick(null, false, List.of()),
            "last",
            new Pick(null, true, List.of()),
            "any_value",
            new Pick(null, false, List.of(0)),
            "arg_min",
            new Pick(Direction.ASCENDING, false, List.of(0, 1)),
            "arg_max",
            new Pick(DESCENDING, false, List.of(0, 1)),
            "arg_min_null",
            new Pick(Direction.ASCENDING, false, List.of(1)),
            "arg_max_null",
            new Pick(DESCENDING, false, List.of(1)),
            "arg_min_nulls_last",
            new Pick(Direction.ASCENDING, false, List.of()),
            "arg_max_nulls_last",
            new Pick(DESCENDING, false, List.of()));

    public static boolean serves(AggregateCall call) {
        return PICKS.containsKey(call.function())
                && call.arguments().size() <= 2
                && !call.distinct()
                && call.order().isEmpty();
    }

    /** A call that it {@link #serves}, over batches of some types, of which the last is that of the place. */
    public static Measure measure(MeasureInputs placed, List<DataType> types) {
        Pick pick = requireNonNull(PICKS.get(placed.call().function()));
        List<Integer> inputs = Lists.concat(placed.columns(), List.of(types.size() - 1));
        Direction byPlace = pick.takesLast ? DESCENDING : Direction.ASCENDING;
        List<Direction> order = pick.keyOrder == null ? List.of(byPlace) : List.of(pick.keyOrder, byPlace);
        return new Measure(
                () -> new FirstInOrder(Lists.map(inputs, types::get), order, false),
                placed.call().type(),
                inputs.stream().mapToInt(Integer::intValue).toArray(),
                pick.required.stream().mapToInt(inputs::get).toArray(),
                placed.filter());
    }

    @Override
    public Worker newWorker() {
        Worker worker = sink.newWorker();
        RowOrdinals places = new RowOrdinals(width);
        return new Worker() {
            @Override
            public void beginMorsel(int number) {
                places.beginMorsel(number);
                worker.beginMorsel(number);
            }

            @Override
            public boolean accept(Batch batch) {
                return worker.accept(places.add(batch));
            }

            @Override
            public void endMorsel() {
                worker.endMorsel();
            }

            @Override
            public void combine() {
                worker.combine();
            }
        };
    }

    @Override
    public R finish() {
        return sink.finish();
    }
}
