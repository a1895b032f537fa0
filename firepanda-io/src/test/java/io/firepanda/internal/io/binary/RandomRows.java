package io.firepanda.internal.io.binary;

import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.vector.Lane;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Interval;
import io.firepanda.types.Schema;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Makes tables of any types that the binary formats hold, nested too, with their extreme values. */
public final class RandomRows {
    private static final List<DataType> LEAVES = List.of(
            DataType.NULL,
            DataType.BOOLEAN,
            DataType.TINYINT,
            DataType.SMALLINT,
            DataType.INTEGER,
            DataType.BIGINT,
            DataType.FLOAT,
            DataType.DOUBLE,
            DataType.decimal(9, 2),
            DataType.decimal(18, 18),
            DataType.decimal(38, 5),
            DataType.VARCHAR,
            DataType.BLOB,
            DataType.DATE,
            DataType.TIME,
            DataType.TIMESTAMP,
            DataType.TIMESTAMPTZ,
            DataType.INTERVAL);
    private static final double[] ODD_DOUBLES = {Double.NaN, -0.0, 0.0, Double.NEGATIVE_INFINITY, Double.MIN_VALUE};

    private final Random random;

    private final int wideBits;

    public RandomRows(long seed) {
        this(seed, 126);
    }

    /** @param wideBits the most bits of a wide decimal, its sign included */
    public RandomRows(long seed, int wideBits) {
        this.random = new Random(seed);
        this.wideBits = wideBits;
    }

    public BoxedTable table(int maxRows) {
        int rows = random.nextInt(maxRows + 1);
        List<Field> fields = fields(3);
        return new BoxedTable(
                new Schema(fields),
                fields.stream().map(field -> column(field.type(), rows)).toList(),
                "");
    }

    private List<Field> fields(int depth) {
        return IntStream.rangeClosed(0, random.nextInt(3))
                .mapToObj(index -> new Field("f" + index, type(depth)))
                .toList();
    }

    private DataType type(int depth) {
        return switch (depth == 0 ? -1 : random.nextInt(5)) {
            case 0 -> DataType.list(type(depth - 1));
            case 1 -> DataType.struct(fields(depth - 1));
            default -> LEAVES.get(random.nextInt(LEAVES.size()));
        };
    }

    /** Half of the columns repeat a few values in runs, which gives them a dictionary. */
    private List<Object> column(DataType type, int rows) {
        double nulls = List.of(0.0, 0.001, 0.3).get(random.nextInt(3));
        int distinct = random.nextBoolean() ? rows : 1 + random.nextInt(40);
        List<Object> values = new ArrayList<>();
        while (values.size() < rows) {
            if (values.size() < distinct) {
                values.add(value(type, nulls));
            } else {
                values.addAll(Collections.nCopies(
                        Math.min(rows - values.size(), 1 + random.nextInt(30)), values.get(random.nextInt(distinct))));
            }
        }
        return values;
    }

    private Object value(DataType type, double nulls) {
        if (random.nextDouble() < nulls) {
            return null;
        }
        return switch (type.kind()) {
            case NULL -> null;
            case FLOAT -> (double) (float) nextDouble();
            case DOUBLE -> nextDouble();
            case VARCHAR -> "aé😀".repeat(random.nextInt(3)) + (random.nextBoolean() ? "" : random.nextInt());
            case BLOB -> String.valueOf((char) random.nextInt(256)).repeat(random.nextInt(300));
            case TIME -> between(0, Timestamps.MICROS_PER_DAY - 1);
            case DATE, TIMESTAMP, TIMESTAMPTZ -> between(-Decimals.max(type), Decimals.max(type));
            case INTERVAL -> new Interval(random.nextInt(99), random.nextInt(99), 1000 * between(0, 0xFFFF_FFFFL));
            case LIST ->
                IntStream.range(0, random.nextInt(4))
                        .mapToObj(index -> value(type.elementType(), nulls))
                        .toList();
            case STRUCT ->
                type.fields().stream().map(field -> value(field.type(), nulls)).toList();
            default ->
                Lane.of(type) == Lane.LONG
                        ? (Object) between(Decimals.min(type), Decimals.max(type))
                        : new BigInteger(wideBits, random)
                                .subtract(BigInteger.TWO.pow(wideBits - 1))
                                .shiftRight(random.nextInt(wideBits));
        };
    }

    private long between(long min, long max) {
        return random.nextInt(9) == 0 ? max : random.nextInt(9) == 0 ? min : random.nextLong(min, max);
    }

    private double nextDouble() {
        return random.nextInt(9) == 0 ? ODD_DOUBLES[random.nextInt(ODD_DOUBLES.length)] : random.nextGaussian();
    }
}
