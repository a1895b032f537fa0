package io.firepanda.internal.exec.operator;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.core.vector.VectorBatch;
import io.firepanda.internal.exec.expression.ExpressionCompiler;
import io.firepanda.internal.exec.function.BuiltInKernels;
import io.firepanda.internal.exec.kernel.KernelCall;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import io.firepanda.internal.exec.pipeline.Execution;
import io.firepanda.internal.exec.pipeline.Flow;
import io.firepanda.internal.exec.pipeline.MorselSource;
import io.firepanda.internal.plan.ExprArena;
import io.firepanda.internal.plan.PlanNode;
import io.firepanda.types.DataType;
import io.firepanda.types.Interval;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;

/** The table functions {@code range}, which leaves out its stop, and {@code generate_series}, which includes it. */
public final class Series {
    private Series() {}

    public static Flow of(PlanNode.TableFunction function, Execution execution) {
        List<Value> arguments = function.arguments().stream()
                .map(argument -> ExpressionCompiler.evaluateConstant(execution.exprs(), argument, execution.context()))
                .toList();
        if (arguments.stream().anyMatch(Value::isNull)) {
            return Flow.EMPTY;
        }
        boolean inclusive = function.function().equals("generate_series");
        Value start = arguments.get(0);
        long stop = arguments.get(1).asLong();
        Value step = arguments.get(2);
        return Flow.of(() -> step.payload() instanceof Interval
                ? timestamps(start, stop, step, inclusive, execution.context())
                : integers(start.asLong(), stop, step.asLong(), inclusive));
    }

    /** About how many rows a series of constant integers has; 0 for any other. */
    public static double weight(PlanNode.TableFunction function, ExprArena exprs) {
        double[] numbers = new double[function.arguments().size()];
        for (int index = 0; index < numbers.length; index++) {
            Value value = exprs.constantValue(function.arguments().get(index));
            if (value == null || !(value.payload() instanceof Long number)) {
                return 0;
            }
            numbers[index] = number;
        }
        return numbers[2] == 0 ? 0 : Math.max(0, (numbers[1] - numbers[0]) / numbers[2]);
    }

    /** How many integers a series has, up to a number that no query reaches. */
    public static long length(long start, long stop, long step, boolean inclusive) {
        if (step == 0) {
            throw new DataException("The step of a series cannot be 0");
        }
        BigInteger distance = BigInteger.valueOf(stop)
                .subtract(BigInteger.valueOf(start))
                .multiply(BigInteger.valueOf(Long.signum(step)));
        BigInteger reach = inclusive ? distance : distance.subtract(BigInteger.ONE);
        BigInteger exact = reach.signum() < 0
                ? BigInteger.ZERO
                : reach.divide(BigInteger.valueOf(step).abs()).add(BigInteger.ONE);
        return exact.min(BigInteger.valueOf(Long.MAX_VALUE / 2)).longValue();
    }

    private static MorselSource integers(long start, long stop, long step, boolean inclusive) {
        long rows = length(start, stop, step, inclusive);
        long morselRows = Math.max(Scan.MORSEL_ROWS, rows >> 30);
        return MorselSource.of((int) ((rows + morselRows - 1) / morselRows), rows, morsel -> {
            LongVector values = new LongVector(DataType.BIGINT);
            long end = Math.min(rows, (morsel + 1) * morselRows);
            long[] next = {morsel * morselRows};
            return () -> {
                int count = (int) Math.min(Batch.CAPACITY, end - next[0]);
                long first = start + next[0] * step;
                next[0] += count;
                return count == 0 ? null : new VectorBatch(values.resetToSeries(first, step, count)).withSize(count);
            };
        });
    }

    /** Each value is the one before plus the step, which for months is not the first plus a multiple of it. */
    private static MorselSource timestamps(
            Value start, long stop, Value step, boolean inclusive, QueryContext context) {
        int direction = direction((Interval) requireNonNull(step.payload()));
        if (!Timestamps.isFinite(start.asLong()) || !Timestamps.isFinite(stop)) {
            throw new DataException("A series cannot have an infinite bound");
        }
        KernelCall call = new KernelCall(
                List.of(start.type(), step.type()), Arrays.asList(null, step), start.type(), context, null);
        ScalarKernel add = BuiltInKernels.catalog().scalar("+", call);
        Vector[] operands = {start.toVector(), step.toVector()};
        Vector sum = Vector.of(start.type());
        Vector values = Vector.of(start.type());
        return MorselSource.of(1, 0, morsel -> () -> {
            values.reset(0);
            while (values.size() < Batch.CAPACITY
                    && Long.compare(stop, operands[0].asLongs().values()[0]) * direction >= (inclusive ? 0 : 1)) {
                values.append(operands[0]);
                sum.reset(1);
                add.apply(operands, sum, 1);
                operands[0].copy(0, sum, 0);
            }
            return values.size() == 0 ? null : new VectorBatch(values).withSize(values.size());
        });
    }

    private static int direction(Interval step) {
        boolean forward = step.months() > 0 || step.days() > 0 || step.micros() > 0;
        boolean backward = step.months() < 0 || step.days() < 0 || step.micros() < 0;
        if (forward == backward) {
            throw new DataException("The step of a series cannot be 0, or mix positive and negative parts");
        }
        return forward ? 1 : -1;
    }
}
