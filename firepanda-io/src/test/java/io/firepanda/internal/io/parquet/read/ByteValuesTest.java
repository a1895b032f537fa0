package io.firepanda.internal.io.parquet.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.types.DataType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ByteValuesTest {
    /** All but the last few values lie far enough from the end of the bytes to be read as words. */
    @Test
    void decimalsOfEveryLengthKeepTheirSigns() {
        Random random = new Random(1);
        for (DataType type : List.of(DataType.decimal(18, 0), DataType.decimal(38, 0))) {
            BytesVector stored = new BytesVector(DataType.BLOB);
            List<BigInteger> expected = new ArrayList<>();
            for (int row = 0; row < 400; row++) {
                int length = 1 + row % 18;
                BigInteger magnitude = new BigInteger(Math.min(Byte.SIZE * length - 1, 3 * type.precision()), random);
                BigInteger value = random.nextBoolean() ? magnitude : magnitude.not();
                byte[] bytes = new byte[length];
                for (int at = 0; at < length; at++) {
                    bytes[at] = value.shiftRight(Byte.SIZE * (length - 1 - at)).byteValue();
                }
                stored.set(stored.addRow(), bytes, 0, length);
                expected.add(value);
            }
            Vector out = Vector.of(type);
            out.reset(stored.size());
            ByteValues.decimals(stored, out, 0);
            assertThat(IntStream.range(0, out.size())
                            .mapToObj(row -> Value.at(out, row).unscaled()))
                    .containsExactlyElementsOf(expected);
        }
    }
}
