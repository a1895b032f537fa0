package io.firepanda.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.Firepanda;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * An operator picks its loop by the type, the range, the order and the NULLs of its columns. So random queries put columns of
 * every such shape in every role, in a stored table and in a Parquet file, against DuckDB. {@code -Dqueries} and {@code -Dseed}
 * make a longer run.
 */
class ColumnShapesTest {
    private static final int QUERIES = Integer.getInteger("queries", 40);
    private static final long SEED = Long.getLong("seed", 1);
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$[a-z]");

    /** Numbers whose sums are exact. */
    private static final List<String> NUMBERS = List.of(
            "(h % 3)::TINYINT",
            "nullif(h % 50, 7)::INTEGER - 20",
            "i // 1000",
            "CASE WHEN i > 130000 THEN -i END",
            "(h % 2000 - 1000) * 9000000000000000",
            "(h % 10000 * 0.01)::DECIMAL(9, 2)",
            "(nullif(h % 700, 5) - 350)::DECIMAL(30, 2) * 100000000",
            "(h % 900)::UBIGINT * 20000000000000000");

    private static final List<String> OTHERS = List.of(
            "nullif(h % 2 = 0, i % 11 = 0)",
            "CASE h % 40 WHEN 0 THEN 'nan' WHEN 1 THEN '-inf' WHEN 2 THEN NULL ELSE (h % 999) / 8 END::DOUBLE",
            "(i // 64 / 4)::FLOAT",
            "DATE '1969-06-01' + (i // 300)::INTEGER",
            "TIMESTAMP '1969-12-31' + to_seconds(nullif(h % 5000, 9) * 61)",
            "['', 'a', 'é', NULL, 'ab'][h % 5 + 1]",
            "'https://example.org/a/long/shared/prefix/' || nullif(h % 3000, 1)",
            "CASE WHEN i < 125000 THEN 'k' || i % 9 ELSE repeat('ü', i % 5) || i END",
            "lpad(i::VARCHAR, 7, '0')",
            "md5(nullif(h % 800, 2)::VARCHAR)::UUID",
            "CASE WHEN h % 9 > 0 THEN {a: nullif(i % 4, 1), b: 'b' || h % 7} END",
            "CASE WHEN h % 13 > 0 THEN [i % 3, nullif(h % 4, 0)][:i % 3] END");

    /**
     * {@code $t} is the table, {@code $a} to {@code $c} are any columns and {@code $m} and {@code $n} numbers. {@code $v} and {@code $w}
     * are values of {@code $a}, {@code $o} is a comparison, {@code $d} a direction, {@code $k} a count and {@code $f} a filter.
     */
    private static final List<String> TEMPLATES = List.of(
            "SELECT min($a), max($a), max($b) FROM $t WHERE $f",
            "SELECT max($a) FILTER ($n > 0), min($b) FROM $t",
            "SELECT count(*), sum(i) FROM $t WHERE $a $o $v AND $f",
            "SELECT count(*), sum(i) FROM $t WHERE $a BETWEEN $v AND $w OR $b IS NULL",
            "SELECT count(*), sum(i) FROM $t WHERE $a IN ($v, $w)",
            "SELECT count(*), sum(i) FROM $t WHERE $m $o $n",
            "SELECT $a, sum($m), sum($n), count($b), count(*) FROM $t WHERE $f GROUP BY ALL",
            "SELECT $a, $b, min($c), max($c), sum($n) FROM $t WHERE $f GROUP BY ALL",
            "SELECT $n, count(DISTINCT $a), arg_max($b, i) FROM $t WHERE $f GROUP BY ALL",
            "SELECT $a, i % 3, sum($n), count(*) FROM $t WHERE $f GROUP BY ROLLUP (1, 2)",
            "SELECT sum(strlen($a::VARCHAR)), max(length($a::VARCHAR)) FROM $t WHERE $f",
            "SELECT count(*) FROM (SELECT DISTINCT $a, $b FROM $t WHERE $f LIMIT $k)",
            "SELECT DISTINCT ON ($a) $a, i FROM $t WHERE $f ORDER BY $b $d, i",
            "SELECT i, $b FROM $t WHERE $f ORDER BY $a $d, i LIMIT $k",
            "SELECT i FROM $t ORDER BY $a $d, $b, i LIMIT 9 OFFSET $k",
            "SELECT i, $a FROM $t WHERE $f LIMIT 9 OFFSET $k",
            "SELECT i, rank() OVER (PARTITION BY $a ORDER BY $b $d) AS r FROM $t WHERE $f QUALIFY r < 3",
            "SELECT i, sum($n) OVER (ORDER BY $a $d, i ROWS 3 PRECEDING) AS r FROM $t WHERE $f",
            "SELECT $a, $b FROM $t WHERE $f EXCEPT ALL SELECT $a, $b FROM $t WHERE i % 3 = 0",
            "SELECT count(*), sum(x.i - y.i) FROM $t x JOIN (FROM $t WHERE i % 4001 = 0) y ON x.$a = y.$a AND x.$b $o y.$b",
            "SELECT count(*), sum(y.i) FROM (FROM $t WHERE i % 997 = 0) x LEFT JOIN $t y ON x.$a = y.$a AND y.i BETWEEN x.i - 9 AND x.i",
            "SELECT i FROM $t x WHERE i % 997 = 0 AND EXISTS (FROM $t y WHERE i % 7 = 0 AND y.$a = x.$a AND y.$m $o x.$m)",
            "SELECT i FROM $t x WHERE i % 997 = 0 AND NOT EXISTS (FROM $t y WHERE i % 7 = 0 AND y.$n = x.$n AND y.$a $o x.$a)");

