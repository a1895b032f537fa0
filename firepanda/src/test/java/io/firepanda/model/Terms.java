package io.firepanda.model;

import static io.firepanda.model.Lists.generate;
import static io.firepanda.model.Lists.map;
import static io.firepanda.model.Lists.pick;
import static io.firepanda.model.Term.Trait.KEEPS_ORDER;
import static io.firepanda.model.Term.Trait.LOSES_ORDER;
import static io.firepanda.model.Term.Trait.READS_ORDER;
import static io.firepanda.model.Term.Trait.READS_OTHER_ROWS;

import io.firepanda.Expr;
import io.firepanda.Exprs;
import io.firepanda.Window;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Draws nested expressions over some columns. */
record Terms(Random random, List<String> names) {
    /** An aggregate. {@code finish} makes a whole number of its result, after any window is attached. */
    record Reducer(
            UnaryOperator<Expr> call,
            UnaryOperator<Expr> finish,
            Function<List<Long>, Long> value,
            boolean readsOrder) {
        Reducer(UnaryOperator<Expr> call, Function<List<Long>, Long> value) {
            this(call, UnaryOperator.identity(), value, false);
        }

        Term.Trait trait() {
            return readsOrder ? READS_ORDER : READS_OTHER_ROWS;
        }
    }

    private static final Reducer SUM = new Reducer(
            Expr::sum,
            values -> present(values).count() == 0 ? null : present(values).sum());
    private static final List<Reducer> REDUCERS = List.of(
            SUM,
            new Reducer(
                    Expr::min,
                    values -> present(values).boxed().min(Long::compare).orElse(null)),
            new Reducer(
                    Expr::max,
                    values -> present(values).boxed().max(Long::compare).orElse(null)),
            new Reducer(Expr::count, values -> present(values).count()),
            new Reducer(
                    Expr::countDistinct, values -> present(values).distinct().count()),
            new Reducer(
                    value -> value.count().filter(value.gt(0)),
                    values -> present(values).filter(value -> value > 0).count()),
            new Reducer(
                    Expr::avg,
                    mean -> mean.floor().cast(DataType.BIGINT),
                    values -> present(values).count() == 0
                            ? null
                            : Math.floorDiv(
                                    present(values).sum(), present(values).count()),
                    false),
            new Reducer(Expr::first, UnaryOperator.identity(), values -> at(values, 0), true),
            new Reducer(Expr::last, UnaryOperator.identity(), values -> at(values, values.size() - 1), true));

    private static LongStream present(List<Long> values) {
        return values.stream().filter(Objects::nonNull).mapToLong(Long::longValue);
    }

    private static Long at(List<Long> values, int position) {
        return position < 0 || position >= values.size() ? null : values.get(position);
    }

    Reducer reducer() {
        return REDUCERS.get(random.nextInt(REDUCERS.size()));
    }

    /** From {@code least} to two different columns. */
    List<Integer> keys(int least) {
        return random.ints(least + random.nextInt(3 - least), 0, names.size())
                .distinct()
                .boxed()
                .toList();
    }

    String[] names(List<Integer> columns) {
        return pick(names, columns).toArray(String[]::new);
    }

    Term column(int index) {
        return new Term(Exprs.col(names.get(index)), rows -> map(rows, row -> row.get(index)), Set.of());
    }

    /** An expression that reads a column, and nests at most so deep. */
    Term any(int depth) {
        if (depth == 0) {
            return column(random.nextInt(names.size()));
        }
        Term input = any(depth - 1);
        return switch (random.nextInt(14)) {
            case 0 -> input;
            case 1, 2 -> arithmetic(input, any(random.nextInt(depth)));
            case 3 -> minus(input, aggregate(input, reducer()));
            case 4, 5 -> aggregate(input, reducer());
            case 6 -> random.nextBoolean() ? shift(input, random.nextInt(5) - 2) : diff(input);
            case 7 -> moving(input, reducer(), random.nextBoolean() ? Integer.MAX_VALUE : 1 + random.nextInt(3));
            case 8 -> fill(input, random.nextBoolean());
            case 9 -> rank(input, random.nextBoolean(), random.nextBoolean());
            case 10 -> overOrderedWindow(input);
            default -> over(input.has(READS_OTHER_ROWS) ? input : aggregate(input, reducer()), keys(0));
        };
    }

    private Term arithmetic(Term left, Term right) {
        Expr a = left.expr();
        Expr b = right.expr();
        return switch (random.nextInt(5)) {
            case 0 -> zip(left, right, a.plus(b), (x, y) -> x == null || y == null ? null : x + y);
            case 1 -> zip(left, right, a.minus(b).abs(), (x, y) -> x == null || y == null ? null : Math.abs(x - y));
            case 2 -> zip(left, right, a.fillNull(b), (x, y) -> x == null ? y : x);
            case 3 -> zip(left, right, a.nullIf(b), (x, y) -> Objects.equals(x, y) ? null : x);
            default ->
                zip(
                        left,
                        right,
                        Exprs.when(a.gt(b)).then(1L).otherwise(b),
                        (x, y) -> x != null && y != null && x > y ? Long.valueOf(1) : y);
        };
    }

    static Term minus(Term left, Term right) {
        return zip(left, right, left.expr().minus(right.expr()), (x, y) -> x == null || y == null ? null : x - y);
    }

    static Term zip(Term left, Term right, Expr expr, BinaryOperator<Long> meaning) {
        return left.then(
                expr,
                rows -> {
                    List<Long> first = left.of(rows);
                    List<Long> second = right.of(rows);
                    return generate(rows.size(), row -> meaning.apply(first.get(row), second.get(row)));
                },
                right.traitArray());
    }

