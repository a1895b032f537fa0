package io.firepanda.internal.benchmarks;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;

/** Stands before a server on loopback, and holds back whatever a client sends. A request without a body comes in one piece. */
final class SlowLink implements AutoCloseable {
    private static final int BUFFER_BYTES = 1 << 17;

    final AtomicLong requests = new AtomicLong();
    final AtomicLong bytesAnswered = new AtomicLong();

    private final ServerSocket listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();

    SlowLink(int serverPort, long delayMillis) throws IOException {
        threads.execute(() -> {
            try {
                while (true) {
                    Socket client = listener.accept();
                    Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
                    sockets.addAll(List.of(client, server));
                    threads.execute(() -> pass(client, server, delayMillis, count -> requests.incrementAndGet()));
                    threads.execute(() -> pass(server, client, 0, bytesAnswered::addAndGet));
                }
            } catch (IOException ignored) {
                // The link has been closed.
            }
        });
    }

    String endpoint() {
        return "127.0.0.1:" + listener.getLocalPort();
    }

    private static void pass(Socket from, Socket to, long delayMillis, IntConsumer counter) {
        byte[] buffer = new byte[BUFFER_BYTES];
        try (from;
                to) {
            to.setTcpNoDelay(true);
            for (int count = from.getInputStream().read(buffer);
                    count >= 0;
                    count = from.getInputStream().read(buffer)) {
                Thread.sleep(delayMillis);
                counter.accept(count);
                to.getOutputStream().write(buffer, 0, count);
            }
        } catch (IOException | InterruptedException ignored) {
            // One side has hung up.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
        threads.shutdownNow();
    }
}
