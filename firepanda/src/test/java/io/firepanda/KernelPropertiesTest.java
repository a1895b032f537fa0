package io.firepanda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.DataException;
import io.firepanda.internal.plan.function.CompareOp;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The engine against plain Java, on columns with NULLs and edge values, under selections, around batch boundaries. */
class KernelPropertiesTest {
    private static final int[] SIZES = {0, 1, 2047, 2048, 2049, 4096, 5000};
    private static final long[] EDGES = {
        Long.MIN_VALUE,
        Long.MIN_VALUE + 1,
        Integer.MIN_VALUE,
        -129,
        -128,
        -1,
        0,
        1,
        127,
        128,
        32_768,
        Integer.MAX_VALUE,
        3_037_000_500L,
        Long.MAX_VALUE - 1,
        Long.MAX_VALUE
    };

    record Line(Long a, Long b, String s, boolean keep) {}

    private static List<Line> lines(long seed) {
        Random random = new Random(seed);
        Supplier<Long> first = numbers(random);
        Supplier<Long> second = numbers(random);
        int strings = random.nextBoolean() ? 5 : 3000;
        double kept = random.nextInt(5) / 4.0;
        return Stream.generate(() -> new Line(
                        first.get(),
                        second.get(),
                        random.nextInt(9) == 0 ? null : "a long prefix " + random.nextInt(strings),
                        random.nextDouble() < kept))
                .limit(SIZES[random.nextInt(SIZES.length)])
                .toList();
    }

    /** Each column has its own width, share of NULLs and share of edge values. */
    private static Supplier<Long> numbers(Random random) {
        int shift = 64 - new int[] {3, 8, 16, 31, 40}[random.nextInt(5)];
        double nulls = new double[] {0, 0.2, 1}[random.nextInt(5) / 2];
        double edges = new double[] {0, 0.0005, 0.5}[random.nextInt(3)];
        return () -> random.nextDouble() < nulls
                ? null
                : (Long)
                        (random.nextDouble() < edges
                                ? EDGES[random.nextInt(EDGES.length)]
                                : random.nextLong() >> shift);
    }

    private static void check(long seed, BiConsumer<List<Line>, Function<String, List<List<Object>>>> assertions) {
        List<Line> lines = lines(seed);
        try (Firepanda fp = Firepanda.open()) {
            fp.register("every", fp.fromRecords(Line.class, lines));
            fp.execute("CREATE VIEW t AS FROM every WHERE keep");
            assertions.accept(
                    lines.stream().filter(Line::keep).toList(),
                    sql -> fp.query(sql).collect().rows().map(Row::toList).toList());
        }
    }

    private static List<Object> row(Object... values) {
        return Arrays.asList(values);
    }

    @Property(tries = 60, seed = "11")
    void arithmeticRaisesExactlyWhenASelectedRowOverflows(@ForAll long seed) {
        Map<String, LongBinaryOperator> operators =
                Map.of("+", Math::addExact, "-", Math::subtractExact, "*", Math::multiplyExact);
        check(
                seed,
                (lines, run) -> operators.forEach((symbol, exact) -> {
                    String sql = "SELECT a " + symbol + " b FROM t";
                    List<List<Object>> expected;
                    try {
                        expected = lines.stream()
                                .map(line -> row(
                                        line.a == null || line.b == null
                                                ? null
                                                : (Object) exact.applyAsLong(line.a, line.b)))
                                .toList();
                    } catch (ArithmeticException overflow) {
                        assertThatThrownBy(() -> run.apply(sql)).isInstanceOf(DataException.class);
                        return;
                    }
                    assertThat(run.apply(sql)).isEqualTo(expected);
                }));
    }

