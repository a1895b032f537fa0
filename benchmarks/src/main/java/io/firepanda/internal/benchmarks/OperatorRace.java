package io.firepanda.internal.benchmarks;

import io.firepanda.Firepanda;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * Single operators on generated data: group-bys and joins in the shapes of the H2O db-benchmark, a sort, windows, and
 * work on text and on whole groups.
 * Their results are too large to fetch, so each engine stores them in a table, and their checksums are compared.
 */
@Command(
        name = "operators",
        description = "Races group-bys, joins, a sort, windows and text against DuckDB.",
        mixinStandardHelpOptions = true)
final class OperatorRace implements Callable<Integer> {
    private static final String GROUPS = """
            group 1: SELECT id1, sum(v1) AS v FROM x GROUP BY id1
            group 2: SELECT id1, id2, sum(v1) AS v FROM x GROUP BY id1, id2
            group 3: SELECT id3, sum(v1) AS v1, avg(v3) AS v FROM x GROUP BY id3
            group 4: SELECT id4, avg(v1) AS v1, avg(v2) AS v2, avg(v3) AS v FROM x GROUP BY id4
            group 5: SELECT id6, sum(v1) AS v1, sum(v2) AS v2, sum(v3) AS v FROM x GROUP BY id6
            group 6: SELECT id4, id5, median(v3) AS v, stddev(v3) AS sd FROM x GROUP BY id4, id5
            group 7: SELECT id3, max(v1) - min(v2) AS v FROM x GROUP BY id3
            group 8: SELECT id6, v3 AS v FROM x QUALIFY row_number() OVER (PARTITION BY id6 ORDER BY v3 DESC) <= 2
            group 9: SELECT id2, id4, pow(corr(v1, v2), 2) AS v FROM x GROUP BY id2, id4
            group 10: SELECT id1, id2, id3, id4, id5, id6, sum(v3) AS v, count(*) AS n FROM x GROUP BY ALL
            """;
    private static final String JOINS = """
            join 1: SELECT l.*, small.tag, small.v FROM l JOIN small USING (k1)
            join 2: SELECT l.*, medium.tag, medium.v FROM l JOIN medium USING (k2)
            join 3: SELECT l.*, medium.tag, medium.v FROM l LEFT JOIN medium USING (k2)
            join 4: SELECT l.*, medium.v FROM l JOIN medium ON l.name = medium.tag
            join 5: SELECT l.*, big.tag, big.v FROM l JOIN big USING (k3)
            """;
    private static final String ORDERS = """
            full sort: SELECT id3, id6, v3 AS v FROM x ORDER BY v3, id6
            top-n per group: SELECT id4, id5, place, v3 AS v FROM x QUALIFY rank() OVER (PARTITION BY id4, id5 ORDER BY v3) <= 10
            moving window: SELECT id4, avg(v3) OVER (PARTITION BY id4 ORDER BY place ROWS 99 PRECEDING) AS v FROM x
            """;

    private static final String OTHERS = """
            long string keys: SELECT url, count(*) AS v FROM pages GROUP BY url
            two distinct counts: SELECT id1, count(DISTINCT id6) AS v, count(DISTINCT id4) AS n FROM x GROUP BY id1
            one median: SELECT median(v3) AS v FROM x
            ordered lists: SELECT id4, list(v3 ORDER BY place DESC)[9] AS v FROM x GROUP BY id4
            string_agg: SELECT id6, length(string_agg(id1)) AS v FROM x GROUP BY id6
            regular expression: SELECT sum(length(regexp_extract(url, '^https?://([^/]+)/(\\w+)', 2))) AS v FROM pages
            string functions: SELECT max(upper(url)) AS a, min(substr(url, 31, 3)) AS b, sum(length(url)) AS v FROM pages
            """;

    @Mixin
    private RaceOptions options = new RaceOptions();

    @Option(names = "--rows", description = "Rows of the large tables (default: ${DEFAULT-VALUE}).")
    private long rows = 10_000_000;

    @Option(names = "--only", description = "Only the queries whose names match this pattern.")
    private String only = ".*";

    @Override
    public Integer call() throws SQLException {
        boolean equal = true;
        try (Firepanda instance = options.open();
                Engine firepanda = Engine.firepanda(instance);
                Engine duckDb = Engine.duckDb(options.threads)) {
            for (Map.Entry<String, String> table : tables().entrySet()) {
                instance.execute("CREATE TABLE " + table.getKey() + " AS " + table.getValue());
                duckDb.copyFrom(instance, table.getKey());
            }
            for (String queries : List.of(GROUPS, JOINS, ORDERS, OTHERS)) {
                List<Race.Entry> entries = queries.lines()
                        .map(OperatorRace::entry)
                        .filter(entry -> entry.name().matches(only))
                        .toList();
                if (!entries.isEmpty()) {
                    Race race = new Race(entries);
                    race.run(firepanda, duckDb, options.warmUps, options.runs);
                    equal &= race.report(System.out);
                }
            }
        }
        return equal ? 0 : 1;
    }

    private static Race.Entry entry(String line) {
        String[] parts = line.split(": ", 2);
        return new Race.Entry(
                parts[0],
                "CREATE OR REPLACE TABLE answer AS " + parts[1],
                "SELECT count(*), count(v), sum(v::DOUBLE) FROM answer",
                null);
    }

    /** A join's right side has nine in ten of the left's keys, and its key is shuffled by a multiplication. */
    private Map<String, String> tables() {
        Map<String, String> tables = new LinkedHashMap<>();
        tables.put(
                "x",
                "SELECT range AS place, 'id' || " + draw(100) + " AS id1, 'id' || " + draw(100)
                        + " AS id2, 'id' || lpad(" + draw(rows / 100) + "::VARCHAR, 10, '0') AS id3, " + draw(100)
                        + " AS id4, " + draw(100) + " AS id5, " + draw(rows / 100) + " AS id6, " + draw(5) + " AS v1, "
                        + draw(15) + " AS v2, round(random() * 100, 6) AS v3 FROM range(" + rows + ")");
        tables.put(
                "l",
                "SELECT *, 'id' || k2 AS name FROM (SELECT " + draw(10) + " AS k1, " + draw(rows / 1000)
                        + " AS k2, (range * 7919 % " + rows + " + 1)::INTEGER AS k3, random() AS w FROM range(" + rows
                        + "))");
        tables.put(
                "pages",
                "SELECT 'https://example.com/some/page/' || " + draw(rows / 5) + " // " + draw(3)
                        + " AS url FROM range(" + rows + ")");
        tables.put("small", rightSide("k1", 10));
        tables.put("medium", rightSide("k2", rows / 1000));
        tables.put("big", rightSide("k3", rows));
        return tables;
    }

    private static String draw(long values) {
        return "(1 + floor(random() * " + values + "))::INTEGER";
    }

    private static String rightSide(String key, long keys) {
        return "SELECT *, 'id' || " + key + " AS tag FROM (SELECT (range * 104729 % " + keys + " + 1 + " + keys / 10
                + ")::INTEGER AS " + key + ", random() AS v FROM range(" + keys + "))";
    }
}
