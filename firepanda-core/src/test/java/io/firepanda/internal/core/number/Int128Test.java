package io.firepanda.internal.core.number;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.types.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class Int128Test {
    @Provide
    Arbitrary<BigInteger> wide() {
        Arbitrary<Long> words = Arbitraries.longs();
        return Combinators.combine(words, words, Arbitraries.integers().between(0, 127))
                .as((high, low, shift) ->
                        new Int128().set(high, low).toBigInteger().shiftRight(shift));
    }

    @Property(seed = "1", tries = 3000)
    void arithmeticAgreesWithBigIntegerAndReportsOverflow(
            @ForAll("wide") BigInteger left, @ForAll("wide") BigInteger right) {
        Int128 other = new Int128().set(right);
        Int128 value = new Int128();
        check(value.set(left).add(other.high(), other.low()), value, left.add(right));
        check(value.set(left).subtract(other.high(), other.low()), value, left.subtract(right));
        check(value.set(left).multiply(other.high(), other.low()), value, left.multiply(right));
        check(value.set(left).negate(), value, left.negate());
    }

    @Property(seed = "2", tries = 3000)
    void scalingRoundsAHalfAwayFromZero(@ForAll("wide") BigInteger number, @ForAll @IntRange(max = 38) int digits) {
        Int128 value = new Int128().set(number);
        assertThat(value.fits(DataType.decimal(Math.max(digits, 1), 0)))
                .isEqualTo(number.abs().compareTo(BigInteger.TEN.pow(Math.max(digits, 1))) < 0);
        value.scaleDown(digits);
        check(
                true,
                value,
                new BigDecimal(number, digits).setScale(0, RoundingMode.HALF_UP).toBigInteger());
    }

    private static void check(boolean fits, Int128 actual, BigInteger expected) {
        assertThat(fits).isEqualTo(expected.bitLength() < 128);
        if (fits) {
            assertThat(actual.toBigInteger()).isEqualTo(expected);
        }
    }
}
