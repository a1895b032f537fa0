package io.firepanda.internal.benchmarks;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.firepanda.DataFrame;
import io.firepanda.Firepanda;
import io.firepanda.Row;
import io.firepanda.internal.tpch.TpchSql;
import io.firepanda.internal.tpch.TpchTables;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** TPC-H's two scans of {@code lineitem}, from a local Parquet file and from a server with a delay on each request: one in this JVM for HTTP, or an S3 server. */
@Command(
        name = "latency",
        description = "Times Parquet over slow HTTP or S3 against the same file on disk.",
        mixinStandardHelpOptions = true)
final class LatencyRace implements Callable<Integer> {
    private static final int WRITE_BYTES = 1 << 17;

    @Mixin
    private RaceOptions options = new RaceOptions();

    @Option(names = "--scale", description = "The scale factor (default: ${DEFAULT-VALUE}).")
    private double scale = 1;

    @Option(names = "--delay", description = "Milliseconds added to each request (default: ${DEFAULT-VALUE}).")
    private long delay = 30;

    @Option(
            names = "--s3-port",
            description =
                    "Use the S3 server on this port of loopback, with the keys in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.")
    private int s3Port;

    @Option(
            names = "--bucket",
            description = "A bucket of that server, to which the file is written (default: ${DEFAULT-VALUE}).")
    private String bucket = "race";

    @Option(names = "--no-cache", description = "Fetches all bytes in every run, as a first query does.")
    private boolean isUncached;

    private final AtomicLong requests = new AtomicLong();
    private final AtomicLong bytes = new AtomicLong();

    @Override
    public Integer call() throws IOException {
        // Otherwise the JDK's server adds delays of its own, by holding back small packets.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        Path file = Files.createTempFile("firepanda-race", ".parquet");
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 200);
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            try (Firepanda generator = options.open()) {
                TpchTables.generate(generator, scale);
                generator.table("lineitem").writeParquet(file);
            }
            if (s3Port > 0) {
                return raceOnS3(file) ? 0 : 1;
            }
            byte[] content = Files.readAllBytes(file);
            server.createContext("/", exchange -> serve(exchange, content));
            server.setExecutor(threads);
            server.start();
            try (Firepanda remote = remote()) {
                return race(
                                file,
                                remote,
                                "http://127.0.0.1:" + server.getAddress().getPort() + "/lineitem.parquet",
                                requests,
                                bytes)
                        ? 0
                        : 1;
            }
        } finally {
            server.stop(0);
            threads.shutdownNow();
            Files.deleteIfExists(file);
        }
    }

    private Firepanda remote() {
        return Firepanda.builder().threads(options.threads).networkAccess(true).open();
    }

    private boolean raceOnS3(Path file) throws IOException {
        String url = "s3://" + bucket + "/lineitem.parquet";
        try (Firepanda remote = remote();
                SlowLink link = new SlowLink(s3Port, delay)) {
            Map.of(
                            "s3_endpoint",
                            "127.0.0.1:" + s3Port,
                            "s3_use_ssl",
                            "false",
                            "s3_url_style",
                            "path",
                            "s3_region",
                            "us-east-1",
                            "s3_access_key_id",
                            System.getenv().getOrDefault("AWS_ACCESS_KEY_ID", ""),
                            "s3_secret_access_key",
                            System.getenv().getOrDefault("AWS_SECRET_ACCESS_KEY", ""))
                    .forEach((name, value) -> remote.execute("SET " + name + " = ?", value));
            remote.scanParquet(file).writeParquet(url);
            remote.execute("SET s3_endpoint = ?", link.endpoint());
            return race(file, remote, url, link.requests, link.bytesAnswered);
        }
    }

    private boolean race(Path file, Firepanda remote, String url, AtomicLong requests, AtomicLong bytes) {
        boolean agree = true;
        try (Firepanda local = options.open()) {
            remote.execute("SET enable_external_file_cache = " + !isUncached);
            local.execute("CREATE VIEW lineitem AS FROM " + Engine.literal(file));
            remote.execute("CREATE VIEW lineitem AS FROM '" + url + "'");
            System.out.println("query  local ms  remote ms  ratio  requests     MB");
            for (int number : List.of(1, 6)) {
                String sql = TpchSql.query(number, scale);
                double near = Timing.median(options, () -> answer(local, sql));
                double far = Timing.median(options, () -> answer(remote, sql));
                requests.set(0);
                bytes.set(0);
                boolean isRight = answer(remote, sql).equals(answer(local, sql));
                System.out.printf(
                        Locale.ROOT,
                        "q%-4d %9.0f %10.0f %6.2f %9d %6.1f%s%n",
                        number,
                        near,
                        far,
                        far / near,
                        requests.get(),
                        (double) bytes.get() / 1e6,
                        isRight ? "" : "  the answers differ");
                agree &= isRight;
            }
        }
        return agree;
    }

    static List<?> answer(Firepanda instance, String sql) {
        try (DataFrame result = instance.query(sql).collect()) {
            return result.rows().map(Row::toList).toList();
        }
    }

    private void serve(HttpExchange exchange, byte[] content) throws IOException {
        try (exchange) {
            Thread.sleep(delay);
            String[] range = exchange.getRequestHeaders().getFirst("Range").split("[=-]", -1);
            int start = Integer.parseInt(range[1]);
            int end = Integer.parseInt(range[2]) + 1;
            requests.incrementAndGet();
            bytes.addAndGet(end - start);
            exchange.getResponseHeaders().set("ETag", "\"1\"");
            exchange.getResponseHeaders()
                    .set("Content-Range", "bytes " + start + "-" + range[2] + "/" + content.length);
            exchange.sendResponseHeaders(206, end - start);
            // The server copies each write into a buffer of twice its size, which it keeps.
            for (int at = start; at < end; at += WRITE_BYTES) {
                exchange.getResponseBody().write(content, at, Math.min(WRITE_BYTES, end - at));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
