package io.firepanda.internal.s3;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Stands before a server on loopback, records requests, counts the bytes of answers, and fails as it is told. */
final class FaultyProxy implements AutoCloseable {
    enum Fault {
        NONE,
        /** A 503, with the server not asked. */
        BUSY,
        /** A 403, with the server not asked. */
        DENIED,
        /** The server does the work, and only half of its answer arrives. */
        CUT,
        /** No answer, until the proxy is closed. */
        SILENT
    }

    private static final Pattern LENGTH = Pattern.compile("(?i)\r\nContent-Length: *(\\d+)");

    /** The line and headers of each request. */
    final List<String> requests = new CopyOnWriteArrayList<>();

    final AtomicLong bytesAnswered = new AtomicLong();
    final CountDownLatch hasDeleted = new CountDownLatch(1);
    volatile Function<String, Fault> faults = request -> Fault.NONE;

    private final ServerSocket listener = new ServerSocket(0, 200, InetAddress.getByName("127.0.0.1"));
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final int serverPort;

    FaultyProxy(int serverPort) throws IOException {
        this.serverPort = serverPort;
        threads.execute(() -> {
            try {
                while (true) {
                    Socket client = listener.accept();
                    threads.execute(() -> serve(client));
                }
            } catch (IOException | RejectedExecutionException ignored) {
                // The proxy has been closed.
            }
        });
    }

    String endpoint() {
        return "127.0.0.1:" + listener.getLocalPort();
    }

    long count(String start) {
        return requests.stream().filter(request -> request.startsWith(start)).count();
    }

    /** One request for each connection. The headers pass as they are, since they are signed. */
    private void serve(Socket client) {
        try (client) {
            InputStream in = new BufferedInputStream(client.getInputStream());
            String head = readHead(in);
            Matcher length = LENGTH.matcher(head);
            byte[] body = in.readNBytes(length.find() ? Integer.parseInt(length.group(1)) : 0);
            requests.add(head);
            Fault fault = faults.apply(head);
            if (fault == Fault.SILENT) {
                new CountDownLatch(1).await();
            }
            byte[] answer = switch (fault) {
                case BUSY -> refusal("503 Service Unavailable");
                case DENIED -> refusal("403 Forbidden");
                default -> forward(head, body);
            };
            if (head.startsWith("DELETE")) {
                hasDeleted.countDown();
            }
            int count = fault == Fault.CUT ? answer.length / 2 : answer.length;
            bytesAnswered.addAndGet(count);
            client.getOutputStream().write(answer, 0, count);
        } catch (IOException | InterruptedException ignored) {
            // The client has gone, or the proxy has been closed.
        }
    }

    private static byte[] refusal(String status) {
        return closing("HTTP/1.1 " + status + "\r\nContent-Length: 0\r\n\r\n");
    }

    private byte[] forward(String head, byte[] body) throws IOException {
        try (Socket server = new Socket("127.0.0.1", serverPort)) {
            server.setTcpNoDelay(true);
            server.getOutputStream().write(closing(head));
            server.getOutputStream().write(body);
            InputStream in = new BufferedInputStream(server.getInputStream());
            ByteArrayOutputStream answer = new ByteArrayOutputStream();
            answer.write(closing(readHead(in)));
            in.transferTo(answer);
            return answer.toByteArray();
        }
    }

    private static byte[] closing(String head) {
        return head.replaceAll("(?i)\r\nConnection:[^\r]*", "")
                .replace("\r\n\r\n", "\r\nConnection: close\r\n\r\n")
                .getBytes(ISO_8859_1);
    }

    private static String readHead(InputStream in) throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n", Math.max(0, head.length() - 4)) < 0) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException();
            }
            head.append((char) next);
        }
        return head.toString();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }
}
