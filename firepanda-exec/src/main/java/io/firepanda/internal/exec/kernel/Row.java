package io.firepanda.internal.exec.kernel;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.jit.Specializations;
import io.firepanda.internal.core.number.Int128;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import io.firepanda.types.Interval;
import java.lang.invoke.MethodHandles;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The current row of a kernel that works row by row: it reads arguments by position and writes the result. Each body gets a copy of the loop, into which the JIT inlines it.
 */
public final class Row {
    /** Arguments of up to this many bytes and elements are too few to reach a check, so their rows are not counted. */
    private static final int SHORT_BATCH = 1 << 23;

    private static final Specializations<Loop> LOOPS =
            new Specializations<>(MethodHandles.lookup(), Loop.class, Template.class);

    private final Vector[] arguments;
    private final Vector out;
    private final Checkpoint checkpoint;
    private int index;

    private Row(Vector[] arguments, Vector out, Checkpoint checkpoint) {
        this.checkpoint = checkpoint;
        this.arguments = arguments;
        this.out = out;
    }

    /** A kernel that runs {@code body} on each row. Rows that a strict function makes NULL are skipped. */
    public static ScalarKernel kernel(Consumer<Row> body) {
        Loop loop = LOOPS.of(body);
        Checkpoint checkpoint = new Checkpoint();
        return NullTolerant.of((arguments, out, count) -> {
            if (OutOfLine.get(() -> totalLengthBound(arguments)) <= SHORT_BATCH) {
                loop.run(arguments, out, checkpoint, count, body);
                return;
            }
            for (Row row = new Row(arguments, out, checkpoint); row.index < count; row.index++) {
                if (!out.isNull(row.index)) {
                    row.spendOnArguments();
                    body.accept(row);
                }
            }
        });
    }

    private interface Loop {
        void run(Vector[] arguments, Vector out, Checkpoint checkpoint, int count, Consumer<Row> body);
    }

    private static final class Template implements Loop {
        @Override
        public void run(Vector[] arguments, Vector out, Checkpoint checkpoint, int count, Consumer<Row> body) {
            Row row = new Row(arguments, out, checkpoint);
            for (int index = 0; index < count; index++) {
                if (!out.isNull(index)) {
                    row.index = index;
                    body.accept(row);
                }
            }
        }
    }

    private static long totalLengthBound(Vector[] arguments) {
        long total = 0;
        for (Vector argument : arguments) {
            long length = argument instanceof BytesVector text
                    ? text.totalLengthBound()
                    : argument instanceof ListVector lists ? lists.totalLengthBound() : 0;
            total += Math.min(length, Integer.MAX_VALUE);
        }
        return total;
    }

    private static boolean variesInLength(Vector argument) {
        return argument instanceof BytesVector || argument instanceof ListVector;
    }

    private void spendOnArguments() {
        for (int position = 0; position < arguments.length; position++) {
            if (variesInLength(arguments[position]) && !isNull(position)) {
                checkpoint.spend(length(position));
            }
        }
    }

    /** One pass over the arguments is counted already. A function that takes longer spends the rest here. */
    public Checkpoint checkpoint() {
        return checkpoint;
    }

    /** A {@link #kernel} for a function that sees NULLs, yet is NULL where one of its first arguments is. */
    public static ScalarKernel strictIn(int leadingArguments, Consumer<Row> body) {
        ScalarKernel kernel = kernel(body);
        return NullTolerant.of((arguments, out, count) -> {
            for (int position = 0; position < leadingArguments; position++) {
                out.addNulls(arguments[position]);
            }
            kernel.apply(arguments, out, count);
        });
    }

    /** The factory of a {@link #kernel} that is the same for every call. */
    public static Function<KernelCall, ScalarKernel> each(Consumer<Row> body) {
        return call -> kernel(body);
    }

    public int index() {
        return index;
    }

    public int argumentCount() {
        return arguments.length;
    }

    public Vector argument(int position) {
        return arguments[position];
    }

    public Vector out() {
        return out;
    }

