package io.firepanda.internal.exec.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.exec.RandomValues;
import io.firepanda.internal.exec.function.BuiltInKernels;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.order.Direction;
import io.firepanda.internal.exec.spill.SpillCodec;
import io.firepanda.internal.plan.function.AggregateFunction;
import io.firepanda.internal.plan.function.Argument;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.function.NullRule;
import io.firepanda.internal.plan.function.OverloadCoverage;
import io.firepanda.internal.plan.function.Signature;
import io.firepanda.types.DataType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;

/** Aggregating rows in parts, and putting the parts' states together, gives what one pass gives. */
class AggregateStatesTest {
    private static final QueryContext CONTEXT = new QueryContext(Settings.defaults(), new MemoryPool(1 << 20));
    private static final int MAX_ARGUMENTS = 3;
    private static final int ROWS = 40;

    /** The last group gets no rows, and the one before it few. */
    private static final int GROUPS = 5;

    private final Random random = new Random(Long.getLong("seed", 1));

    @Test
    void everyAggregateGivesTheOnePassAnswerFromExportedAndFromMergedStates() {
        assertThat(Lists.map(RandomValues.TYPES, DataType::kind)).contains(DataType.Kind.values());
        FunctionRegistry registry = FunctionRegistry.builtIn();
        List<AggregateFunction> functions = registry.names().stream()
                .sorted()
                .map(registry::find)
                .filter(AggregateFunction.class::isInstance)
                .map(AggregateFunction.class::cast)
                .distinct()
                .toList();
        assertThat(Lists.map(functions, AggregateFunction::name)).contains("sum", "median");
        int signatures = 0;
        for (AggregateFunction function : functions) {
            List<KernelCall> calls = new ArrayList<>();
            addCalls(function, List.of(), calls);
            assertThat(OverloadCoverage.missed(function, Lists.map(calls, KernelCall::types)))
                    .as("overloads of %s that no call covers", function.name())
                    .isEmpty();
            for (KernelCall call : calls) {
                check(function, call, false, false);
                if (!call.types().isEmpty()) {
                    check(function, call, true, false);
                    check(function, call, false, true);
                    check(function, call, true, true);
                }
            }
            signatures += calls.size();
        }
        if (Long.getLong("seed") != null) {
            int overloads = functions.stream().mapToInt(OverloadCoverage::count).sum();
            System.out.printf("%d aggregates, %d overloads, %d signatures%n", functions.size(), overloads, signatures);
        }
    }

    @Test
    void aSumThatIsOutOfRangeRaisesInFinishAndNotInExport() {
        DataType type = DataType.decimal(38, 0);
        BigInteger large = BigInteger.TEN.pow(37).multiply(BigInteger.valueOf(6));
        Vector[] plus = {Value.exact(type, large).toVector()};
        Accumulator part = accumulator("sum", type, type);
        part.update(plus, new int[1], 1);
        part.update(plus, new int[1], 1);
        Accumulator whole = accumulator("sum", type, type);
        whole.importStates(SpillCodec.roundTrip(export(part, 0, 1)), new int[1], 1);
        assertThatThrownBy(() -> finish(whole, type, 1)).isInstanceOf(DataException.class);
        whole.update(new Vector[] {Value.exact(type, large.negate()).toVector()}, new int[1], 1);
        assertThat(Value.at(finish(whole, type, 1), 0).unscaled()).isEqualTo(large);
    }

    /** The checksum was recorded in another JVM. It moves if a hash does, which a new version may allow itself. */
    @Test
    void aSketchIsTheSameInEveryJvm() {
        CRC32 checksum = new CRC32();
        for (DataType type : List.of(DataType.BIGINT, DataType.HUGEINT, DataType.DOUBLE, DataType.VARCHAR)) {
            Accumulator sketch = accumulator("approx_count_distinct", type, DataType.BIGINT);
            sketch.update(new Vector[] {RandomValues.vector(type, ROWS, new Random(1))}, new int[ROWS], ROWS);
            BytesVector state = export(sketch, 0, 1).asBytes();
            checksum.update(state.data(), state.start(0), state.length(0));
        }
        assertThat(checksum.getValue()).isEqualTo(3_687_420_213L);
    }

    /** Adds each call that starts with these types and needs no cast. An argument is constant if typing asks for its value. */
    private static void addCalls(AggregateFunction function, List<DataType> types, List<KernelCall> calls) {
        List<Value> constants = Arrays.asList(new Value[types.size()]);
        List<Argument> arguments = IntStream.range(0, types.size())
                .mapToObj(index -> new Argument(
                        types.get(index),
                        false,
                        () -> {
                            constants.set(index, constant(types.get(index)));
                            return Optional.ofNullable(constants.get(index));
                        },
                        ""))
                .toList();
        try {
            Signature signature = function.typing().resolve(arguments);
            if (signature != null && signature.parameters().equals(types)) {
                calls.add(new KernelCall(types, constants, signature.result(), CONTEXT, null));
            }
        } catch (BindingException refused) {
            // These types make no call. An overload that is left without one fails the test.
        }
        for (DataType next : types.size() < MAX_ARGUMENTS ? RandomValues.TYPES : List.<DataType>of()) {
            addCalls(function, Lists.concat(types, List.of(next)), calls);
        }
    }

