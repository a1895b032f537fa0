package io.firepanda.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.firepanda.DataFrame;
import io.firepanda.Firepanda;
import io.firepanda.JavaFunction;
import io.firepanda.Row;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/**
 * Random queries over tables of several morsels, against DuckDB. Above every operator stands a function that raises on any
 * row which DuckDB does not give for that subquery, so a rewrite or a run-time filter that makes up a row, such as a group with
 * half its input, fails even if a later join would have dropped it. {@code -Dqueries} and {@code -Dseed} make a longer run.
 */
class PhantomRowsTest {
    private static final int QUERIES = Integer.getInteger("queries", 20);
    private static final long SEED = Long.getLong("seed", 1);
    private static final long NULL = -1;

    /** A filter of the keys of {@code most} removes too little to be kept, and that of {@code band} skips whole chunks. */
    private static final List<String> TABLES = List.of(
            "scattered AS SELECT nullif(i * 7 % 20000, 77) AS k, i % 1009 AS v FROM range(260000) r(i)",
            "clustered AS SELECT i // 13 AS k, i * 31 % 1013 AS v FROM range(260000) r(i)",
            "most AS SELECT i AS k, i % 3 AS v FROM range(19000) r(i) WHERE i % 50 <> 1",
            "band AS SELECT i AS k, i % 5 AS v FROM range(9440, 9460) r(i)",
            "few AS SELECT nullif(i * 97 + 2, 99) AS k, i % 2 AS v FROM range(200) r(i)",
            "low AS SELECT i AS k, 0::BIGINT AS v FROM range(1, 4) r(i)",
            "vacant AS SELECT i AS k, i AS v FROM range(0) r(i)");

    private static final List<String> REDUCTIONS = List.of(
            "SELECT k, count(*) AS v FROM $ GROUP BY k",
            "SELECT k, sum(v)::BIGINT AS v FROM $ GROUP BY k, v % 2",
            "SELECT k, count(DISTINCT v % 7) + max(v) AS v FROM $ GROUP BY k",
            "SELECT k, count(DISTINCT v) AS v FROM $ GROUP BY k",
            "SELECT min(k) AS k, count(*) AS v FROM $ GROUP BY v",
            "SELECT k, count(*) AS v FROM $ GROUP BY ROLLUP (k)",
            "SELECT DISTINCT k, v % 2 AS v FROM $",
            "SELECT DISTINCT ON (k) k, v FROM $ ORDER BY k, v DESC",
            "SELECT DISTINCT ON (v) k, v FROM $ ORDER BY v, k",
            "SELECT k, v % 3 AS v FROM $ EXCEPT SELECT k, v FROM most",
            "SELECT k, v % 3 AS v FROM $ EXCEPT ALL SELECT k, v % 3 FROM clustered",
            "SELECT k, v FROM most EXCEPT SELECT k, v % 20 FROM $",
            "SELECT k, v % 3 AS v FROM $ INTERSECT ALL SELECT k, v FROM most",
            "SELECT k, v % 2 AS v FROM $ UNION SELECT k, v FROM few",
            "SELECT k, v FROM $ ORDER BY v, k LIMIT 3000",
            "SELECT k, 1000 * v + count(*) OVER (PARTITION BY k) AS v FROM $",
            "SELECT rank() OVER (PARTITION BY v ORDER BY k) AS k, k AS v FROM $",
            "SELECT k, 1000 * v + rank() OVER (PARTITION BY k ORDER BY v) AS v FROM $");

    private static final List<String> JOINS = List.of(
            "SELECT a.k, a.v + b.v AS v FROM $ a JOIN # b ON a.k = b.k",
            "SELECT b.k, a.v FROM # b JOIN $ a ON a.k = b.k AND a.v <> b.v",
            "SELECT a.k, a.v FROM $ a JOIN # b ON a.v = b.k",
            "SELECT a.k, a.v + b.v AS v FROM $ a JOIN # b ON a.k::INTEGER = b.k::INTEGER",
            "SELECT a.k, coalesce(b.v, a.v + 9) AS v FROM $ a LEFT JOIN # b ON a.k = b.k",
            "SELECT b.k, coalesce(a.v, 4000) AS v FROM $ a RIGHT JOIN # b ON a.k = b.k",
            "SELECT a.k, coalesce(b.v, a.v + 9) AS v FROM $ a FULL JOIN # b ON a.k = b.k",
            "SELECT k, v FROM $ WHERE k IN (SELECT k FROM #)",
            "SELECT k, v FROM # WHERE k IN (SELECT k FROM $)",
            "SELECT k, v FROM # b WHERE NOT EXISTS (FROM $ a WHERE a.k = b.k AND a.v > b.v)",
            "SELECT k, v FROM $ WHERE k NOT IN (SELECT k FROM #)",
            "SELECT k, (SELECT max(a.v) FROM $ a WHERE a.k = b.k) AS v FROM # b",
            "SELECT k, v FROM $ WHERE v % 4 = 0 AND k <= 3",
            "SELECT k, v FROM $ UNION ALL SELECT k, v FROM #");

