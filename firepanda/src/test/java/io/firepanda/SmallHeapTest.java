package io.firepanda;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.errors.FirepandaException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.plan.function.AggregateFunction;
import io.firepanda.internal.plan.function.FunctionDefinition;
import io.firepanda.internal.plan.function.FunctionRegistry;
import io.firepanda.internal.plan.function.WindowFunction;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Runs greedy queries in a JVM that has a small heap, and exits at the first OutOfMemoryError as many servers do. */
class SmallHeapTest {
    private static final int ROWS = 1_000_000;

    /** A function is called with the first that it takes. */
    private static final List<String> ARGUMENTS = List.of(
            "s",
            "s, s",
            "s, 0.5",
            "s, 2",
            "i + 1",
            "i, i",
            "i, 0.5",
            "i > 0",
            "",
            "i, [0.5]",
            "make_timestamp(i), INTERVAL 1 SECOND");

    private static final String REFUSED = "MemoryLimitException";
    private static final String TOO_LARGE = "LimitExceededException";

    @Test
    void noQueryExhaustsTheHeap() throws IOException, InterruptedException {
        Map<String, String> outcomes = new LinkedHashMap<>();
        outcomes.put("SELECT sum(strlen(repeat('x', 100000 + range))) FROM range(3000)", "304498500");
        outcomes.put("SELECT count(*) FROM range(3000) WHERE len(range(range + 20000)) % 2 = 0", "1500");
        outcomes.put(
                "CREATE TABLE wide AS SELECT range AS i, range || repeat('x', 100000) AS s FROM range(2500)", "done");
        outcomes.put("SELECT count(DISTINCT s) FROM wide", "2500");
        outcomes.put("SELECT sum(strlen(s)) FROM (FROM wide WHERE i BETWEEN 70 AND 2499 LIMIT 2400)", "240008640");
        outcomes.put("SELECT strlen(repeat('x', 300000000))", REFUSED);
        outcomes.put("SELECT len(list(range)) FROM range(100000000)", REFUSED);
        outcomes.put("SELECT mad(range) FROM range(100000000)", REFUSED);
        outcomes.put("SELECT len(list_distinct(range(4000000)))", REFUSED);
        outcomes.put(
                "WITH RECURSIVE r(s) AS (SELECT 'x' UNION ALL SELECT s || s FROM r) SELECT count(*) FROM r", REFUSED);
        outcomes.put("SELECT regexp_matches('a', '((a{1000}){1000}){1000}')", TOO_LARGE);
        outcomes.put("SELECT regexp_matches('a', 'a{1000}?(?i){1000}\\Q\\E{1,1000}')", TOO_LARGE);
        outcomes.put("SELECT regexp_matches('a', '([[:alpha:])]{1000}){1000}')", TOO_LARGE);
        outcomes.put("SELECT regexp_matches('a', '[({1000}]{1000}\\x{1000}{1000}|(a{30}){30}')", "false");
        outcomes.put("SELECT 42", "42");

        assertThat(HostJvm.run(HostJvm.class, List.of("-Xmx320m"), outcomes.keySet()))
                .containsExactlyElementsOf(outcomes.values());
    }

    @Test
    void statisticsOfMoreThanTheHeapAreAnswered() throws IOException, InterruptedException {
        Map<String, String> outcomes = new LinkedHashMap<>();
        outcomes.put("SUMMARIZE SELECT range a FROM range(8000000)", "a");
        outcomes.put("SELECT abs(approx_quantile(range, 0.9) - 7200000) < 80000 FROM range(8000000)", "true");
        outcomes.put("SELECT median(range) FROM range(10000000)", "4999999.5");
        outcomes.put(
                "SELECT quantile_disc(-range / 2, [0, 0.25, 1]) FROM range(10000000)", "[-4999999.5, -3750000.0, 0.0]");
        outcomes.put(
                "SELECT list(m ORDER BY m) FROM (SELECT median(range % 7) m FROM range(10000000) GROUP BY range % 7 < 3)",
                "[1.0, 4.5]");
        // Each table has 200 kB of dictionary.
        IntStream.range(0, 350)
                .forEach(table -> outcomes.put(
                        "CREATE TABLE t" + table + " AS SELECT (range // 16) || repeat('x', 200) FROM range(16000)",
                        "done"));
        assertThat(HostJvm.run(HostJvm.class, List.of("-Xmx64m"), outcomes.keySet()))
                .containsExactlyElementsOf(outcomes.values());
    }

