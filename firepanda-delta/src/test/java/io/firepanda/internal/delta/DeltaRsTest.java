package io.firepanda.internal.delta;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Takes turns with delta-rs, an independent implementation. {@code .ci/delta-peer} installs it, and names its Python. */
@EnabledIfSystemProperty(named = "firepanda.python", matches = ".+")
class DeltaRsTest extends LakeFixture {
    private static final String PRELUDE = """
        import os, sys
        from deltalake import DeltaTable, QueryBuilder, write_deltalake
        os.chdir(sys.argv[1])
        def query(sql): return QueryBuilder().register('t', DeltaTable('t')).execute(sql).read_all()
        def show(sql): print(query(sql).column(0).to_pylist()[0])
        """;

    private static final String COLUMNS = """
        range AS id, range / 8 AS x, (range / 4)::DECIMAL(20,2) AS amount, repeat('z', 40) || range AS s, DATE '2031-01-01' + range::INT AS d,
        TIMESTAMP '2031-03-15 10:00:00.999999' AS local_time, TIMESTAMPTZ '2031-03-15 10:00:00.999999Z' AS instant, range % 2 = 0 AS even,
        [range, NULL] AS l, {'a': range} AS r, MAP {'k': range} AS m, nullif('a b/%' || range % 3, 'a b/%0') AS k""";

    private List<String> python(String script) throws Exception {
        // The interpreter's own end can abort while delta-rs still has threads.
        Process peer = new ProcessBuilder(
                        System.getProperty("firepanda.python"),
                        "-u",
                        "-c",
                        PRELUDE + script + "\nos._exit(0)",
                        folder.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        List<String> lines = peer.inputReader(StandardCharsets.UTF_8).lines().toList();
        assertThat(peer.waitFor()).isZero();
        return lines;
    }

    private void deleteCommitsBefore(int version) throws IOException {
        for (int earlier = 0; earlier < version; earlier++) {
            Files.deleteIfExists(commitFile("t", earlier));
        }
    }

    @Test
    void eachReadsAndChangesWhatTheOtherWroteThroughItsCheckpoint() throws Exception {
        run("CREATE TABLE lake.t PARTITIONED BY (k) AS SELECT " + COLUMNS + " FROM range(10)");
        for (int version = 1; version < 10; version++) {
            run("INSERT INTO lake.t SELECT " + COLUMNS + " FROM range(" + 10 * version + ", " + (10 * version + 10)
                    + ")");
        }
        run("DELETE FROM lake.t WHERE id % 10 = 3", "UPDATE lake.t SET x = -1 WHERE id = 5");
        deleteCommitsBefore(10);
        List<String> totals = Stream.of(
                        "true",
                        "k = 'a b/%1'",
                        "k IS NULL",
                        "x < 0",
                        "amount > 20.25",
                        "s = '" + "z".repeat(40) + "99'",
                        "d < '2031-01-09'",
                        "even",
                        "local_time = '2031-03-15 10:00:00.999999'",
                        "instant = '2031-03-15T10:00:00.999999Z'")
                .map(filter -> "SELECT sum(id + l[1] + r['a'] + m['k']) FROM t WHERE " + filter)
                .toList();
        run("USE lake");
        assertThat(python(totals.stream()
                        .map(total -> "show(\"" + total + "\")\n")
                        .collect(Collectors.joining())))
                .isEqualTo(totals.stream().map(total -> rows(total).get(0)).toList());

        run(
                "CREATE TEMP TABLE model AS FROM t",
                "DELETE FROM model WHERE id < 20",
                "UPDATE model SET s = 'new' WHERE id > 90",
                "INSERT INTO model FROM model WHERE id = 50");
        python("""
            DeltaTable('t').delete('id < 20')
            DeltaTable('t').update(predicate='id > 90', updates={'s': "'new'"})
            write_deltalake('t', query('SELECT * FROM t WHERE id = 50'), mode='append')
            DeltaTable('t').optimize.compact()
            DeltaTable('t').create_checkpoint()
            """);
        deleteCommitsBefore(15);
        assertThat(rows("FROM t")).isEqualTo(rows("FROM model"));
        totals.stream()
                .forEach(total ->
                        assertThat(rows(total)).as(total).isEqualTo(rows(total.replace("FROM t", "FROM model"))));
        run("DELETE FROM t WHERE id > 21", "VACUUM t RETAIN 0 HOURS");
        assertThat(python("show('SELECT sum(id) FROM t')")).containsExactly("41");
    }

    @Test
    void aTableThatItCreatedIsReadAndItsLegacyProtocolUpgraded() throws Exception {
        run("CREATE TABLE lake.t AS SELECT range AS id, DATE '2031-01-01' + range::INT % 2 AS day FROM range(4)");
        python("write_deltalake('u', query('SELECT * FROM t'), partition_by=['day'])");
        assertThat(rows("FROM lake.u")).isEqualTo(rows("FROM lake.t"));
        run("ALTER TABLE lake.u ADD seen TIMESTAMP", "INSERT INTO lake.u VALUES (9, NULL, '2031-01-01')");
        assertThat(
                        python(
                                "print(QueryBuilder().register('u', DeltaTable('u')).execute('SELECT max(seen) FROM u').read_all().column(0).to_pylist()[0])"))
                .containsExactly("2031-01-01 00:00:00");
    }
}