    public boolean isNull(int position) {
        return arguments[position].isNull(index);
    }

    public long getLong(int position) {
        return arguments[position].asLongs().values()[index];
    }

    /** An optional argument. */
    public long getLong(int position, long ifAbsent) {
        return position < arguments.length ? getLong(position) : ifAbsent;
    }

    public double getDouble(int position) {
        return arguments[position].asDoubles().values()[index];
    }

    /** An integer or the digits of a decimal, from either lane. */
    public BigInteger getExact(int position) {
        return new Int128().load(arguments[position], index).toBigInteger();
    }

    public Interval getInterval(int position) {
        Int128Vector vector = arguments[position].asInt128();
        return new Interval(vector.months(index), vector.days(index), vector.micros(index));
    }

    public String getString(int position) {
        return arguments[position].asBytes().getString(index);
    }

    /** An optional argument. */
    public String getString(int position, String ifAbsent) {
        return position < arguments.length ? getString(position) : ifAbsent;
    }

    /** A copy of a string's bytes. */
    public byte[] getBytes(int position) {
        return Arrays.copyOfRange(data(position), start(position), end(position));
    }

    public byte[] data(int position) {
        return arguments[position].asBytes().data();
    }

    public Vector elements(int position) {
        return arguments[position].asList().elements();
    }

    /** Where a string starts in its {@link #data}, or a list in its {@link #elements}. */
    public int start(int position) {
        return arguments[position] instanceof ListVector list
                ? list.start(index)
                : arguments[position].asBytes().start(index);
    }

    /** The bytes of a string, or the elements of a list. */
    public int length(int position) {
        return arguments[position] instanceof ListVector list
                ? list.length(index)
                : arguments[position].asBytes().length(index);
    }

    public int end(int position) {
        return start(position) + length(position);
    }

    public void setNull() {
        out.setNull(index);
    }

    public void setLong(long value) {
        out.asLongs().values()[index] = value;
    }

    public void setBoolean(boolean value) {
        setLong(value ? 1 : 0);
    }

    /** Rounds to a float if that is the result's type. */
    public void setDouble(double value) {
        out.asDoubles().values()[index] = out.type().kind() == DataType.Kind.FLOAT ? (float) value : value;
    }

    /** Writes an integer or the digits of a decimal, and raises if they do not fit the result's type. */
    public void setExact(BigInteger value) {
        Int128 exact = new Int128().set(value);
        if (value.bitLength() >= 2 * Long.SIZE || !exact.fits(out.type())) {
            throw new DataException("The result "
                    + new BigDecimal(value, out.type().scale()).toPlainString() + " is out of range for " + out.type());
        }
        exact.store(out, index);
    }

    /** Raises if the months or days do not fit. */
    public void setInterval(long months, long days, long micros) {
        if (months != (int) months || days != (int) days) {
            throw new DataException(months + " months and " + days + " days are out of range for INTERVAL");
        }
        out.asInt128().setInterval(index, (int) months, (int) days, micros);
    }

    public void setString(String value) {
        out.asBytes().setString(index, value);
    }

    /** Makes the result a range of an argument's {@link #data} or {@link #elements}, without copying. All rows must. */
    public void setView(int position, int start, int end) {
        if (out instanceof ListVector list) {
            list.borrow(elements(position));
            list.setView(index, start, end - start);
        } else {
            out.asBytes().borrow(data(position));
            out.asBytes().setView(index, start, end - start);
        }
    }

    /** Makes the result the bytes that {@code writer} appends. */
    public void writeBytes(Consumer<ByteBuilder> writer) {
        ByteBuilder bytes = out.asBytes().beginValue();
        int start = bytes.length();
        writer.accept(bytes);
        out.asBytes().endValue(index, start);
    }

    /** Makes the result the elements that {@code writer} adds. */
    public void writeList(Consumer<Vector> writer) {
        Vector elements = out.asList().elements();
        int start = elements.size();
        writer.accept(elements);
        out.asList().setView(index, start, elements.size() - start);
    }
}
