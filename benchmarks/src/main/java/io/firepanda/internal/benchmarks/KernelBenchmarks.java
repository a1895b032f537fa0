package io.firepanda.internal.benchmarks;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.hash.GroupTable;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.SplitReader;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.function.BuiltInKernels;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.internal.exec.order.Direction;
import io.firepanda.internal.exec.order.RowSorter;
import io.firepanda.internal.storage.Table;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The hot loops on one batch, in nanoseconds a row. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Batch.CAPACITY)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class KernelBenchmarks {
    private static final int ROWS = Batch.CAPACITY;
    private static final DataType MONEY = DataType.decimal(15, 2);

    private final MemoryPool memory = new MemoryPool(Long.MAX_VALUE);
    private final QueryContext context = new QueryContext(Settings.defaults(), memory);
    private final Random random = new Random(1);
    private final Vector[] bounded = {numbers(10_000_000, true), numbers(100, true)};
    private final Vector[] unbounded = {numbers(10_000_000, false), numbers(100, false)};
    private final Vector[] fewKeys = {numbers(4, true)};
    private final Vector[] sparseKeys = {numbers(1L << 40, true)};
    private final Vector product = Vector.of(DataType.decimal(18, 4));
    private final ScalarKernel multiply = BuiltInKernels.catalog().scalar("*", call(2, product.type()));
    private final Accumulator sum = BuiltInKernels.catalog().aggregate("sum", call(1, DataType.decimal(38, 2)));
    private final int[] groups = random.ints(ROWS, 0, 4).toArray();
    private final int[] selection = new int[ROWS];
    private final GroupTable fewGroups = new GroupTable(List.of(MONEY));
    private final GroupTable sparseGroups = new GroupTable(List.of(MONEY));
    private final Table stored =
            Table.of(Schema.of(new Field("x", MONEY)), new Vector[] {numbers(2500, true)}, ROWS, memory);
    private final QueryContext scanning = new QueryContext(Settings.defaults(), memory);
    private final Split firstSplit = stored.splits(List.of(), scanning).list().get(0);
    private final SplitReader reader = stored.scan(new int[] {0}, scanning).newReader();

    private Vector numbers(long limit, boolean withBounds) {
        LongVector vector = new LongVector(MONEY);
        vector.reset(ROWS);
        Arrays.setAll(vector.values(), row -> random.nextLong(limit));
        if (withBounds) {
            vector.tightenBounds();
        }
        return vector;
    }

    private KernelCall call(int arguments, DataType result) {
        return new KernelCall(
                Collections.nCopies(arguments, MONEY), Arrays.asList(new Value[arguments]), result, context, null);
    }

    @TearDown
    public void release() {
        stored.release();
        memory.close();
    }

    @Benchmark
    public Vector multiplyProvedInRange() {
        product.reset(ROWS);
        multiply.apply(bounded, product, ROWS);
        return product;
    }

    @Benchmark
    public Vector multiplyChecked() {
        product.reset(ROWS);
        multiply.apply(unbounded, product, ROWS);
        return product;
    }

    @Benchmark
    public int selectStoredRange() {
        reader.open(firstSplit);
        return requireNonNull(reader.next()).selectRange(0, 700, 1064, null, ROWS, selection);
    }

    @Benchmark
    public Accumulator sumFourGroups() {
        sum.ensureGroups(4);
        sum.update(bounded, groups, ROWS);
        return sum;
    }

    @Benchmark
    public int[] groupDenseKeys() {
        return fewGroups.findOrAdd(fewKeys, ROWS);
    }

    @Benchmark
    public int[] groupSparseKeys() {
        return sparseGroups.findOrAdd(sparseKeys, ROWS);
    }

    @Benchmark
    public int[] sort() {
        return RowSorter.sort(sparseKeys, List.of(Direction.ASCENDING), ROWS);
    }
}