    /** A term whose value in a row is a function of all its input's values and that row's position. */
    private static Term window(
            Term input, Expr expr, BiFunction<List<Long>, Integer, Long> meaning, Term.Trait... traits) {
        Term result = input.then(
                expr,
                rows -> {
                    List<Long> values = input.of(rows);
                    return generate(rows.size(), row -> meaning.apply(values, row));
                },
                traits);
        return result.then(expr, result.values(), READS_OTHER_ROWS);
    }

    static Term aggregate(Term input, Reducer reducer) {
        return input.then(
                reducer.finish().apply(reducer.call().apply(input.expr())),
                rows -> Collections.nCopies(rows.size(), reducer.value().apply(input.of(rows))),
                READS_OTHER_ROWS,
                reducer.trait());
    }

    static Term sum(Term input) {
        return aggregate(input, SUM);
    }

    static Term shift(Term input, int rows) {
        return window(
                input, input.expr().shift(rows), (values, row) -> at(values, row - rows), READS_ORDER, KEEPS_ORDER);
    }

    static Term diff(Term input) {
        Term difference = minus(input, shift(input, 1));
        return difference.then(input.expr().diff(), difference.values());
    }

    static Term cumSum(Term input) {
        return moving(input, SUM, Integer.MAX_VALUE);
    }

    private static Term moving(Term input, Reducer reducer, int length) {
        Expr aggregate = reducer.finish().apply(reducer.call().apply(input.expr()));
        return window(
                input,
                length == Integer.MAX_VALUE ? aggregate.cumulative() : aggregate.rolling(length),
                (values, row) -> reducer.value().apply(values.subList(Math.max(0, row + 1 - length), row + 1)),
                READS_ORDER,
                KEEPS_ORDER);
    }

    private static Term fill(Term input, boolean forward) {
        return window(
                input,
                forward ? input.expr().fillNullForward() : input.expr().fillNullBackward(),
                (values, row) -> {
                    int from = row;
                    while (from >= 0 && from < values.size() && values.get(from) == null) {
                        from += forward ? -1 : 1;
                    }
                    return at(values, from);
                },
                READS_ORDER,
                KEEPS_ORDER);
    }

    static Term rank(Term input, boolean descending, boolean dense) {
        var order = descending ? input.expr().desc() : input.expr().asc();
        return window(
                input,
                dense ? order.denseRank() : order.rank(),
                (values, row) -> {
                    Long own = values.get(row);
                    if (own == null) {
                        return null;
                    }
                    LongStream before = present(values).filter(value -> descending ? value > own : value < own);
                    return 1 + (dense ? before.distinct() : before).count();
                },
                KEEPS_ORDER);
    }

    private Term over(Term input, List<Integer> keys) {
        boolean keepsOrder = random.nextBoolean();
        return input.then(
                keepsOrder
                        ? input.expr().overKeepingOrder(names(keys))
                        : input.expr().over(names(keys)),
                rows -> scatter(input, rows, Lists.groups(rows, keys)),
                keepsOrder ? KEEPS_ORDER : LOSES_ORDER);
    }

    /** Evaluates a term on each partition by itself, and puts the values back at their rows' positions. */
    static List<Long> scatter(Term input, List<List<Long>> rows, List<List<Integer>> partitions) {
        Long[] result = new Long[rows.size()];
        for (List<Integer> partition : partitions) {
            List<Long> values = input.of(pick(rows, partition));
            IntStream.range(0, values.size()).forEach(index -> result[partition.get(index)] = values.get(index));
        }
        return Arrays.asList(result);
    }

    /** A sequence in the order of a column, or an aggregate over a range of it. */
    private Term overOrderedWindow(Term input) {
        List<Integer> keys = keys(0);
        int by = random.nextInt(names.size());
        Window partition = Exprs.window().partitionBy(names(keys));
        if (!input.has(READS_OTHER_ROWS) && random.nextBoolean()) {
            Term sequence = random.nextBoolean() ? diff(cumSum(input)) : fill(shift(input, 1), true);
            Comparator<Long> order = Lists.order(true, false);
            Term sorted = sequence.then(
                    sequence.expr(),
                    rows -> scatter(
                            sequence, rows, List.of(Lists.argSort(column(by).of(rows), order))));
            return sequence.then(
                    sequence.expr().over(partition.orderBy(column(by).expr().desc())),
                    rows -> scatter(sorted, rows, Lists.groups(rows, keys)));
        } else if (input.has(KEEPS_ORDER) || input.has(READS_ORDER)) {
            return input;
        }
        Term ranged = input.then(input.expr(), rows -> {
            List<Long> values = input.of(rows);
            List<Long> place = column(by).of(rows);
            return map(
                    place,
                    own -> SUM.value()
                            .apply(IntStream.range(0, rows.size())
                                    .filter(row -> own == null || place.get(row) == null
                                            ? Objects.equals(own, place.get(row))
                                            : place.get(row) >= own - 2 && place.get(row) <= own + 1)
                                    .mapToObj(values::get)
                                    .toList()));
        });
        return input.then(
                input.expr().sum().over(partition.orderBy(column(by).expr()).rangeBetween(-2, 1)),
                rows -> scatter(ranged, rows, Lists.groups(rows, keys)),
                READS_OTHER_ROWS,
                LOSES_ORDER);
    }

    /** As a BIGINT of a few values, so that later verbs meet ties and no overflow. */
    static Term small(Term input) {
        return input.then(
                input.expr().mod(11).cast(DataType.BIGINT),
                rows -> map(input.of(rows), value -> value == null ? null : value % 11));
    }
}
