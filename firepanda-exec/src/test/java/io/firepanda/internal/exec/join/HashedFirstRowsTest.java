package io.firepanda.internal.exec.join;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.vector.Hashes;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.types.DataType;
import java.math.BigInteger;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HashedFirstRowsTest {
    private final MemoryPool pool = new MemoryPool(MemoryPool.defaultLimit());
    private final QueryContext context = new QueryContext(Settings.defaults(), pool);

    @ParameterizedTest
    @ValueSource(ints = {20, 52, 53, 54, 63, 64})
    void findsEachCodeAndNoOtherWhateverTheirRange(int bits) {
        Random random = new Random(bits);
        long[] distinct =
                random.longs(700).map(code -> code >> (Long.SIZE - bits)).toArray();
        long[] build = random.ints(2000, 0, distinct.length)
                .mapToLong(pick -> distinct[pick])
                .toArray();
        // With one bit changed, a code outside a narrow range has the tag of one inside it.
        long[] probes = LongStream.of(distinct)
                .flatMap(code -> LongStream.of(code, code + 1, code ^ 1L << 53, code ^ Long.MIN_VALUE))
                .toArray();
        assertFindsFirstRows(build, probes, true);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void tellsApartCodesThatShareATag(boolean isExact) {
        long[] build = {
            withHash(1L << 40), withHash(1L << 40 | 1), Long.MIN_VALUE, Long.MAX_VALUE, withHash(0), withHash(1)
        };
        assertFindsFirstRows(
                build,
                LongStream.concat(LongStream.of(build), LongStream.of(withHash(1L << 40 | 2)))
                        .toArray(),
                isExact);
    }

    /** Undoes the hash of a table whose codes are of any range. */
    private static long withHash(long hash) {
        long inverse = BigInteger.valueOf(Hashes.GOLDEN_RATIO)
                .modInverse(BigInteger.ONE.shiftLeft(Long.SIZE))
                .longValue();
        long mixed = hash * inverse;
        return (mixed ^ mixed >>> Integer.SIZE) * inverse;
    }

    private void assertFindsFirstRows(long[] build, long[] probes, boolean isExact) {
        LongVector codes = new LongVector(DataType.BIGINT);
        codes.reset(build.length);
        System.arraycopy(build, 0, codes.values(), 0, build.length);
        codes.tightenBounds();
        int[] next = new int[build.length];
        int[] found = new int[probes.length];
        try (Reservation memory = context.memory().reserve("a test")) {
            HashedFirstRows table = new HashedFirstRows(codes, isExact, memory);
            table.insert(0, build.length, next);
            table.find(probes, probes.length, found, new Scratch());
        }
        for (int probe = 0; probe < probes.length; probe++) {
            long code = probes[probe];
            assertThat(IntStream.iterate(found[probe], row -> row >= 0, row -> next[row] - 1)
                            .toArray())
                    .containsExactly(IntStream.range(0, build.length)
                            .filter(row -> build[row] == code)
                            .toArray());
        }
    }
}