    @Test
    void everyAggregateAndWindowFunctionAnswersOrIsRefused() throws IOException, InterruptedException {
        List<String> queries = new ArrayList<>();
        FunctionRegistry registry = FunctionRegistry.builtIn();
        try (Firepanda fp = Firepanda.open()) {
            for (String name : new TreeSet<>(registry.names())) {
                FunctionDefinition function = registry.find(name);
                boolean isAggregate = function instanceof AggregateFunction;
                if (function.name().equals(name) && (isAggregate || function instanceof WindowFunction)) {
                    String query = "SELECT count(x) FROM (SELECT " + name + "(%s)"
                            + (isAggregate ? "" : " OVER (ORDER BY i)") + " x FROM t)";
                    queries.add(ARGUMENTS.stream()
                            .map(query::formatted)
                            .filter(sql -> binds(fp, sql))
                            .findFirst()
                            .orElseThrow(() -> new AssertionError(name + " takes none of the arguments")));
                }
            }
        }
        assertThat(outcomes(queries, 64))
                .hasSizeGreaterThan(50)
                .allSatisfy((sql, outcome) -> assertThat(outcome).as(sql).matches("\\d+|" + REFUSED));
    }

    @Test
    void everyOperatorAnswers() throws IOException, InterruptedException {
        Map<String, String> expected = new LinkedHashMap<>();
        String all = String.valueOf(ROWS);
        expected.put("SELECT count(*) FROM (SELECT DISTINCT s FROM t)", all);
        expected.put("SELECT count(DISTINCT s) FROM t", all);
        expected.put("SELECT sum(n) FROM (SELECT len(list(s)) n FROM t GROUP BY i // 4)", all);
        expected.put("SELECT count(b.s) FROM t a JOIN t b USING (i)", all);
        expected.put("SELECT count(*) FROM t WHERE s IN (SELECT s FROM t)", all);
        expected.put("SELECT i FROM t ORDER BY s LIMIT 1 OFFSET " + (ROWS - 1), "999999");
        expected.put("SELECT count(s) FROM (SELECT DISTINCT ON (i) s FROM t)", all);
        expected.put("SELECT count(*) FROM (SELECT s FROM t INTERSECT ALL SELECT s FROM t)", all);
        expected.put(
                "SELECT count(x) FROM (SELECT max(s) OVER (PARTITION BY i % 999 ORDER BY i ROWS 3 PRECEDING) x FROM t)",
                all);
        expected.put("WITH c AS MATERIALIZED (FROM t) SELECT count(s) // 2 FROM (FROM c UNION ALL FROM c)", all);
        expected.put("SELECT count(x) // 2 FROM (SELECT unnest([s, s]) x FROM t)", all);
        assertThat(outcomes(List.copyOf(expected.keySet()), 128)).isEqualTo(expected);
    }

    @Test
    void whatMustFitIsRefused() throws IOException, InterruptedException {
        assertThat(outcomes(
                        List.of(
                                "SELECT len(string_agg(s ORDER BY i DESC)) FROM t",
                                "SELECT len(list(DISTINCT s)) FROM t",
                                "SELECT len(max(s, 900000)) FROM t",
                                "SELECT count(x) FROM (SELECT median(s) OVER (ORDER BY i RANGE 5 PRECEDING) x FROM t)",
                                "SELECT count(b.s) FROM t a ASOF JOIN t b ON a.i >= b.i",
                                "WITH RECURSIVE r AS (SELECT s FROM t UNION SELECT s FROM r) SELECT count(*) FROM r"),
                        64))
                .allSatisfy((sql, outcome) -> assertThat(outcome).as(sql).matches("\\d+|" + REFUSED));
    }

    /** A view whose rows take more than so many megabytes. */
    private static String view(int megabytes) {
        return "CREATE OR REPLACE VIEW t AS SELECT range i, range || repeat('-', %d) s FROM range(%d)"
                .formatted(megabytes, ROWS);
    }

    private static boolean binds(Firepanda fp, String sql) {
        fp.execute(view(1));
        try {
            return fp.query(sql).schema().size() == 1;
        } catch (FirepandaException e) {
            return false;
        }
    }

    private static Map<String, String> outcomes(List<String> queries, int heapMegabytes)
            throws IOException, InterruptedException {
        List<String> lines = HostJvm.run(
                HostJvm.class,
                List.of("-Xmx" + heapMegabytes + "m"),
                Lists.concat(List.of(view(heapMegabytes)), queries));
        return IntStream.range(0, queries.size())
                .boxed()
                .collect(Collectors.toMap(queries::get, index -> lines.get(index + 1)));
    }
}
