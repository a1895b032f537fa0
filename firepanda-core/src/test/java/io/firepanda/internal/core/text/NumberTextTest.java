package io.firepanda.internal.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.firepanda.internal.core.vector.ByteBuilder;
import java.math.BigDecimal;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** For a longer run, set {@code -Dnumbers}. */
class NumberTextTest {
    private static final int NUMBERS = Integer.getInteger("numbers", 10_000);

    private final Random random = new Random(1);

    @Test
    void integersAgreeWithTheJdk() {
        assertInteger(Long.MIN_VALUE);
        assertInteger(Long.MAX_VALUE);
        for (long base : new long[] {2, 10}) {
            for (long power = 1; power <= Long.MAX_VALUE / base; power *= base) {
                assertInteger(power - 1);
                assertInteger(power * base - 1);
                assertInteger(-power * base);
            }
        }
        for (int count = 0; count < NUMBERS; count++) {
            assertInteger(count * 10_001L);
            assertInteger(random.nextLong() >> random.nextInt(Long.SIZE));
        }
    }

    @Test
    void floatingPointAgreesWithJacksonAroundPowers() {
        for (int exponent = -100; exponent <= 100; exponent++) {
            for (double power : new double[] {Math.scalb(1.0, exponent), Double.parseDouble("1e" + exponent / 3)}) {
                assertFloating(power);
                assertFloating(Math.nextUp(power));
                assertFloating(Math.nextDown(power));
                assertFloating(Math.nextUp((float) power));
                assertFloating(Math.nextDown((float) power));
            }
        }
    }

    @Test
    void floatingPointAgreesWithJacksonAtRandom() {
        for (int count = 0; count < NUMBERS; count++) {
            long digits = (random.nextLong() >>> (1 + random.nextInt(Long.SIZE - 1))) + 1;
            assertFloating(Math.scalb(1 + random.nextDouble(), random.nextInt(-80, 80)));
            assertFloating(Double.parseDouble(digits + "e" + random.nextInt(-25, 5)));
            // Few binary places put a value halfway between two decimals.
            assertFloating(Math.scalb((double) digits, -random.nextInt(30)));
        }
    }

    private void assertInteger(long value) {
        int width = random.nextInt(3) == 0 ? random.nextInt(40) : 1;
        String digits = Long.toString(value).replace("-", "");
        ByteBuilder out = new ByteBuilder().append("x");
        NumberText.integer(value, width, out);
        assertThat(out.toString())
                .isEqualTo((value < 0 ? "x-" : "x") + "0".repeat(Math.max(0, width - digits.length())) + digits);
    }

    private static void assertFloating(double value) {
        ByteBuilder out = new ByteBuilder();
        FloatText.append(value, false, out);
        FloatText.append((float) -value, true, out);
        assertThat(out.toString())
                .isEqualTo(laidOut(NumberOutput.toString(value, true)) + "-"
                        + laidOut(NumberOutput.toString((float) value, true)));
    }

    private static String laidOut(String number) {
        BigDecimal value = new BigDecimal(number).stripTrailingZeros();
        int exponent = value.precision() - value.scale() - 1;
        if (exponent >= -4 && exponent <= 15) {
            return value.toPlainString() + (value.scale() <= 0 ? ".0" : "");
        }
        return value.scaleByPowerOfTen(-exponent).toPlainString()
                + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent);
    }
}
