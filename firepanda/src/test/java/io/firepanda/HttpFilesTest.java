package io.firepanda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.firepanda.errors.CancelledException;
import io.firepanda.errors.DataException;
import io.firepanda.errors.FileAccessException;
import io.firepanda.errors.UnsupportedFeatureException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads files from a server in this JVM, which each test makes lack something or misbehave. */
class HttpFilesTest {
    private static final String ROWS =
            "SELECT range AS id, range * 2654435761 % 999999999989 AS a, md5(range::VARCHAR) AS b FROM range(100000)";
    private static final String TOTALS = "SELECT count(*), sum(id), sum(a), max(b) FROM (%s)";

    static {
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private final HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 200);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Path folder;
    private final Firepanda fp;
    private final AtomicInteger requests = new AtomicInteger();
    private final AtomicLong bytesSent = new AtomicLong();
    private volatile HttpHandler handler = exchange -> serve(exchange, Server.FULL, false);

    private enum Server {
        FULL,
        NO_RANGES,
        NO_LENGTH,
        ONLY_A_DATE,
        NO_VERSION,
        WEAK_TAG,
        /** Answers only the first request with a range, as if a cache then came between. */
        SOME_RANGES
    }

    HttpFilesTest(@TempDir Path folder) throws IOException {
        this.folder = folder;
        fp = Firepanda.builder()
                .threads(2)
                .networkAccess(true)
                .tempDirectory(folder.resolve("temp"))
                .open();
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            requests.incrementAndGet();
            // An exception leaves the exchange open, so that the server drops the connection.
            handler.handle(exchange);
            exchange.close();
        });
        server.start();
    }

    @AfterEach
    void close() throws IOException {
        fp.execute("SET enable_external_file_cache = false");
        long leaked = fp.memoryInUse();
        fp.close();
        server.stop(0);
        threads.shutdownNow();
        assertThat(leaked).isZero();
        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files).noneMatch(file -> file.toString().endsWith(".tmp"));
        }
    }

    private void serve(HttpExchange exchange, Server kind, boolean isCut) throws IOException {
        Path file = folder.resolve(exchange.getRequestURI().getPath().substring(1));
        if (!Files.exists(file)) {
            exchange.sendResponseHeaders(404, -1);
            return;
        }
        byte[] content = Files.readAllBytes(file);
        Headers headers = exchange.getResponseHeaders();
        switch (kind) {
            case ONLY_A_DATE -> headers.set("Last-Modified", "Wed, 01 Jan 2020 00:00:00 GMT");
            case WEAK_TAG -> headers.set("ETag", "W/\"same\"");
            case NO_VERSION -> headers.remove("ETag");
            default ->
                headers.set(
                        "ETag",
                        "\""
                                + ByteBuffer.wrap(content, 0, Math.min(content.length, 1 << 16))
                                        .hashCode() + "\"");
        }
        String range = exchange.getRequestHeaders().getFirst("Range");
        boolean isRanged = range != null
                && kind != Server.NO_RANGES
                && kind != Server.NO_LENGTH
                && (kind != Server.SOME_RANGES || range.equals("bytes=0-0"));
        int start = isRanged ? Integer.parseInt(range.split("[=-]", -1)[1]) : 0;
        int end =
                isRanged ? Math.min(content.length, Integer.parseInt(range.split("[=-]", -1)[2]) + 1) : content.length;
        if (start >= end) {
            exchange.sendResponseHeaders(isRanged ? 416 : 200, -1);
            return;
        } else if (isRanged) {
            headers.set("Content-Range", "bytes " + start + "-" + (end - 1) + "/" + content.length);
        }
        exchange.sendResponseHeaders(isRanged ? 206 : 200, kind == Server.NO_LENGTH ? 0 : end - start);
        bytesSent.addAndGet(end - start);
        exchange.getResponseBody().write(content, start, isCut ? (end - start) / 2 : end - start);
        exchange.getResponseBody().flush();
        if (isCut) {
            throw new IOException("cut");
        }
    }

    private String url(String name) {
        return "'http://127.0.0.1:" + server.getAddress().getPort() + "/" + name + "'";
    }

    /** Writes the rows to a file, and gives a query that reads them from the server. */
    private String publish(String name) {
        fp.execute("COPY (" + ROWS + ") TO '" + folder.resolve(name) + "'"
                + (name.endsWith(".parquet") ? " (ROW_GROUP_SIZE 4000)" : ""));
        return "FROM " + url(name);
    }

    private List<List<?>> rows(String sql) {
        try (Stream<Row> rows = fp.query(sql).rows()) {
            return rows.<List<?>>map(Row::toList).toList();
        }
    }

    private void assertHasTheRows(String query) {
        assertThat(rows(TOTALS.formatted(query))).isEqualTo(rows(TOTALS.formatted(ROWS)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"t.parquet", "a b.csv", "t.csv.gz", "t.json", "t.arrow"})
    void everyFormatIsRead(String name) {
        assertHasTheRows(publish(name));
    }

    @ParameterizedTest
    @EnumSource
    void aServerMayLackRangesLengthsAndVersions(Server kind) {
        handler = exchange -> serve(exchange, kind, false);
        assertHasTheRows(publish("t.parquet"));
    }

    @ParameterizedTest
    @EnumSource(names = {"FULL", "NO_RANGES", "NO_VERSION", "WEAK_TAG"})
    void aNewContentOfTheSameSizeIsSeen(Server kind) throws IOException {
        handler = exchange -> serve(exchange, kind, false);
        for (String column : List.of("x", "y")) {
            Files.writeString(folder.resolve("t.csv"), column + "\n1\n");
            assertThat(fp.query("FROM " + url("t.csv")).schema().names()).containsExactly(column);
        }
    }

    @Test
    void anEmptyFileIsRead() throws IOException {
        Files.createFile(folder.resolve("empty"));
        assertThat(rows("SELECT content, size FROM read_text(" + url("empty") + ")"))
                .containsExactly(List.of("", 0L));
    }

    @Test
    void aSelectiveQueryFetchesUnderFivePercentOfTheBytes() throws IOException {
        assertThat(rows("SELECT count(a) " + publish("t.parquet") + " WHERE id BETWEEN 50001 AND 50100"))
                .containsExactly(List.of(100L));
        assertThat(bytesSent.get()).isLessThan(Files.size(folder.resolve("t.parquet")) / 20);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1GB", "12MB", "6MB"})
    void aRowGroupOfManyPiecesIsReadWithinTheMemoryLimit(String limit) {
        String rows = ROWS.replace("100000", "200000");
        fp.execute("COPY (" + rows + ") TO '" + folder.resolve("t.parquet")
                + "' (ROW_GROUP_SIZE 200000, COMPRESSION uncompressed)");
        List<List<?>> expected = rows(TOTALS.formatted(rows));
        fp.execute("SET memory_limit = '" + limit + "'");
        assertThat(rows(TOTALS.formatted("FROM " + url("t.parquet")))).isEqualTo(expected);
    }

    @Test
    void aLimitAndATopNLeaveNothingHeld() {
        String query = publish("t.parquet");
        assertThat(rows("SELECT id " + query + " LIMIT 1")).containsExactly(List.of(0L));
        assertThat(rows("SELECT id " + query + " ORDER BY id DESC LIMIT 1")).containsExactly(List.of(99_999L));
    }

    @ParameterizedTest
    @EnumSource(names = {"FULL", "NO_RANGES", "NO_LENGTH"})
    void aBusyServerAndCutConnectionsChangeNoAnswer(Server kind) {
        Map<String, Integer> attempts = new ConcurrentHashMap<>();
        handler = exchange -> {
            int attempt =
                    attempts.merge(String.valueOf(exchange.getRequestHeaders().get("Range")), 1, Integer::sum);
            if (attempt == 1) {
                exchange.sendResponseHeaders(503, -1);
            } else {
                serve(exchange, kind, attempt == 2);
            }
        };
        assertHasTheRows(publish("t.parquet"));
    }

    @Test
    void aServerThatStaysBusyIsAnErrorThatHidesTheQuery() {
        handler = exchange -> exchange.sendResponseHeaders(503, -1);
        assertThatThrownBy(() -> rows("FROM read_csv(" + url("t.csv?signature=hush") + ")"))
                .isInstanceOf(FileAccessException.class)
                .hasMessageEndingWith("/t.csv: the server answered 503, after 6 attempts");
        assertThat(requests).hasValue(6);
    }

    @Test
    void aQueryStringReachesTheServerAndNotThePlan() {
        publish("t.parquet");
        handler = exchange -> {
            if ("signature=hush".equals(exchange.getRequestURI().getQuery())) {
                serve(exchange, Server.FULL, false);
            } else {
                exchange.sendResponseHeaders(403, -1);
            }
        };
        String query = "FROM read_parquet(" + url("t.parquet?signature=hush") + ")";
        assertHasTheRows(query);
        assertThat(fp.query(query).explain()).contains("t.parquet").doesNotContain("hush");
    }

    @Test
    void aRefusalAndAMissingFileAreNotTriedAgain() {
        assertThatThrownBy(() -> rows("FROM " + url("t.csv")))
                .isInstanceOf(FileAccessException.class)
                .hasMessageContaining("no such file");
        handler = exchange -> exchange.sendResponseHeaders(403, -1);
        assertThatThrownBy(() -> rows("FROM " + url("t.csv")))
                .isInstanceOf(FileAccessException.class)
                .hasMessageContaining("403");
        assertThat(requests).hasValue(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"t.parquet", "t.csv"})
    void aFileThatChangesDuringAScanIsAnError(String name) {
        LazyFrame query = fp.query(TOTALS.formatted(publish(name)));
        handler = exchange -> serve(
                exchange,
                exchange.getRequestHeaders().getFirst("Range").equals("bytes=0-0") ? Server.FULL : Server.ONLY_A_DATE,
                false);
        assertThatThrownBy(query::collect).isInstanceOf(DataException.class).hasMessageContaining("changed");
    }

    @Test
    void redirectsAreFollowedOnlyToHttpAndNotForEver() {
        publish("t.parquet");
        Map<String, String> targets = Map.of(
                "/moved",
                "/t.parquet",
                "/loop",
                "/loop",
                "/local",
                folder.resolve("t.parquet").toUri().toString());
        handler = exchange -> {
            String target = targets.get(exchange.getRequestURI().getPath());
            if (target == null) {
                serve(exchange, Server.FULL, false);
            } else {
                exchange.getResponseHeaders().set("Location", target);
                exchange.sendResponseHeaders(302, -1);
            }
        };
        assertHasTheRows("FROM read_parquet(" + url("moved") + ")");
        for (String name : List.of("loop", "local")) {
            assertThatThrownBy(() -> rows("FROM read_parquet(" + url(name) + ")"))
                    .isInstanceOf(FileAccessException.class)
                    .hasMessageContaining("redirects");
        }
    }

    @Test
    void aTimeoutStopsAReadFromAServerThatHasStalled() {
        handler = exchange -> {
            exchange.sendResponseHeaders(200, 100);
            exchange.getResponseBody().flush();
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException testHasEnded) {
                throw new IOException(testHasEnded);
            }
        };
        fp.execute("SET query_timeout = '200ms'");
        assertThatThrownBy(() -> rows("FROM " + url("t.csv"))).isInstanceOf(CancelledException.class);
    }

    @Test
    void aWholeDownloadKeepsToTheLimitOfTheTempDirectory() {
        String query = publish("t.parquet");
        handler = exchange -> serve(exchange, Server.NO_LENGTH, false);
        fp.execute("SET max_temp_directory_size = '1MB'");
        assertThatThrownBy(() -> rows(query))
                .isInstanceOf(FileAccessException.class)
                .hasMessageContaining("max_temp_directory_size");
    }

    @Test
    void whatIsNotSupportedIsRefusedWithNoRequest() {
        assertThatThrownBy(() -> fp.execute("COPY (SELECT 1) TO " + url("t.csv")))
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContaining("Writing over HTTP");
        assertThatThrownBy(() -> rows("FROM " + url("*.csv")))
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContaining("Listing over HTTP");
        assertThatThrownBy(() -> rows("FROM " + url("t.csv").replace("//", "//me:hush@")))
                .isInstanceOf(FileAccessException.class)
                .hasMessageNotContaining("hush");
        assertThatThrownBy(() -> rows("FROM read_csv(" + url("%zz?key=hush") + ")"))
                .isInstanceOf(FileAccessException.class)
                .hasMessageContaining("is not valid")
                .hasMessageNotContaining("hush");
        try (Firepanda closed = Firepanda.open()) {
            assertThatThrownBy(() -> closed.execute("FROM " + url("t.csv")))
                    .isInstanceOf(FileAccessException.class)
                    .hasMessageContaining("network_access");
        }
        assertThat(requests).hasValue(0);
    }
}
