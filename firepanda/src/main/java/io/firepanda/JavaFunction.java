package io.firepanda;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.plan.function.JavaScalar;
import io.firepanda.internal.plan.function.Signature;
import io.firepanda.internal.plan.json.SchemaText;
import io.firepanda.internal.values.DeclaredTypes;
import io.firepanda.internal.values.FromJava;
import io.firepanda.internal.values.JavaConversions;
import io.firepanda.internal.values.Records;
import io.firepanda.types.DataType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Java code as a scalar function with declared types, for {@link Firepanda#registerFunction}.
 *
 * <pre>{@code
 * fp.registerFunction("fahrenheit", JavaFunction.ofDouble(celsius -> celsius * 1.8 + 32));
 * fp.query("SELECT fahrenheit(reading) FROM sensors");
 * sensors.select(call("fahrenheit", col("reading")));
 * }</pre>
 *
 * <p>The code must be pure and thread-safe: it runs on several threads, in any order, and may run more or less than once for a
 * row. Arguments are converted as those of a built-in function are. If one is NULL, the result is NULL and the code is not
 * called. An exception becomes the cause of a {@link io.firepanda.errors.DataException}. The forms over primitives do not box.
 * To run on Spark, the code must be {@link Serializable}.
 */
public final class JavaFunction {
    private static final long QUICK_RUN_NANOS = 1_000_000;
    private static final int MAX_RUN_ROWS = 64;

    private final Signature signature;
    private final JavaScalar.Body body;

    private JavaFunction(List<DataType> parameters, DataType result, JavaScalar.Body body) {
        this.signature = new Signature(List.copyOf(parameters), result);
        this.body = body;
    }

    /** From INTEGER to INTEGER. */
    public static JavaFunction ofInt(IntUnaryOperator code) {
        return ofIntegers(DataType.INTEGER, 1, (value, same) -> code.applyAsInt((int) value));
    }

    /** From two INTEGERs to one. */
    public static JavaFunction ofInts(IntBinaryOperator code) {
        return ofIntegers(DataType.INTEGER, 2, (left, right) -> code.applyAsInt((int) left, (int) right));
    }

    /** From BIGINT to BIGINT. */
    public static JavaFunction ofLong(LongUnaryOperator code) {
        return ofIntegers(DataType.BIGINT, 1, (value, same) -> code.applyAsLong(value));
    }

    /** From two BIGINTs to one. */
    public static JavaFunction ofLongs(LongBinaryOperator code) {
        return ofIntegers(DataType.BIGINT, 2, code::applyAsLong);
    }

    /** From DOUBLE to DOUBLE. */
    public static JavaFunction ofDouble(DoubleUnaryOperator code) {
        return ofFloats(1, (value, same) -> code.applyAsDouble(value));
    }

    /** From two DOUBLEs to one. */
    public static JavaFunction ofDoubles(DoubleBinaryOperator code) {
        return ofFloats(2, code::applyAsDouble);
    }

    /**
     * Over objects, whose classes stand for types as the components of a record do. The code may give null. A class that does
     * not tell the whole type, as {@code BigDecimal} and {@code List} do not, needs {@link #of(List, DataType, Function)}.
     */
    public static <A, R> JavaFunction of(
            Class<A> parameter, Class<R> result, Function<? super A, ? extends @Nullable R> code) {
        return ofClasses(List.of(parameter), result, values -> code.apply(as(values.get(0))));
    }

    /** As {@link #of(Class, Class, Function)}, with two parameters. */
    public static <A, B, R> JavaFunction of(
            Class<A> first,
            Class<B> second,
            Class<R> result,
            BiFunction<? super A, ? super B, ? extends @Nullable R> code) {
        return ofClasses(List.of(first, second), result, values -> code.apply(as(values.get(0)), as(values.get(1))));
    }

    /**
     * Over any number of arguments of any types, which come as {@link Row#get(int)} gives them. The type of the result must hold
     * what the code gives exactly.
     */
    public static JavaFunction of(
            List<DataType> parameters, DataType result, Function<List<Object>, ? extends @Nullable Object> code) {
        return ofObjects(parameters, Collections.nCopies(parameters.size(), Object.class), result, code::apply);
    }

    JavaScalar named(String name) {
        return new JavaScalar(name, signature, body);
    }

    /** A function of one argument gets it as both operands. */
    private static JavaFunction ofIntegers(DataType type, int arity, OfLongs code) {
        return new JavaFunction(Collections.nCopies(arity, type), type, (arguments, out, count) -> {
            long[] left = arguments[0].asLongs().values();
            long[] right = arguments[arity - 1].asLongs().values();
            long[] results = out.asLongs().values();
            inRuns(count, (from, to) -> {
                for (int row = from; row < to; row++) {
                    results[row] = code.applyAsLong(left[row], right[row]);
                }
            });
        });
    }

    private static JavaFunction ofFloats(int arity, OfDoubles code) {
        return new JavaFunction(
                Collections.nCopies(arity, DataType.DOUBLE), DataType.DOUBLE, (arguments, out, count) -> {
                    double[] left = arguments[0].asDoubles().values();
                    double[] right = arguments[arity - 1].asDoubles().values();
                    double[] results = out.asDoubles().values();
                    inRuns(count, (from, to) -> {
                        for (int row = from; row < to; row++) {
                            results[row] = code.applyAsDouble(left[row], right[row]);
                        }
                    });
                });
    }

    private static JavaFunction ofClasses(List<Class<?>> parameters, Class<?> result, OfObjects code) {
        return ofObjects(Lists.map(parameters, JavaFunction::typeOf), parameters, typeOf(result), code);
    }

    private static JavaFunction ofObjects(
            List<DataType> types, List<Class<?>> classes, DataType result, OfObjects code) {
        return new JavaFunction(types, result, new Boxing(types, classes, code));
    }

    private interface OfLongs extends LongBinaryOperator, Serializable {}

    private interface OfDoubles extends DoubleBinaryOperator, Serializable {}

    private interface OfObjects extends Serializable {
        @Nullable
        Object apply(List<Object> values);
    }

    /** Gives the code objects. Its converters are made anew where it is deserialized. */
    private static final class Boxing implements JavaScalar.Body {
        private static final long serialVersionUID = 1;

        private final transient List<DataType> types;
        private final transient List<Class<?>> classes;
        private final transient OfObjects code;
        private final transient Records.Converter[] converters;

        private record Sent(SchemaText types, List<Class<?>> classes, OfObjects code) implements Serializable {
            private Object readResolve() {
                return new Boxing(types.schema().types(), classes, code);
            }
        }

        Boxing(List<DataType> types, List<Class<?>> classes, OfObjects code) {
            this.types = List.copyOf(types);
            this.classes = classes;
            this.code = code;
            this.converters = new Records.Converter[types.size()];
            Arrays.setAll(
                    converters,
                    index -> Records.converter(types.get(index), classes.get(index), JavaConversions.BUILT_IN));
        }

        @Override
        public void apply(Vector[] arguments, Vector out, int count) {
            inRuns(count, (from, to) -> {
                for (int row = from; row < to; row++) {
                    List<Object> values = new ArrayList<>(converters.length);
                    for (int index = 0; index < converters.length; index++) {
                        values.add(requireNonNull(converters[index].convert(arguments[index].get(row))));
                    }
                    out.set(row, FromJava.payloadAs(FromJava.value(code.apply(values)), out.type()));
                }
            });
        }

        private Object writeReplace() {
            return new Sent(SchemaText.of(types), classes, code);
        }
    }

    @FunctionalInterface
    private interface Run {
        void apply(int from, int to);
    }

    /** Calls the code on runs of rows, between which the query can stop. Runs grow while they are quick. */
    private static void inRuns(int count, Run run) {
        QueryContext statement = Checkpoint.statement();
        long checked = System.nanoTime();
        for (int from = 0, length = 1; from < count; ) {
            int to = Math.min(count, from + length);
            run.apply(from, to);
            from = to;
            if (statement != null) {
                statement.checkCancelled();
            }
            long now = System.nanoTime();
            length = now - checked < QUICK_RUN_NANOS ? Math.min(MAX_RUN_ROWS, 4 * length) : 1;
            checked = now;
        }
    }

    private static DataType typeOf(Class<?> declared) {
        DataType type = DeclaredTypes.of(declared, JavaConversions.BUILT_IN);
        if (!DeclaredTypes.isWhole(type)) {
            throw new BindingException("The class " + declared.getName()
                    + " does not tell a whole type. Give the function's types as DataTypes.");
        }
        return type;
    }

    /** {@link Class#cast} would refuse the wrapper of a primitive class. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private static <T> T as(Object converted) {
        return (T) converted;
    }
}
