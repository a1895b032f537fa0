package io.firepanda.internal.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;

/** As much of S3 as firepanda uses, in memory, in the path style. It checks no signature. */
final class FakeS3 implements AutoCloseable {
    static final int PAGE_KEYS = 10;

    private final HttpServer server;

    /** Those of the newest bucket. Making a bucket drops the one before it. */
    private final NavigableMap<String, Stored> objects = new TreeMap<>();

    private final Map<String, Unfinished> uploads = new HashMap<>();

    private record Stored(ByteBuffer content, String etag, String mark) {
        Stored(byte[] content, String mark) {
            this(ByteBuffer.wrap(content), "\"" + UUID.randomUUID() + "\"", mark);
        }
    }

    private record Unfinished(String key, String mark, SortedMap<Integer, byte[]> parts) {}

    /** One thread serves every request, so the maps need no lock. */
    FakeS3() {
        try {
            server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 200);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", exchange -> {
            try (exchange) {
                serve(exchange);
            }
        });
        server.start();
    }

    int port() {
        return server.getAddress().getPort();
    }

    private void serve(HttpExchange exchange) throws IOException {
        String key = exchange.getRequestURI().getPath().replaceFirst("^/[^/]*/?", "");
        Map<String, String> query = new HashMap<>();
        for (String pair :
                Objects.toString(exchange.getRequestURI().getRawQuery(), "").split("&", -1)) {
            String[] sides = pair.split("=", 2);
            query.put(sides[0], sides.length == 1 ? "" : URLDecoder.decode(sides[1], UTF_8));
        }
        byte[] body = exchange.getRequestBody().readAllBytes();
        String method = exchange.getRequestMethod();
        if (query.containsKey("uploadId")) {
            continueUpload(exchange, query, body);
        } else if (query.containsKey("uploads") && method.equals("POST")) {
            String id = UUID.randomUUID().toString();
            uploads.put(
                    id,
                    new Unfinished(
                            key, exchange.getRequestHeaders().getFirst("x-amz-meta-firepanda-write"), new TreeMap<>()));
            send(exchange, 200, tag("InitiateMultipartUploadResult", tag("UploadId", id)));
        } else if (query.containsKey("uploads")) {
            send(
                    exchange,
                    200,
                    tag(
                            "ListMultipartUploadsResult",
                            uploads.values().stream()
                                    .map(upload -> tag("Upload", tag("Key", upload.key)))
                                    .collect(Collectors.joining())));
        } else if (query.containsKey("list-type")) {
            send(exchange, 200, list(query.getOrDefault("prefix", ""), query.getOrDefault("continuation-token", "")));
        } else if (method.equals("PUT")) {
            put(exchange, key, body);
        } else if (method.equals("DELETE")) {
            objects.remove(key);
            exchange.sendResponseHeaders(204, -1);
        } else {
            get(exchange, key);
        }
    }

    private void put(HttpExchange exchange, String key, byte[] body) throws IOException {
        Headers headers = exchange.getRequestHeaders();
        String source = headers.getFirst("x-amz-copy-source");
        if (key.isEmpty()) {
            objects.clear();
            uploads.clear();
            exchange.sendResponseHeaders(200, -1);
        } else if (source != null) {
            objects.put(key, objects.get(URLDecoder.decode(source, UTF_8).replaceFirst("^/?[^/]*/", "")));
            send(exchange, 200, tag("CopyObjectResult", tag("ETag", "copy")));
        } else if (headers.containsKey("If-None-Match") && objects.containsKey(key)) {
            send(exchange, 412, tag("Error", tag("Code", "PreconditionFailed")));
        } else {
            objects.put(key, new Stored(body, Objects.toString(headers.getFirst("x-amz-meta-firepanda-write"), "")));
            exchange.getResponseHeaders().set("ETag", objects.get(key).etag);
            exchange.sendResponseHeaders(200, -1);
        }
    }

    private void continueUpload(HttpExchange exchange, Map<String, String> query, byte[] body) throws IOException {
        Unfinished upload = uploads.get(query.get("uploadId"));
        if (upload == null) {
            send(exchange, 404, tag("Error", tag("Code", "NoSuchUpload")));
        } else if (exchange.getRequestMethod().equals("PUT")) {
            upload.parts.put(Integer.valueOf(query.get("partNumber")), body);
            exchange.getResponseHeaders().set("ETag", "\"part\"");
            exchange.sendResponseHeaders(200, -1);
        } else if (exchange.getRequestMethod().equals("DELETE")) {
            uploads.remove(query.get("uploadId"));
            exchange.sendResponseHeaders(204, -1);
        } else {
            ByteArrayOutputStream whole = new ByteArrayOutputStream();
            upload.parts.values().forEach(whole::writeBytes);
            objects.put(upload.key, new Stored(whole.toByteArray(), upload.mark));
            uploads.remove(query.get("uploadId"));
            send(exchange, 200, tag("CompleteMultipartUploadResult", tag("ETag", "whole")));
        }
    }

    private String list(String prefix, String after) {
        List<String> page = objects.keySet().stream()
                .filter(key -> key.startsWith(prefix))
                .map(key -> key.indexOf('/', prefix.length()) < 0
                        ? key
                        : key.substring(0, key.indexOf('/', prefix.length()) + 1))
                .distinct()
                .filter(key -> key.compareTo(after) > 0)
                .limit(PAGE_KEYS)
                .toList();
        StringBuilder xml =
                new StringBuilder(tag("EncodingType", "url") + tag("IsTruncated", page.size() == PAGE_KEYS));
        for (String key : page) {
            String encoded = URLEncoder.encode(key, UTF_8);
            Stored object = objects.get(key);
            xml.append(
                    object == null || (key.endsWith("/") && !key.equals(prefix))
                            ? tag("CommonPrefixes", tag("Prefix", encoded))
                            : tag(
                                    "Contents",
                                    tag("Key", encoded)
                                            + tag("Size", object.content.capacity())
                                            + tag("ETag", object.etag)
                                            + tag("LastModified", "2020-01-01T00:00:00.123Z")));
        }
        return tag(
                "ListBucketResult",
                xml + (page.size() == PAGE_KEYS ? tag("NextContinuationToken", page.get(PAGE_KEYS - 1)) : ""));
    }

    private void get(HttpExchange exchange, String key) throws IOException {
        Stored object = objects.get(key);
        if (object == null) {
            exchange.sendResponseHeaders(404, -1);
            return;
        }
        exchange.getResponseHeaders().set("ETag", object.etag);
        exchange.getResponseHeaders().set("Last-Modified", "Wed, 01 Jan 2020 00:00:00 GMT");
        exchange.getResponseHeaders().set("x-amz-meta-firepanda-write", object.mark);
        if (exchange.getRequestMethod().equals("HEAD")) {
            exchange.getResponseHeaders().set("Content-Length", String.valueOf(object.content.capacity()));
            exchange.sendResponseHeaders(200, -1);
        } else if (!object.etag.equals(
                Objects.toString(exchange.getRequestHeaders().getFirst("If-Match"), object.etag))) {
            send(exchange, 412, tag("Error", tag("Code", "PreconditionFailed")));
        } else {
            String[] range = exchange.getRequestHeaders().getFirst("Range").split("[=-]", -1);
            int start = Integer.parseInt(range[1]);
            int length = Integer.parseInt(range[2]) + 1 - start;
            exchange.getResponseHeaders()
                    .set("Content-Range", "bytes " + start + "-" + range[2] + "/" + object.content.capacity());
            exchange.sendResponseHeaders(206, length);
            exchange.getResponseBody().write(object.content.array(), start, length);
        }
    }

    private static String tag(String name, Object content) {
        return "<" + name + ">" + content + "</" + name + ">";
    }

    private static void send(HttpExchange exchange, int status, String xml) throws IOException {
        byte[] bytes = xml.getBytes(UTF_8);
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
