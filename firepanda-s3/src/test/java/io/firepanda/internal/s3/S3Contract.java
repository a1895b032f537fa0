package io.firepanda.internal.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.Firepanda;
import io.firepanda.LazyFrame;
import io.firepanda.Row;
import io.firepanda.errors.CancelledException;
import io.firepanda.errors.DataException;
import io.firepanda.errors.FileAccessException;
import io.firepanda.internal.access.Internals;
import io.firepanda.internal.s3.FaultyProxy.Fault;
import io.firepanda.internal.tpch.TpchSql;
import io.firepanda.internal.tpch.TpchTables;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** What must hold against any S3 server. Each test has a bucket of its own, and reaches it through a proxy. */
abstract class S3Contract {
    static final String KEY_ID = "dummy-key-id";
    static final String SECRET = "dummy-secret-key";

    /** About 18 MB of CSV, which is three parts. */
    private static final String LARGE = "SELECT range AS n, repeat('x', 80) AS s FROM range(200000)";

    /** Thirty row groups, in the order of {@code id}, whose other columns do not compress. */
    private static final String SORTED =
            "SELECT range AS id, range * 2654435761 % 999999999989 AS a, md5(range::VARCHAR) AS b FROM range(150000)";

    static {
        System.setProperty("aws.disableEc2Metadata", "true");
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    final String bucket = "test-" + UUID.randomUUID();
    final FaultyProxy proxy;
    final Firepanda fp = Firepanda.builder().threads(2).networkAccess(true).open();
    private final S3Client direct;

    S3Contract(int port) throws IOException {
        proxy = new FaultyProxy(port);
        direct = S3Client.builder()
                .endpointOverride(URI.create("http://127.0.0.1:" + port))
                .region(Region.US_EAST_1)
                .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create(KEY_ID, SECRET)))
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false).expectContinueEnabled(false))
                .forcePathStyle(true)
                .build();
        direct.createBucket(create -> create.bucket(bucket));
        settings().forEach((name, value) -> fp.execute("SET " + name + " = '" + value + "'"));
    }

    /** The most keys in a page of the server's listings. */
    abstract int pageKeys();

    abstract double scaleFactor();

    final Map<String, String> settings() {
        return Map.of(
                "s3_endpoint",
                proxy.endpoint(),
                "s3_use_ssl",
                "false",
                "s3_url_style",
                "path",
                "s3_region",
                "us-east-1",
                "s3_access_key_id",
                KEY_ID,
                "s3_secret_access_key",
                SECRET);
    }

    @AfterEach
    void close() throws IOException {
        fp.execute("SET enable_external_file_cache = false");
        long leaked = fp.memoryInUse();
        fp.close();
        proxy.close();
        direct.close();
        assertThat(leaked).isZero();
    }

    final String url(String key) {
        return "'s3://" + bucket + "/" + key + "'";
    }

    final void put(String key, String content) {
        direct.putObject(put -> put.bucket(bucket).key(key), RequestBody.fromString(content));
    }

    final List<String> rows(String sql) {
        return rows(fp, sql);
    }

    static List<String> rows(Firepanda instance, String sql) {
        try (Stream<Row> rows = instance.query(sql).rows()) {
            return rows.map(row -> row.toList().stream().map(String::valueOf).collect(Collectors.joining("|")))
                    .toList();
        }
    }

    private void copy(String query, String key) {
        fp.execute("COPY (" + query + ") TO " + url(key) + (key.endsWith(".parquet") ? " (ROW_GROUP_SIZE 5000)" : ""));
    }

    /** An interrupted statement does not wait for its abort, so this does. */
    private void assertAborted(String key) throws InterruptedException {
        assertThat(proxy.hasDeleted.await(1, TimeUnit.MINUTES)).isTrue();
        assertThat(direct.listMultipartUploads(list -> list.bucket(bucket).prefix(key))
                        .uploads())
                .isEmpty();
    }

    /** Fails each request the first time that it is made, which does not depend on how the threads interleave. */
    private void failEachRequestOnce(Fault fault) {
        Set<String> seen = ConcurrentHashMap.newKeySet();
        proxy.faults = request -> seen.add(request.lines()
                        .filter(line -> line.endsWith("HTTP/1.1") || line.startsWith("Range"))
                        .toList()
                        .toString())
                ? fault
                : Fault.NONE;
    }

    @ParameterizedTest
    @ValueSource(strings = {"t.parquet", "t.csv", "t.csv.gz", "t.json", "t.arrow", "a b/é+%20&.csv"})
    void whatIsWrittenIsReadBack(String key) {
        String query = "SELECT range AS n, 'é' || range AS s FROM range(20000)";
        copy(query, key);
        assertThat(rows("FROM " + url(key))).isEqualTo(rows(query));
    }

    @Test
    void tpchGivesTheAnswersOfTablesInMemory() {
        try (Firepanda local = Firepanda.builder().networkAccess(true).open()) {
            settings().forEach((name, value) -> local.execute("SET " + name + " = '" + value + "'"));
            TpchTables.generate(local, scaleFactor());
            for (String table : TpchTables.names()) {
                local.execute("COPY " + table + " TO " + url(table + ".parquet") + " (ROW_GROUP_SIZE 20000)");
                fp.execute("CREATE VIEW " + table + " AS FROM " + url(table + ".parquet"));
            }
            for (int number : TpchSql.QUERIES) {
                String query = TpchSql.query(number, scaleFactor());
                assertThat(rows(query)).as("query " + number).isEqualTo(rows(local, query));
            }
        }
    }

    @Test
    void aSelectiveQueryFetchesUnderFivePercentOfTheBytes() {
        copy(SORTED, "t.parquet");
        long size =
                direct.headObject(head -> head.bucket(bucket).key("t.parquet")).contentLength();
        proxy.bytesAnswered.set(0);
        String query = "SELECT count(*), sum(a) FROM (%s) WHERE id BETWEEN 74000 AND 76000";
        assertThat(rows(query.formatted("FROM " + url("t.parquet")))).isEqualTo(rows(query.formatted(SORTED)));
        assertThat(proxy.bytesAnswered.get()).isBetween(1L, size / 20);
    }

    @Test
    void theChunksOfARowGroupComeInOneRequest() {
        copy(SORTED, "t.parquet");
        proxy.requests.clear();
        String query = "SELECT sum(id), sum(a), max(b) FROM (%s)";
        assertThat(rows(query.formatted("FROM " + url("t.parquet")))).isEqualTo(rows(query.formatted(SORTED)));
        assertThat(proxy.count("GET")).as("the footer and thirty row groups").isEqualTo(31);
        assertThat(proxy.count("HEAD")).as("to bind and to run").isLessThanOrEqualTo(2);
    }

    @Test
    void aColumnIsFetchedOnceForEachVersionWhileThereIsRoom() {
        copy(SORTED, "t.parquet");
        String both = "SELECT sum(id), sum(a) FROM (%s)";
        rows("SELECT sum(id), max(b) FROM " + url("t.parquet"));
        assertThat(rows(both.formatted("FROM " + url("t.parquet")))).isEqualTo(rows(both.formatted(SORTED)));
        proxy.bytesAnswered.set(0);
        assertThat(rows("SELECT sum(a), max(b) FROM " + url("t.parquet")))
                .isEqualTo(rows("SELECT sum(a), max(b) FROM (" + SORTED + ")"));
        assertThat(proxy.bytesAnswered.get()).as("at most the footer").isLessThan(200_000);

        String other = SORTED.replace("range AS id", "range + 1 AS id");
        copy(other, "t.parquet");
        fp.execute("SET memory_limit = '" + Internals.session(fp).memory().inUse() + "'");
        assertThat(rows(both.formatted("FROM " + url("t.parquet")))).isEqualTo(rows(both.formatted(other)));
    }

    @Test
    void aListingGoesThroughAllItsPagesAndSparesAHeadForEachFile() {
        int count = pageKeys() + 3;
        IntStream.range(0, count).parallel().forEach(index -> put("many/" + index + ".csv", "n\n1\n"));
        assertThat(rows("SELECT count(DISTINCT file) FROM glob(" + url("many/*.csv") + ")"))
                .containsExactly(String.valueOf(count));
        assertThat(proxy.requests)
                .anyMatch(request -> request.contains("continuation-token"))
                .hasSizeLessThan(10);
    }

    @Test
    void theFilesOfAGlobAreCheckedByOneListingWhenTheQueryRuns() {
        IntStream.range(0, 5).forEach(index -> put("t/" + index + ".csv", "n\n1\n"));
        LazyFrame query = fp.query("SELECT sum(n)::BIGINT FROM " + url("t/*.csv"));
        put("t/3.csv", "n\n7\n");
        proxy.requests.clear();
        try (Stream<Row> rows = query.rows()) {
            assertThat(rows.map(row -> row.get(0))).containsExactly(11L);
        }
        assertThat(proxy.requests)
                .noneMatch(request -> request.matches("(?s)HEAD \\S+/\\d\\.csv.*"))
                .filteredOn(request -> request.contains("list-type"))
                .hasSize(1);
    }

    @Test
    void globsAndFoldersFindFilesAndTheirPartitions() {
        put("t/year=2023/a.csv", "n\n1\n");
        put("t/year=2024/a.csv", "n\n2\n");
        put("t/year=2024/b +é.csv", "n\n4\n");
        put("t/year=2024/_SUCCESS", "");
        put("t/year=2025/", "");
        put("t2/year=2024/a.csv", "n\n8\n");
        for (String all : List.of("t", "t/", "t/**", "t/*/*.csv", "t/**/*.csv")) {
            assertThat(rows("SELECT year, sum(n) FROM read_csv(" + url(all) + ") GROUP BY 1 ORDER BY 1"))
                    .as(all)
                    .containsExactly("2023|1", "2024|6");
        }
        assertThat(rows("SELECT sum(n) FROM " + url("*/year=202[!3]/?.csv"))).containsExactly("10");
        assertThat(rows("SELECT sum(n) FROM " + url("t*/year=2024/a.csv"))).containsExactly("10");
        assertThatThrownBy(() -> rows("FROM " + url("t/*.csv")))
                .isInstanceOf(FileAccessException.class)
                .hasMessageContaining("No file matches");
        assertThatThrownBy(() -> rows("FROM " + url("t/[a.csv")))
                .isInstanceOf(FileAccessException.class)
                .hasMessageContaining("is not valid");
        assertThatThrownBy(() -> rows("FROM " + url("none.csv")))
                .isInstanceOf(FileAccessException.class)
                .hasMessageContaining("no such file");
    }

    @Test
    void aFolderThatCannotBeListedIsAnErrorAndNoGap() {
        put("t/a/1.csv", "n\n1\n");
        put("t/b/1.csv", "n\n2\n");
        proxy.faults = request -> request.contains("prefix=t%2Fb") ? Fault.DENIED : Fault.NONE;
        assertThatThrownBy(() -> rows("FROM " + url("t/*/*.csv")))
                .isInstanceOf(FileAccessException.class)
                .hasMessageContaining("403");
    }

    @ParameterizedTest
    @EnumSource(names = {"BUSY", "CUT"})
    void passingFaultsChangeNoAnswer(Fault fault) {
        failEachRequestOnce(fault);
        copy(SORTED, "t/t.parquet");
        copy(LARGE, "large.csv");
        failEachRequestOnce(fault);
        String query = "SELECT sum(id), sum(a), max(b) FROM (%s)";
        assertThat(rows(query.formatted("FROM " + url("t/*.parquet")))).isEqualTo(rows(query.formatted(SORTED)));
        assertThat(rows("SELECT count(*), sum(n) FROM " + url("large.csv"))).containsExactly("200000|19999900000");
        assertThat(proxy.requests).anyMatch(request -> request.contains("partNumber=3"));
    }

    @ParameterizedTest
    @EnumSource(names = {"BUSY", "CUT"})
    void lastingFaultsAreATypedError(Fault fault) {
        copy(SORTED, "t.parquet");
        LazyFrame query = fp.query("SELECT max(b) FROM " + url("t.parquet"));
        proxy.faults = request -> request.startsWith("GET") ? fault : Fault.NONE;
        assertThatThrownBy(query::collect)
                .isInstanceOf(FileAccessException.class)
                .hasMessageContainingAll("t.parquet", "after 6 attempts");
    }

    @Test
    void anObjectThatIsReplacedDuringAScanIsAnErrorAndBetweenScansIsReadAnew() {
        put("t.csv", "n\n1\n");
        LazyFrame query = fp.query("SELECT sum(n)::BIGINT FROM " + url("t.csv"));
        put("t.csv", "n\n2\n");
        try (Stream<Row> rows = query.rows()) {
            assertThat(rows.map(row -> row.get(0))).containsExactly(2L);
        }
        proxy.faults = request -> {
            if (request.startsWith("GET")) {
                put("t.csv", "n\n3\n");
            }
            return Fault.NONE;
        };
        assertThatThrownBy(query::collect).isInstanceOf(DataException.class).hasMessageContaining("changed");
    }

    @Test
    void aFailedWriteIsAbortedAndLeavesTheOldObject() throws InterruptedException {
        put("t.csv", "n\n1\n");
        proxy.faults = request -> request.contains("partNumber=2") ? Fault.DENIED : Fault.NONE;
        assertThatThrownBy(() -> copy(LARGE, "t.csv"))
                .isInstanceOf(FileAccessException.class)
                .hasMessageContainingAll("Cannot write", "403");
        assertAborted("t.csv");
        assertThat(rows("FROM " + url("t.csv"))).containsExactly("1");
    }

    @Test
    void aCancelledWriteIsAborted() throws InterruptedException {
        assertCancels("partNumber", () -> copy(LARGE, "t.csv"));
        assertAborted("t.csv");
        assertThat(rows("FROM glob(" + url("*") + ")")).isEmpty();
    }

    @Test
    void aCancelDoesNotWaitForASilentServer() throws InterruptedException {
        copy(SORTED, "t.parquet");
        LazyFrame query = fp.query("SELECT max(b) FROM " + url("t.parquet"));
        assertCancels("Range", query::collect);
    }

    /** Interrupts a statement once the server has fallen silent on a request that has some text in it. */
    private void assertCancels(String text, Runnable statement) throws InterruptedException {
        CountDownLatch silence = new CountDownLatch(1);
        proxy.faults = request -> {
            if (!request.contains(text)) {
                return Fault.NONE;
            }
            silence.countDown();
            return Fault.SILENT;
        };
        FutureTask<Boolean> running = new FutureTask<>(statement, true);
        Thread thread = new Thread(running);
        thread.start();
        assertThat(silence.await(1, TimeUnit.MINUTES)).isTrue();
        thread.interrupt();
        assertThatThrownBy(() -> running.get(20, TimeUnit.SECONDS)).hasCauseInstanceOf(CancelledException.class);
    }

    @Test
    void partitionsAreWrittenAppendedToAndOverwritten() {
        String copy = "COPY (SELECT range AS n, range %% %d AS k FROM range(6)) TO " + url("t")
                + " (FORMAT parquet, PARTITION_BY k%s)";
        String query = "SELECT count(*), count(DISTINCT k) FROM read_parquet(" + url("t") + ")";
        fp.execute(copy.formatted(3, ""));
        assertThatThrownBy(() -> fp.execute(copy.formatted(3, ""))).hasMessageContaining("not empty");
        fp.execute(copy.formatted(4, ", APPEND"));
        assertThat(rows(query)).containsExactly("12|4");
        fp.execute(copy.formatted(2, ", OVERWRITE"));
        assertThat(rows(query)).containsExactly("6|2");
        assertThat(direct.listObjectsV2(list ->
                                list.bucket(bucket).prefix("t/").delimiter("/").encodingType("url"))
                        .commonPrefixes())
                .hasSize(2);
    }

    @ParameterizedTest
    @EnumSource(names = {"NONE", "BUSY", "CUT"})
    void aDeltaTableTakesEachCommitOnceWhateverAnswerIsLost(Fault fault) {
        fp.execute("ATTACH " + url("lake") + " AS lake (TYPE delta)");
        fp.execute(
                "CREATE TABLE lake.t PARTITIONED BY (k) AS SELECT range AS n, 'a b' || range % 2 AS k FROM range(4)");
        Set<String> seen = ConcurrentHashMap.newKeySet();
        proxy.faults = request -> request.startsWith("PUT") && seen.add(request.split(" ", -1)[1]) ? fault : Fault.NONE;
        fp.execute("INSERT INTO lake.t VALUES (10, 'c')");
        fp.execute("UPDATE lake.t SET n = n + 100 WHERE n = 1");
        assertThat(fp.execute("VACUUM lake.t RETAIN 0 HOURS")).isOne();
        assertThat(rows("SELECT count(*), sum(n) FROM delta_scan(" + url("lake/t") + ")"))
                .containsExactly("5|116");
        fp.execute("DROP TABLE lake.t");
        assertThat(direct.listObjectsV2(list -> list.bucket(bucket)
                                .prefix("lake/")
                                .delimiter("/")
                                .encodingType("url"))
                        .commonPrefixes())
                .isEmpty();
    }

    @Test
    void writersThatRaceForADeltaTableLoseNoCommit() {
        fp.execute("ATTACH " + url("lake") + " AS lake (TYPE delta)");
        fp.execute("CREATE TABLE lake.t AS SELECT 0 AS id, 0 AS n");
        IntStream.range(0, 8)
                .mapToObj(writer -> CompletableFuture.runAsync(
                        () -> {
                            fp.execute("UPDATE lake.t SET n = n + 1 WHERE id = 0");
                            fp.execute("INSERT INTO lake.t VALUES (1, 1)");
                        },
                        task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
        assertThat(rows("SELECT id, count(*), sum(n) FROM lake.t GROUP BY id ORDER BY id"))
                .containsExactly("0|1|8", "1|8|8");
        assertThat(rows("FROM glob(" + url("lake/t/_delta_log/*10.checkpoint.parquet") + ")"))
                .hasSize(1);
    }
}