    private static final int ROWS = 140_000;
    private static final int COLUMNS = NUMBERS.size() + OTHERS.size();

    private final SplittableRandom random = new SplittableRandom(SEED);

    @Test
    void everyShapeOfColumnGivesDuckDbsAnswer(@TempDir Path folder) throws SQLException {
        String file = "'" + folder.resolve("shapes.parquet") + "'";
        try (Oracle duckdb = new Oracle();
                Firepanda fp = Firepanda.builder().threads(3).open()) {
            duckdb.run("CREATE TABLE stored AS " + table());
            duckdb.run("COPY stored TO " + file + " (row_group_size 20480)");
            duckdb.run("CREATE VIEW filed AS FROM stored");
            fp.execute("SET exact_types = true");
            fp.execute("CREATE TABLE stored AS FROM " + file);
            fp.execute("CREATE VIEW filed AS FROM " + file);
            List<String> different = new ArrayList<>();
            for (int query = 0; query < QUERIES; query++) {
                String sql =
                        "SELECT count(*), sum(('0x' || md5(q::VARCHAR)[:8])::BIGINT) FROM (" + query(duckdb) + ") q";
                Reply expected = duckdb.run(sql);
                Reply actual = Reply.of(fp, sql);
                if (expected.isError() || !actual.equals(expected)) {
                    different.add(sql + "\n" + actual + " is not " + expected + "\n");
                }
            }
            assertThat(different).isEmpty();
        }
    }

    private static String table() {
        return IntStream.range(0, COLUMNS)
                .mapToObj(
                        column -> (column < NUMBERS.size() ? NUMBERS.get(column) : OTHERS.get(column - NUMBERS.size()))
                                        .replaceAll("\\bh\\b", "(hash(i, " + column + ") >> 8)::BIGINT")
                                + " AS c" + column)
                .collect(Collectors.joining(", ", "SELECT i, ", " FROM range(" + ROWS + ") r(i)"));
    }

    private String query(Oracle duckdb) {
        List<Integer> any = random.ints(0, COLUMNS).distinct().limit(3).boxed().toList();
        String first = "c" + any.get(0);
        String second = "c" + any.get(1);
        String third = "c" + any.get(2);
        String number = "c" + random.nextInt(NUMBERS.size());
        String otherNumber = "c" + random.nextInt(NUMBERS.size());
        return PLACEHOLDER.matcher(pick(TEMPLATES)).replaceAll(found -> switch (found.group()) {
            case "$t" -> pick(List.of("stored", "filed"));
            case "$a" -> first;
            case "$b" -> second;
            case "$c" -> third;
            case "$m" -> number;
            case "$n" -> otherNumber;
            case "$v", "$w" -> valueOf(first, duckdb);
            case "$o" -> pick(List.of("=", "<>", "<", "<=", ">", ">=", "IS DISTINCT FROM"));
            case "$d" -> pick(List.of("", "DESC", "NULLS FIRST", "DESC NULLS FIRST"));
            case "$k" -> pick(List.of("1", "20", "9000", "125000"));
            default ->
                pick(List.of(
                        "true", "i % 5 > 0", "i % 501 = 0", "i > 121000", third + " >= " + valueOf(third, duckdb)));
        });
    }

    /** A literal for the column's value in a random row. */
    private String valueOf(String column, Oracle duckdb) {
        String literal =
                "coalesce('''' || replace(%1$s::VARCHAR, '''', '''''') || '''', 'NULL') || '::' || typeof(%1$s)";
        return duckdb.run("SELECT " + literal.formatted(column) + " FROM stored WHERE i = " + random.nextInt(ROWS))
                .lines()
                .get(1);
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