    private static Value constant(DataType type) {
        if (type.equals(DataType.BIGINT)) {
            return Value.bigint(3);
        } else if (type.isFloatingPoint()) {
            return new Value(type, 0.25);
        } else if (type.kind() == DataType.Kind.LIST) {
            return new Value(type, List.of(0.25, 0.75));
        }
        return type.equals(DataType.VARCHAR) ? Value.varchar("; ") : null;
    }

    private void check(AggregateFunction function, KernelCall call, boolean distinct, boolean ordered) {
        int arity = call.types().size();
        List<DataType> types = Lists.concat(call.types(), ordered ? List.of(DataType.INTEGER) : List.of());
        List<Direction> order =
                ordered ? List.of(new Direction(random.nextBoolean(), random.nextBoolean())) : List.of();
        Measure measure = new Measure(
                Measure.accumulatorsOf(function.name(), call, distinct, types, order),
                call.result(),
                IntStream.range(0, types.size()).toArray(),
                IntStream.range(0, function.nullRule() == NullRule.STRICT ? arity : 0)
                        .toArray(),
                -1);
        Vector[] columns = new Vector[types.size()];
        Arrays.setAll(columns, column -> column(types.get(column), column < arity ? call.constant(column) : null));
        int[] groups = IntStream.range(0, ROWS)
                .map(row -> random.nextInt(1 + random.nextInt(GROUPS - 1)))
                .toArray();
        Input input = new Input(measure, types, new VectorBatch(columns).withSize(ROWS), groups);
        int[] same = IntStream.range(0, GROUPS).toArray();
        Vector expected = finish(input.aggregate(0, ROWS, same), call.result(), GROUPS);

        Accumulator imported = input.aggregate(0, 0, same);
        Accumulator merged = input.aggregate(0, 0, same);
        int from = 0;
        while (from < ROWS) {
            int to = random.nextInt(5) == 0 ? from : Math.min(ROWS, from + random.nextInt(ROWS / 2));
            // A part numbers its groups in its own way, as a worker does.
            int shift = random.nextInt(GROUPS);
            int[] local =
                    IntStream.of(same).map(group -> (group + shift) % GROUPS).toArray();
            Accumulator part = input.aggregate(from, to, local);
            assertThat(part.stateType()).isEqualTo(imported.stateType());
            imported.importStates(SpillCodec.roundTrip(export(part, shift, GROUPS - shift)), same, GROUPS - shift);
            imported.importStates(
                    SpillCodec.roundTrip(export(part, 0, shift)),
                    Arrays.copyOfRange(same, GROUPS - shift, GROUPS),
                    shift);
            // After the export, which must have left the part as it was.
            merged.merge(part, local, same, GROUPS);
            from = to;
        }
        for (Accumulator actual : List.of(imported, merged)) {
            Vector results = finish(actual, call.result(), GROUPS);
            if (!agree(function, results, expected)) {
                assertThat(RandomValues.contents(results))
                        .as(
                                "%s%s, distinct %s, ordered %s, %s",
                                function.name(),
                                call.types(),
                                distinct,
                                ordered,
                                actual == merged ? "merged" : "imported")
                        .isEqualTo(RandomValues.contents(expected));
            }
        }
    }

    private record Input(Measure measure, List<DataType> types, Batch rows, int[] groups) {
        /** The states of a run of the rows, with group g under the number {@code numbers[g]}. */
        Accumulator aggregate(int from, int to, int[] numbers) {
            Accumulator accumulator = measure.accumulators().get();
            accumulator.ensureGroups(GROUPS);
            int[] picked = IntStream.range(from, to).toArray();
            int[] targets =
                    IntStream.of(picked).map(row -> numbers[groups[row]]).toArray();
            measure.newFeeder(types)
                    .update(accumulator, new SelectedBatch(types).pick(rows, picked, picked.length), targets, false);
            return accumulator;
        }
    }

    private Vector column(DataType type, Value constant) {
        if (constant == null) {
            return RandomValues.vector(type, ROWS, random);
        }
        Vector repeated = Vector.of(type);
        repeated.gather(constant.toVector(), new int[ROWS], ROWS);
        return repeated;
    }

    /** Exactly, but for the last digits of the aggregates that round at each row. */
    private static boolean agree(AggregateFunction function, Vector actual, Vector expected) {
        return IntStream.range(0, GROUPS)
                .allMatch(group -> actual.compare(group, expected, group) == 0
                        || (function.isRounded()
                                && actual.get(group) instanceof Double found
                                && expected.get(group) instanceof Double wanted
                                && Math.abs(found - wanted) <= 1e-12 * Math.max(1, Math.abs(wanted))));
    }

    private static Accumulator accumulator(String function, DataType argument, DataType result) {
        Accumulator accumulator = BuiltInKernels.catalog()
                .aggregate(
                        function,
                        new KernelCall(List.of(argument), Collections.singletonList(null), result, CONTEXT, null));
        accumulator.ensureGroups(1);
        return accumulator;
    }

    private static Vector export(Accumulator accumulator, int first, int count) {
        Vector states = Vector.of(accumulator.stateType());
        states.reset(count);
        accumulator.exportStates(first, count, states);
        return states;
    }

    private static Vector finish(Accumulator accumulator, DataType type, int count) {
        Vector results = Vector.of(type);
        results.reset(count);
        accumulator.finish(0, count, results);
        return results;
    }
}
