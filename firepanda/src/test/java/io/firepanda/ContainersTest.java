package io.firepanda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.errors.UnsupportedFeatureException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.DayOfWeek;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Optionals, sets, arrays and maps as components and as values. */
class ContainersTest {
    record Point(int x, Optional<String> name) {}

    record Maybe(Optional<BigDecimal> price, OptionalInt i, OptionalLong l, OptionalDouble d, Optional<Point> point) {}

    record Sets(Set<String> tags, SortedSet<Long> ids, EnumSet<DayOfWeek> days, List<? extends Set<Point>> groups) {}

    record Grid(int[] ints, String[] names, double[][] rows, byte[] blob, Point[] points, Optional<Long>[] gaps) {}

    record Maps(
            Map<String, BigDecimal> prices,
            SortedMap<Integer, List<Point>> paths,
            EnumMap<DayOfWeek, Map<String, OptionalInt>> nested) {}

    record Counts(Map<String, Long> c) {}

    record Sorted(SortedSet<Integer> c) {}

    record Chain(Optional<Chain> next) {}

    public static final class Profile {
        private String nick;
        private Set<Integer> scores;

        public Optional<String> getNick() {
            return Optional.ofNullable(nick);
        }

        public void setNick(String nick) {
            this.nick = nick;
        }

        public Set<Integer> getScores() {
            return scores;
        }

        public void setScores(Set<Integer> scores) {
            this.scores = scores;
        }
    }

    private static final Point POINT = new Point(1, Optional.of("a"));

    private final Firepanda fp = Firepanda.open();

    @AfterEach
    void close() {
        fp.close();
    }

    private <R extends Record> void assertRoundTrip(Class<R> type, List<R> records, String types) {
        DataFrame frame = fp.fromRecords(type, records);
        assertThat(frame.schema().types().toString().replace("\"", ""))
                .isEqualTo(types.replace("POINT", "STRUCT(x INTEGER, name VARCHAR)"));
        assertThat(frame.toList(type)).usingRecursiveComparison().isEqualTo(records);
        FrameComparison.exact().assertEqual(frame, fp.fromRecords(type, records, frame.schema()));
    }

    private <T> T read(String expression, Class<T> type) {
        return fp.query("SELECT " + expression + " AS c").collect().toList(type).get(0);
    }

    private void assertRefused(String expression, Class<?> type, String message) {
        assertThatThrownBy(() -> read(expression, type))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("\"c\"", message);
    }

    @Test
    void anEmptyOptionalIsNull() {
        Maybe empty = new Maybe(
                Optional.empty(), OptionalInt.empty(), OptionalLong.empty(), OptionalDouble.empty(), Optional.empty());
        Maybe full = new Maybe(
                Optional.of(new BigDecimal("1.25")),
                OptionalInt.of(1),
                OptionalLong.of(1L << 40),
                OptionalDouble.of(0.5),
                Optional.of(new Point(2, Optional.empty())));
        assertRoundTrip(Maybe.class, List.of(empty, full), "[DECIMAL(18,2), INTEGER, BIGINT, DOUBLE, POINT]");
        assertThat(fp.fromRecords(Maybe.class, List.of(new Maybe(null, null, null, null, null)))
                        .toList(Maybe.class))
                .containsExactly(empty);
        assertRefused("1.5", OptionalInt.class, "1.5");
        assertThatThrownBy(() -> fp.query("SELECT ?", Optional.of(Optional.empty())))
                .isInstanceOf(DataException.class);
        assertThatThrownBy(() -> fp.fromRecords(Chain.class, List.of()))
                .isInstanceOf(UnsupportedFeatureException.class);
    }

    @Test
    void aSetIsAListWithoutRepeats() {
        assertRoundTrip(
                Sets.class,
                List.of(
                        new Sets(
                                Set.of("a", "b"),
                                new TreeSet<>(List.of(3L, 1L)),
                                EnumSet.of(DayOfWeek.FRIDAY),
                                List.of(Set.of(POINT))),
                        new Sets(Collections.singleton(null), new TreeSet<>(), null, List.of(Set.of()))),
                "[VARCHAR[], BIGINT[], VARCHAR[], POINT[][]]");
        assertThat(read("[3, 1, 2]", Set.class)).hasToString("[3, 1, 2]");
        assertRefused("[1, 2, 1]", Set.class, "element 1 twice");
        assertRefused("[NULL, NULL]", Set.class, "element NULL twice");
        assertRefused("[1, NULL]", Sorted.class, "NULL");
        assertRefused("[[1]]", TreeSet.class, "cannot be ordered");
        assertRefused("1", Set.class, "Set");
    }

