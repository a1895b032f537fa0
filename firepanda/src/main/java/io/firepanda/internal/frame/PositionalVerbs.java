package io.firepanda.internal.frame;

import static io.firepanda.internal.frame.Syntax.as;
import static io.firepanda.internal.frame.Syntax.atMost;
import static io.firepanda.internal.frame.Syntax.bigint;
import static io.firepanda.internal.frame.Syntax.cast;
import static io.firepanda.internal.frame.Syntax.equal;
import static io.firepanda.internal.frame.Syntax.isNotNull;
import static io.firepanda.internal.frame.Syntax.literal;
import static io.firepanda.internal.frame.Syntax.over;
import static io.firepanda.internal.frame.Syntax.when;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.plan.JoinKind;
import io.firepanda.internal.plan.function.CompareOp;
import io.firepanda.internal.plan.unbound.Ordering;
import io.firepanda.internal.plan.unbound.Over;
import io.firepanda.internal.plan.unbound.Relation;
import io.firepanda.internal.plan.unbound.Select;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.types.DataType;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;

/** The verbs that go by a row's position in its frame. */
public record PositionalVerbs(Query query) {
    private static final long LOW_32_BITS = 0xFFFF_FFFFL;
    /** Odd, so that multiplying by it permutes 32-bit numbers, and small enough that the product fits a BIGINT. */
    private static final long MIXER = 0x45D9_F3B;

    private static final int MIXING_ROUNDS = 4;

    private static final Unbound ROW_COUNT = over(Unbound.call("count"), Over.ALL_ROWS);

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
        return firstBy(rows, Ordering.ascending(Unbound.name(hash())), input -> withHashes(numbered(input), seed));
    }

    public Query sampleFraction(double fraction, long seed) {
        checkFraction(fraction);
        Unbound drawn = new Unbound.Compare(
                CompareOp.LESS, Unbound.name(hash()), bigint((long) (fraction * (LOW_32_BITS + 1))));
        return query.then(
                input -> Select.of(query.columns(), withHashes(numbered(input), seed))
                        .withWhere(drawn),
                Dependencies.NONE);
    }

    public Query reverse() {
        return query.then(
                input -> Select.of(query.columns(), numbered(input))
                        .withOrder(List.of(new Ordering(Unbound.name(position()), true, false))),
                Dependencies.NONE);
    }

    public Query shuffle(long seed) {
        return query.then(input -> shuffled(numbered(input), seed), Dependencies.NONE);
    }

    /**
     * Each part runs the frame on its own. Rows are numbered in the order of their values, so that the parts fit together even if the frame
     * gives its rows in another order each time, as groups and joins may.
     */
    public List<Query> split(double fraction, long seed) {
        checkFraction(fraction);
        Unbound place = over(
                Unbound.call("row_number"),
                new Over(null, List.of(), Lists.map(query.columns(), Ordering::ascending), null));
        Unbound isFirst =
                atMost(Query.ROW_NUMBER, Unbound.call("round", Unbound.call("*", ROW_COUNT, literal(fraction))));
        return Lists.map(
                List.of(isFirst, new Unbound.Not(isFirst)),
                part -> query.then(
                        input -> Select.all(shuffled(
                                        Select.of(List.of(Unbound.Star.ALL, as(place, position())), input), seed))
                                .withQualify(part),
                        Dependencies.NONE));
    }

    /** Joins the wanted positions with the numbered rows. If any counts from the end, each row is there under both of its numbers. */
    public Query take(List<? extends Number> positions) {
        List<Long> wanted = Lists.map(positions, PositionalVerbs::wholeNumber);
        String index = query.freeName("__index");
        String turn = query.freeName("__turn");
        Relation list = new Relation.Alias(
                new Relation.TableCall("unnest", List.of(cast(literal(wanted), DataType.list(DataType.BIGINT))), true),
                "wanted",
                List.of(index, turn));
        Unbound fromStart = Unbound.call("-", Query.ROW_NUMBER, bigint(1));
        Unbound numbers = wanted.stream().allMatch(position -> position >= 0)
                ? fromStart
                : Unbound.call(
                        "unnest", Unbound.call("list_value", fromStart, Unbound.call("-", fromStart, ROW_COUNT)));
        Unbound missing = Unbound.call(
                "error",
                Unbound.call("concat", Unbound.text("The frame has no row at position "), Unbound.name(index)));

        Unbound checkedTurn = when(isNotNull(Unbound.name(position())), Unbound.name(turn), missing);
        return query.then(
                input -> {
                    Relation rows = query.tagged(Select.of(List.of(Unbound.Star.ALL, as(numbers, position())), input));
                    Relation.Match match = new Relation.Match.On(equal(Unbound.name(index), Unbound.name(position())));
                    return Select.of(query.columns(), new Relation.Join(JoinKind.LEFT, list, rows, match))
                            .withOrder(List.of(Ordering.ascending(checkedTurn)));
                },
                Dependencies.NONE);
    }

    private static long wholeNumber(Number position) {
        if (position.doubleValue() != (double) position.longValue()) {
            throw new BindingException("A row's position is a whole number, not " + position);
        }
        return position.longValue();
    }

    private static void checkFraction(double fraction) {
        if (!(fraction >= 0 && fraction <= 1)) {
            throw new BindingException("A fraction must be from 0 to 1, not " + fraction);
        }
    }

    private Relation shuffled(Relation numbered, long seed) {
        return Select.of(query.columns(), withHashes(numbered, seed))
                .withOrder(List.of(Ordering.ascending(Unbound.name(hash()))));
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
    private Relation withHashes(Relation numbered, long seed) {
        Random keys = new Random(seed);
        Relation rows = numbered;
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
}