    @Property(tries = 60, seed = "12")
    void comparisonsSelectWhatJavaDoes(@ForAll long seed) {
        long bound = EDGES[Math.floorMod(seed, EDGES.length)];
        check(seed, (lines, run) -> {
            for (CompareOp op : List.of(
                    CompareOp.EQUAL,
                    CompareOp.NOT_EQUAL,
                    CompareOp.LESS,
                    CompareOp.LESS_OR_EQUAL,
                    CompareOp.GREATER,
                    CompareOp.GREATER_OR_EQUAL)) {
                assertThat(run.apply("SELECT a " + op.symbol() + " b FROM t"))
                        .isEqualTo(lines.stream()
                                .map(line -> row(
                                        line.a == null || line.b == null
                                                ? null
                                                : (Object) op.holds(line.a.compareTo(line.b))))
                                .toList());
                assertThat(run.apply("SELECT b FROM t WHERE a " + op.symbol() + " '" + bound
                                + "'::BIGINT AND (s LIKE '%1' OR b IN (0, 1, -1))"))
                        .isEqualTo(lines.stream()
                                .filter(line -> line.a != null && op.holds(line.a.compareTo(bound)))
                                .filter(line -> (line.s != null && line.s.endsWith("1"))
                                        || (line.b != null && line.b >= -1 && line.b <= 1))
                                .map(line -> row(line.b))
                                .toList());
            }
        });
    }

    @Property(tries = 60, seed = "13")
    void groupsHaveExactSumsAndExtremes(@ForAll long seed) {
        check(seed, (lines, run) -> {
            Set<List<Object>> expected = new HashSet<>();
            lines.stream()
                    .collect(Collectors.groupingBy(line -> row(line.a, line.s)))
                    .forEach((key, members) -> {
                        List<Long> values = members.stream()
                                .map(Line::b)
                                .filter(Objects::nonNull)
                                .toList();
                        BigInteger sum = values.stream()
                                .map(BigInteger::valueOf)
                                .reduce(BigInteger::add)
                                .orElse(null);
                        expected.add(row(
                                key.get(0),
                                key.get(1),
                                (long) members.size(),
                                sum,
                                values.stream().min(Long::compare).orElse(null)));
                    });
            List<List<Object>> actual = run.apply("SELECT a, s, count(*), sum(b), min(b) FROM t GROUP BY a, s");
            assertThat(actual).hasSameSizeAs(expected);
            assertThat(new HashSet<>(actual)).isEqualTo(expected);
            assertThat(run.apply("SELECT sum(b) FROM t"))
                    .containsExactly(row(lines.stream()
                            .map(Line::b)
                            .filter(Objects::nonNull)
                            .map(BigInteger::valueOf)
                            .reduce(BigInteger::add)
                            .orElse(null)));
        });
    }

    @Property(tries = 60, seed = "14")
    void sortingIsStableAndTopNIsItsPrefix(@ForAll long seed) {
        Comparator<Line> order = Comparator.comparing(Line::s, Comparator.nullsFirst(Comparator.<String>reverseOrder()))
                .thenComparing(Line::a, Comparator.nullsLast(Comparator.naturalOrder()));
        check(seed, (lines, run) -> {
            List<List<Object>> expected = lines.stream()
                    .sorted(order)
                    .map(line -> row(line.a, line.b))
                    .toList();
            assertThat(run.apply("SELECT a, b FROM t ORDER BY s DESC NULLS FIRST, a"))
                    .isEqualTo(expected);
            assertThat(run.apply("SELECT a, b FROM t ORDER BY s DESC NULLS FIRST, a LIMIT 9"))
                    .isEqualTo(expected.stream().limit(9).toList());
        });
    }

    @Property(tries = 60, seed = "15")
    void joinsFindEveryPairOnceWhateverTheIndex(@ForAll long seed) {
        Map<String, Function<Line, List<Object>>> keys = Map.of(
                "a", line -> row(line.a), "a, b", line -> row(line.a, line.b), "s, b", line -> row(line.s, line.b));
        check(
                seed,
                (lines, run) -> keys.forEach((columns, key) -> {
                    Map<List<Object>, Long> sizes = lines.stream()
                            .map(key)
                            .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
                    long rows = sizes.entrySet().stream()
                            .mapToLong(group -> group.getKey().contains(null)
                                    ? 2 * group.getValue()
                                    : group.getValue() * group.getValue())
                            .sum();
                    assertThat(run.apply("SELECT count(*) FROM t x FULL JOIN t y USING (" + columns + ")"))
                            .containsExactly(row(rows));
                }));
    }
}
