package io.firepanda.internal.exec.function;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Randomness;
import io.firepanda.internal.core.time.Timestamps;
import io.firepanda.internal.core.type.Uuids;
import io.firepanda.internal.core.vector.BytesVector;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.KernelCatalog;
import io.firepanda.internal.exec.kernel.Row;
import io.firepanda.internal.exec.kernel.ScalarKernel;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;

/** Functions on UUIDs and ENUMs, and {@code hash}. */
final class IdentifierKernels {
    private static final int VERSION_SHIFT = 12;
    private static final int TIME_SHIFT = 16;
    private static final int RANDOM_VERSION = 4;
    private static final int TIMED_VERSION = 7;
    private static final Hasher64 HASHER = Hashing.xxh3_64();
    private static final long HASH_OF_NULL = 0xBF58_476D_1CE4_E5B9L;

    private IdentifierKernels() {}

    static void register(KernelCatalog catalog) {
        catalog.addScalar(
                "uuid", call -> generating(RANDOM_VERSION, call.context().randomness()));
        catalog.addScalar(
                "uuidv7", call -> generating(TIMED_VERSION, call.context().randomness()));
        catalog.addScalar("uuid_extract_version", Row.each(row -> row.setLong(version(row))));
        catalog.addScalar("uuid_extract_timestamp", Row.each(row -> {
            if (version(row) != TIMED_VERSION) {
                throw new DataException(
                        "Only a UUID of version 7 has a timestamp, and this is of version " + version(row));
            }
            row.setLong((firstWord(row) >>> TIME_SHIFT) * Timestamps.MICROS_PER_MILLI);
        }));
        catalog.addScalar("enum_code", Row.each(row -> row.setLong(row.getLong(0))));
        catalog.addScalar(
                "enum_range_boundary",
                call -> Row.kernel(row -> {
                    List<String> labels = call.type(0).labels();
                    int to = row.isNull(1) ? labels.size() : (int) row.getLong(1) + 1;
                    row.out()
                            .set(
                                    row.index(),
                                    labels.subList(Math.min(to, row.isNull(0) ? 0 : (int) row.getLong(0)), to));
                }));
        catalog.addScalar("hash", Row.each(row -> {
            long hash = hash(row.argument(0), row.index());
            for (int position = 1; position < row.argumentCount(); position++) {
                hash = HASHER.hashLongLongToLong(hash, hash(row.argument(position), row.index()));
            }
            row.out().asInt128().set(row.index(), 0, hash);
        }));
    }

    private static long firstWord(Row row) {
        return Uuids.flip(row.argument(0).asInt128().high()[row.index()]);
    }

    private static long version(Row row) {
        return firstWord(row) >>> VERSION_SHIFT & 0xF;
    }

    /** Each word has a generator of its own, since one has only 64 bits of state. */
    private static ScalarKernel generating(int version, Randomness randomness) {
        UUID seed = randomness.identifierSeed();
        SplittableRandom first = new SplittableRandom(seed.getMostSignificantBits());
        SplittableRandom second = new SplittableRandom(seed.getLeastSignificantBits());
        return (arguments, out, count) -> {
            long time = randomness.identifierTime() << TIME_SHIFT;
            for (int row = 0; row < count; row++) {
                long word = version == TIMED_VERSION
                        ? time | first.nextLong() >>> Long.SIZE - TIME_SHIFT
                        : first.nextLong();
                out.asInt128()
                        .set(
                                row,
                                Uuids.flip(word & ~(0xFL << VERSION_SHIFT) | (long) version << VERSION_SHIFT),
                                second.nextLong() >>> 2 | Long.MIN_VALUE);
            }
        };
    }

    /** Users store these, so they must be the same in every release. Values that are equal have one hash. */
    private static long hash(Vector values, int row) {
        if (values.isNull(row)) {
            return HASH_OF_NULL;
        } else if (values instanceof LongVector longs) {
            return HASHER.hashLongToLong(longs.values()[row]);
        } else if (values instanceof DoubleVector doubles) {
            return HASHER.hashLongToLong(Double.doubleToLongBits(doubles.values()[row] + 0.0));
        } else if (values instanceof BytesVector text) {
            return HASHER.hashBytesToLong(text.data(), text.start(row), text.length(row));
        } else if (values instanceof Int128Vector wide) {
            long low = wide.orderedLow(row);
            return wide.orderedHigh(row) == low >> 63
                    ? HASHER.hashLongToLong(low)
                    : HASHER.hashLongLongToLong(wide.orderedHigh(row), low);
        }
        long hash = 0;
        int members = values instanceof ListVector list
                ? list.length(row)
                : values.asStruct().fieldCount();
        for (int member = 0; member < members; member++) {
            hash = HASHER.hashLongLongToLong(
                    hash,
                    values instanceof ListVector list
                            ? hash(list.elements(), list.start(row) + member)
                            : hash(values.asStruct().field(member), row));
        }
        return hash;
    }
}
