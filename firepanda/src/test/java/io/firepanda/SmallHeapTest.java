package io.firepanda;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.errors.FirepandaException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Runs greedy queries in a JVM that has a small heap, and exits at the first OutOfMemoryError as many servers do. */
class SmallHeapTest {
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
        outcomes.put("SELECT median(range) FROM range(100000000)", REFUSED);
        outcomes.put("SELECT len(list_distinct(range(4000000)))", REFUSED);
        outcomes.put(
                "WITH RECURSIVE r(s) AS (SELECT 'x' UNION ALL SELECT s || s FROM r) SELECT count(*) FROM r", REFUSED);
        outcomes.put("SELECT regexp_matches('a', '((a{1000}){1000}){1000}')", TOO_LARGE);
        outcomes.put("SELECT regexp_matches('a', 'a{1000}?(?i){1000}\\Q\\E{1,1000}')", TOO_LARGE);
        outcomes.put("SELECT regexp_matches('a', '([[:alpha:])]{1000}){1000}')", TOO_LARGE);
        outcomes.put("SELECT regexp_matches('a', '[({1000}]{1000}\\x{1000}{1000}|(a{30}){30}')", "false");
        outcomes.put("SELECT 42", "42");

        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx320m",
                // This collector leaves no gaps, whose places would differ from run to run.
                "-XX:+UseSerialGC",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path"),
                Host.class.getName()));
        command.addAll(outcomes.keySet());
        Process host = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        assertThat(new String(host.getInputStream().readAllBytes(), StandardCharsets.UTF_8).lines())
                .containsExactlyElementsOf(outcomes.values());
        assertThat(host.waitFor()).isZero();
    }

    /** Prints each query's value, or the class of its error. */
    static final class Host {
        private Host() {}

        public static void main(String[] queries) {
            try (Firepanda fp = Firepanda.builder().threads(2).open()) {
                for (String sql : queries) {
                    if (sql.startsWith("CREATE")) {
                        fp.execute(sql);
                        System.out.println("done");
                        continue;
                    }
                    try (DataFrame result = fp.query(sql).collect()) {
                        System.out.println(
                                result.rows().findFirst().orElseThrow().get(0));
                    } catch (FirepandaException e) {
                        System.out.println(e.getClass().getSimpleName());
                    }
                }
            }
        }
    }
}