    private final List<Set<Long>> trueRows = new ArrayList<>();
    private Connection oracle;

    /** A query of the columns k and v, as DuckDB gets it and with our checks in it. */
    private record Query(String plain, String checked) {}

    @Test
    void noOperatorSeesARowThatTheQueryDoesNotHave() throws SQLException {
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement setUp = duck.createStatement();
                Firepanda instance = Firepanda.builder().threads(3).open()) {
            oracle = duck;
            // DuckDB's own join filters sometimes pass below a DISTINCT ON, and then change its answer.
            setUp.execute("SET disabled_optimizers = 'join_filter_pushdown'");
            for (String table : TABLES) {
                setUp.execute("CREATE TABLE " + table);
                instance.execute("CREATE TABLE " + table);
            }
            instance.registerFunction("checked", JavaFunction.ofLongs(this::checked));
            for (long seed = SEED * 1_000_000; seed < SEED * 1_000_000 + QUERIES; seed++) {
                trueRows.clear();
                Query query = query(new Random(seed * 0x9E3779B97F4A7C15L));
                String summary =
                        "SELECT count(*) AS k, (sum(coalesce(k, 5) * 31 % 1009 * coalesce(v, 7)) % 1000003)::BIGINT AS v FROM ";
                Set<Long> expected = rows(summary + query.plain());
                assertThatCode(() -> {
                            try (DataFrame result =
                                    instance.query(summary + query.checked()).collect()) {
                                Row row = result.rows().findFirst().orElseThrow();
                                Object sum = row.get("v");
                                assertThat(expected)
                                        .containsExactly(pack(row.getLong("k"), sum == null ? NULL : (Long) sum));
                            }
                        })
                        .as("seed %d: %s", seed, query.checked())
                        .doesNotThrowAnyException();
            }
        }
    }

    private Query query(Random random) throws SQLException {
        String table =
                pick(random, List.of("scattered", "scattered", "clustered", "(FROM scattered UNION ALL FROM few)"));
        Query query = new Query(table, table);
        for (int step = 2 + random.nextInt(3); step > 0; step--) {
            boolean joins = step == 1 || (step > 2 ? random.nextBoolean() : random.nextInt(4) == 0);
            String other = pick(random, List.of("most", "most", "most", "most", "band", "few", "low", "low", "vacant"));
            query = above(query, pick(random, joins ? JOINS : REDUCTIONS).replace("#", other));
        }
        return query;
    }

    /** The check goes into v alone, so that filters on k still pass it. */
    private Query above(Query input, String template) throws SQLException {
        String plain = "(" + template.replace("$", input.plain()) + ")";
        trueRows.add(rows("FROM " + plain));
        String row = "(coalesce(k, -1) + 1) * 10000000000 + coalesce(v, -1) + 1";
        return new Query(
                plain,
                "(SELECT k, v + checked(" + (trueRows.size() - 1) + ", " + row + ") AS v FROM ("
                        + template.replace("$", input.checked()) + "))");
    }

    private long checked(long subquery, long row) {
        if (!trueRows.get((int) subquery).contains(row)) {
            throw new IllegalStateException("Subquery " + subquery + " has no row " + row);
        }
        return 0;
    }

    private Set<Long> rows(String sql) throws SQLException {
        Set<Long> rows = new HashSet<>();
        try (Statement statement = oracle.createStatement();
                ResultSet result =
                        statement.executeQuery("SELECT DISTINCT coalesce(k, -1), coalesce(v, -1) FROM (" + sql + ")")) {
            while (result.next()) {
                rows.add(pack(result.getLong(1), result.getLong(2)));
            }
        }
        return rows;
    }

    private static long pack(long key, long value) {
        return (key + 1) * 10_000_000_000L + value + 1;
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
