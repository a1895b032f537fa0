package io.firepanda.internal.exec;

import io.firepanda.internal.core.number.Decimals;
import io.firepanda.internal.core.text.TextParser;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Draws values of every kind of type, from so few that they repeat. */
public final class RandomValues {
    /** A type of each kind, with decimals of both lanes and the lists that quantiles take. */
    public static final List<DataType> TYPES = List.of(
            DataType.NULL,
            DataType.BOOLEAN,
            DataType.TINYINT,
            DataType.SMALLINT,
            DataType.INTEGER,
            DataType.BIGINT,
            DataType.HUGEINT,
            DataType.FLOAT,
            DataType.DOUBLE,
            DataType.decimal(9, 2),
            DataType.decimal(30, 4),
            DataType.VARCHAR,
            DataType.BLOB,
            DataType.DATE,
            DataType.TIME,
            DataType.TIMESTAMP,
            DataType.TIMESTAMPTZ,
            DataType.INTERVAL,
            DataType.UTINYINT,
            DataType.USMALLINT,
            DataType.UINTEGER,
            DataType.UBIGINT,
            DataType.UUID,
            DataType.JSON,
            DataType.TIMESTAMP_S,
            DataType.TIMESTAMP_MS,
            DataType.TIMESTAMP_NS,
            DataType.enumOf(List.of("b", "a")),
            DataType.map(DataType.INTEGER, DataType.VARCHAR),
            DataType.array(DataType.DOUBLE, 2),
            DataType.list(DataType.FLOAT),
            DataType.list(DataType.DOUBLE),
            DataType.struct(
                    List.of(new Field("n", DataType.INTEGER), new Field("s", DataType.list(DataType.VARCHAR)))));

    private RandomValues() {}

    /** About one value in five is NULL, at every level. */
    public static Vector vector(DataType type, int rows, Random random) {
        Vector vector = Vector.of(type);
        vector.reset(rows);
        for (int row = 0; row < rows; row++) {
            draw(vector, row, random);
        }
        return vector;
    }

    /** The rows as values that {@code equals} compares by content. */
    public static List<Object> contents(Vector vector) {
        return IntStream.range(0, vector.size())
                .mapToObj(row -> comparable(vector.get(row)))
                .toList();
    }

    private static Object comparable(Object payload) {
        if (payload instanceof List<?> items) {
            return items.stream().map(RandomValues::comparable).toList();
        }
        return payload instanceof byte[] bytes ? Arrays.toString(bytes) : payload;
    }

    private static void draw(Vector vector, int row, Random random) {
        DataType type = vector.type();
        int small = random.nextInt(13) - 4;
        if (type.equals(DataType.NULL) || random.nextInt(5) == 0) {
            vector.setNull(row);
        } else if (type.equals(DataType.JSON)
                || type.kind() == DataType.Kind.MAP
                || type.kind() == DataType.Kind.ARRAY
                || type.equals(DataType.UBIGINT)) {
            String text = switch (type.kind()) {
                case MAP -> "{#=a, 99=NULL}";
                case ARRAY -> "[#, 1]";
                default -> "#";
            };
            vector.set(
                    row,
                    TextParser.parse(text.replace("#", String.valueOf(small + 4)), type)
                            .payload());
        } else if (vector instanceof LongVector longs) {
            longs.values()[row] = asLong(type, small);
        } else if (vector instanceof DoubleVector doubles) {
            doubles.values()[row] = small / 4.0;
        } else if (type.equals(DataType.INTERVAL)) {
            vector.asInt128().setInterval(row, small, small % 3, small * 1001L);
        } else if (vector instanceof Int128Vector wide) {
            wide.set(row, small, small * 0x1234_5678_9ABC_DEF1L);
        } else if (vector instanceof BytesVector strings) {
            strings.setString(row, "é".repeat(small + 4) + "x".repeat(small & 1));
        } else if (vector instanceof ListVector lists) {
            lists.setView(row, lists.elements().size(), small & 3);
            for (int left = small & 3; left > 0; left--) {
                draw(lists.elements(), lists.elements().addRow(), random);
            }
        } else {
            for (int field = 0; field < vector.asStruct().fieldCount(); field++) {
                draw(vector.asStruct().field(field), row, random);
            }
        }
    }

    /** BIGINTs are so large that a few of them add up to more than 64 bits. */
    private static long asLong(DataType type, int small) {
        if (type.equals(DataType.BOOLEAN) || type.kind() == DataType.Kind.ENUM) {
            return small & 1;
        } else if (type.equals(DataType.BIGINT)) {
            return small * (Long.MAX_VALUE / 9);
        }
        return Decimals.min(type) == 0 ? small + 4 : small * 7L;
    }
}
