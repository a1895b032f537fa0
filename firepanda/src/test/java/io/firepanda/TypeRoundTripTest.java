package io.firepanda;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Values of the types that only {@code exact_types} reads from files, through every place that holds a value. */
class TypeRoundTripTest {
    @TempDir
    Path folder;

    private final Firepanda fp = Firepanda.builder().exactTypes(true).open();

    @AfterEach
    void close() {
        fp.close();
    }

    /** Expressions over {@code i}, which counts from 0, with the edges of each type among their values. */
    static Stream<String> expressions() {
        return Stream.of(
                "(255 - i % 256)::UTINYINT",
                "(65535 - i)::USMALLINT",
                "(4294967295 - i * 1000003 % 4294967296)::UINTEGER",
                "(18446744073709551615 - i::HUGEINT * 6148914691236517)::UBIGINT",
                "md5(i::VARCHAR)::UUID",
                "json_object('a', i, 'b', [i % 3, NULL])",
                "['b', 'a', 'it''s'][1 + i % 3]::ENUM('b', 'a', 'it''s', 'unused')",
                "make_timestamp((i - 1500) * 86399000000)::TIMESTAMP_S",
                "make_timestamp((i - 1500) * 86399001000)::TIMESTAMP_MS",
                "make_timestamp_ns((i - 1500) * 86399001001001)",
                "MAP {'k' || i % 7: i, 'z': NULL}",
                "map(range(i % 3), range(i % 3).list_transform(lambda x: [x]))",
                "[i, NULL, -i]::INTEGER[3]",
                "[[i, 1], [2, i]]::DOUBLE[2][2]",
                "{id: md5(i::VARCHAR)::UUID, n: [i::UINTEGER], m: MAP {i::UBIGINT: 'x'::ENUM('y', 'x')}}");
    }

    private void create(String expression) {
        fp.execute("CREATE TABLE t AS SELECT i, CASE WHEN i % 11 <> 5 THEN " + expression
                + " END AS v FROM range(3000) r(i)");
    }

    private static String described(String table) {
        return "SELECT typeof(v) || ' ' || coalesce(v::VARCHAR, 'null') AS line FROM " + table + " ORDER BY i";
    }

    private List<String> lines(String sql) {
        try (DataFrame frame = fp.query(sql).collect()) {
            return frame.rows().map(row -> row.getString("line")).toList();
        }
    }

    @ParameterizedTest
    @MethodSource("expressions")
    void filesKeepTypesAndValues(String expression) {
        create(expression);
        for (String name : List.of("t.parquet", "t.arrow")) {
            String file = "'" + folder.resolve(name) + "'";
            fp.execute("COPY t TO " + file);
            assertThat(lines(described(file))).as(name).isEqualTo(lines(described("t")));
        }
    }

    /** Parquet has no type for some, so the measure is what DuckDB reads from a file of its own. */
    @ParameterizedTest
    @MethodSource("expressions")
    void duckDbAndFirepandaReadEachOthersParquet(String expression) throws SQLException {
        create(expression);
        String ours = "'" + folder.resolve("ours.parquet") + "'";
        String theirs = "'" + folder.resolve("theirs.parquet") + "'";
        fp.execute("COPY t TO " + ours);
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement()) {
            statement.execute("COPY (SELECT i, CASE WHEN i % 11 <> 5 THEN v END AS v FROM (SELECT i, " + expression
                    + " AS v FROM range(3000) r(i))) TO " + theirs);
            List<String> expected = lines(statement, described(theirs));
            assertThat(lines(statement, described(ours))).isEqualTo(expected);
            assertThat(lines(described(theirs))).isEqualTo(expected);
        }
    }

    private static List<String> lines(Statement statement, String sql) throws SQLException {
        List<String> lines = new ArrayList<>();
        try (ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                lines.add(result.getString(1));
            }
        }
        return lines;
    }

    @ParameterizedTest
    @MethodSource("expressions")
    void spilledKeysGiveTheSameAnswers(String expression) {
        create(expression);
        fp.execute("CREATE VIEW big AS SELECT n * 3000 + i AS id, v FROM t, range(25) r(n)");
        String sql = """
            SELECT count(*) || ' ' || sum(hash(v::VARCHAR, place) % 1000) AS line FROM (
              SELECT v, row_number() OVER (ORDER BY v DESC, id) AS place
              FROM (SELECT id, v FROM big GROUP BY ALL) JOIN big USING (id, v))""";
        List<String> inMemory = lines(sql);
        fp.execute("SET memory_limit = '8MB'");
        assertThat(lines(sql)).isEqualTo(inMemory);
        assertThat(inMemory.get(0)).startsWith("68175 ");
    }

    @ParameterizedTest
    @MethodSource("expressions")
    void aStoredPlanKeepsAConstant(String expression) {
        LazyFrame query = fp.query(described("(SELECT i, " + expression + " AS v FROM (SELECT 1::BIGINT AS i))"));
        try (DataFrame frame = fp.planFromJson(query.plan().toJson()).collect();
                DataFrame expected = query.collect()) {
            assertThat(query.optimizedPlan().toJson()).contains("constant");
            assertThat(frame.toString()).isEqualTo(expected.toString());
        }
    }

    @ParameterizedTest
    @MethodSource("expressions")
    void arrowKeepsTypesAndValues(String expression) throws IOException {
        create(expression);
        try (DataFrame frame = fp.table("t").collect();
                ArrowReader reader = frame.toArrow();
                DataFrame back = fp.fromArrow(reader)) {
            fp.register("back", back);
            assertThat(lines(described("back"))).isEqualTo(lines(described("t")));
        }
    }

    public record Visit(UUID id, Map<String, Integer> counts) {}

    @Test
    void recordsGetTheTypesOnlyWhenAsked() {
        List<Visit> visits =
                List.of(new Visit(UUID.fromString("f0000000-0000-4000-8000-000000000001"), Map.of("a", 1)));
        try (Firepanda released = Firepanda.open()) {
            DataFrame exact = fp.fromRecords(Visit.class, visits);
            DataFrame widened = released.fromRecords(Visit.class, visits);
            assertThat(exact.schema().types()).hasToString("[UUID, MAP(VARCHAR, INTEGER)]");
            assertThat(widened.schema().types()).hasToString("[VARCHAR, STRUCT(\"key\" VARCHAR, \"value\" INTEGER)[]]");
            assertThat(exact.toList(Visit.class)).isEqualTo(visits);
            assertThat(widened.toList(Visit.class)).isEqualTo(visits);
        }
    }
}
