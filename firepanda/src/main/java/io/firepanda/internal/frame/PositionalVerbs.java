package io.firepanda.internal.frame;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.internal.plan.unbound.Ordering;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;

/** The verbs that go by a row's position in its frame. */
public record PositionalVerbs(Query query) {
    private static final long LOW_32_BITS = 0xFFFF_FFFFL;
    /** Odd, so that multiplying by it permutes 32-bit numbers, and small enough that the product fits a BIGINT. */
    private static final long MIXER = 0x45D9_F3B;

    private static final int MIXING_ROUNDS = 4;

    public Query withRowIndex(String name) {
        query.requireNoColumn(name);
        Unbound index = new Unbound.Aliased(Unbound.call("-", Query.ROW_NUMBER, bigint(1)), name);
        return query.then(input -> Select.of(List.of(index, Unbound.Star.ALL), input), Dependencies.NONE);
    }

    public Query tail(long rows) {
        return firstBy(rows, new Ordering(Unbound.name(position()), true, false), this::numbered);
    }

    /** The rows with the lowest hashes of their positions. */
    public Query sample(long rows, long seed) {
        return firstBy(rows, Ordering.ascending(Unbound.name(hash())), input -> withHashes(input, seed));
    }

    public Query sampleFraction(double fraction, long seed) {
        if (!(fraction >= 0 && fraction <= 1)) {
            throw new BindingException("A fraction must be from 0 to 1, not " + fraction);
        }
        Unbound drawn = new Unbound.Compare(
                CompareOp.LESS, Unbound.name(hash()), bigint((long) (fraction * (LOW_32_BITS + 1))));
        return query.then(
                input -> Select.of(query.columns(), withHashes(input, seed)).withWhere(drawn), Dependencies.NONE);
    }

    /** The first rows in some order, put back in the frame's. */
    private Query firstBy(long rows, Ordering order, UnaryOperator<Relation> prepare) {
        if (rows < 0) {
            throw new BindingException("A number of rows cannot be negative");
        }
        return query.then(
                input -> {
                    Relation sorted = Select.all(prepare.apply(input)).withOrder(List.of(order));
                    return Select.of(
                                    query.columns(),
                                    query.tagged(new Relation.Limit(sorted, bigint(rows), false, null)))
                            .withOrder(List.of(Ordering.ascending(Unbound.name(position()))));
                },
                Dependencies.NONE);
    }

    /**
     * Adds to each row a 32-bit hash of its position and the seed. It is plain arithmetic in the plan, so that a sample is
     * the same on any number of threads, and from a stored plan.
     */
    private Relation withHashes(Relation input, long seed) {
        Random keys = new Random(seed);
        Relation rows = numbered(input);
        Unbound hash = Unbound.name(position());
        for (int round = 0; round < MIXING_ROUNDS; round++) {
            Unbound folded = Unbound.call("xor", hash, Unbound.call(">>", hash, bigint(Short.SIZE)));
            Unbound keyed = low32Bits(Unbound.call("xor", folded, bigint(keys.nextLong() & LOW_32_BITS)));
            Unbound mixed = new Unbound.Aliased(low32Bits(Unbound.call("*", keyed, bigint(MIXER))), hash());
            rows = query.tagged(
                    Select.of(Lists.concat(query.columns(), List.of(Unbound.name(position()), mixed)), rows));
            hash = Unbound.name(hash());
        }
        return rows;
    }

    private Relation numbered(Relation input) {
        return query.numbered(input, position());
    }

    private String position() {
        return query.freeName("__row");
    }

    private String hash() {
        return query.freeName("__lot");
    }

    private static Unbound low32Bits(Unbound value) {
        return Unbound.call("&", value, bigint(LOW_32_BITS));
    }

    private static Unbound bigint(long value) {
        return new Unbound.Literal(Value.bigint(value));
    }
}