    @Test
    @SuppressWarnings("unchecked")
    void anArrayIsAListButForBytes() {
        assertRoundTrip(
                Grid.class,
                List.of(
                        new Grid(
                                new int[] {1, 1},
                                new String[] {"a", null},
                                new double[][] {{0.5}, {}, null},
                                new byte[] {-1},
                                new Point[] {POINT, null},
                                (Optional<Long>[]) new Optional<?>[] {Optional.empty(), Optional.of(1L)}),
                        new Grid(new int[0], new String[] {null}, null, null, new Point[0], null)),
                "[INTEGER[], VARCHAR[], DOUBLE[][], BLOB, POINT[], BIGINT[]]");
        assertThat(read("[1, 2]", long[].class)).containsExactly(1, 2);
        assertThat(fp.query("SELECT ?", (Object) new long[0]).schema().types()).hasToString("[BIGINT[]]");
        assertRefused("[1, NULL]", int[].class, "NULL cannot be read as int");
        assertRefused("[3000000000]", int[].class, "3000000000");
        assertRefused("[1]", byte[].class, "byte[]");
    }

    @Test
    void aMapIsAListOfEntries() {
        Map<String, BigDecimal> prices = new HashMap<>(Map.of("a", new BigDecimal("10.50")));
        prices.put(null, null);
        assertRoundTrip(
                Maps.class,
                List.of(
                        new Maps(Map.of(), null, null),
                        new Maps(
                                prices,
                                new TreeMap<>(Map.of(1, List.of(POINT), 2, List.of())),
                                new EnumMap<>(Map.of(DayOfWeek.MONDAY, Map.of("n", OptionalInt.empty()))))),
                "[STRUCT(key VARCHAR, value DECIMAL(4,2))[], STRUCT(key INTEGER, value POINT[])[], "
                        + "STRUCT(key VARCHAR, value STRUCT(key VARCHAR, value INTEGER)[])[]]");
        assertThat(read("[{'value': 1, 'KEY': 'a'}]", Counts.class).c()).isEqualTo(Map.of("a", 1L));
        assertThat(read("[('a', 1)]", Counts.class).c()).isEqualTo(Map.of("a", 1L));
        assertThat(read("{'a': 1}", Counts.class).c()).isEqualTo(Map.of("a", 1L));
        assertThat(read("[]", Counts.class).c()).isEmpty();
        assertRefused("[{'key': 'a', 'value': NULL}, {'key': 'a', 'value': 2}]", Counts.class, "key a twice");
        assertRefused("[{'key': 'a', 'value': 1}, NULL]", Counts.class, "NULL");
        assertRefused("[{'key': 'a', 'value': 1, 'more': 2}]", Counts.class, "Map");
        assertThatThrownBy(() -> read("[{'k': 'a', 'v': 1}]", Counts.class)).isInstanceOf(BindingException.class);
    }

    @Test
    void aParquetMapIsReadAsAMap(@TempDir Path folder) throws SQLException {
        Path file = folder.resolve("maps.parquet");
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            statement.execute("COPY (SELECT MAP {'a': 1::BIGINT, 'b': 2} AS c) TO '" + file + "'");
        }
        List<Counts> expected = List.of(new Counts(new TreeMap<>(Map.of("a", 1L, "b", 2L))));
        assertThat(fp.readParquet(file).toList(Counts.class)).isEqualTo(expected);
        FrameComparison.exact().assertEqual(fp.readParquet(file), fp.fromRecords(Counts.class, expected));
    }

    @Test
    void aBeanMayHaveAnOptionalGetterAndAPlainSetter() {
        DataFrame frame = fp.query("FROM (VALUES ('ada', [1, 2]), (NULL, NULL)) t(nick, scores)")
                .collect();
        List<Profile> profiles = frame.toList(Profile.class);
        assertThat(profiles.get(0).getScores()).containsExactly(1, 2);
        FrameComparison.exact().assertEqual(frame, fp.fromBeans(Profile.class, profiles));
    }
}
