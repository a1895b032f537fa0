package io.firepanda.internal.io.http;

import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.QueryContext;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A call to a server, which is tried again after a failure that may pass. It runs on a thread of its own, so that a
 * cancelled statement need not wait for a socket.
 */
public final class Request<T> {
    /** How long a server may say nothing before an attempt has failed. */
    public static final Duration TIMEOUT = Duration.ofSeconds(30);

    private static final int MAX_ATTEMPTS = 6;
    private static final long FIRST_PAUSE_MILLIS = 100;
    private static final long CANCEL_CHECK_MILLIS = 10;
    private static final Set<Integer> PASSING_STATUSES = Set.of(408, 429, 500, 502, 503, 504);

    private final Future<T> outcome;

    /** One try. It may be repeated, and may go on after nobody waits for it, so it writes to no buffer of its caller. */
    public interface Attempt<T> {
        T run() throws IOException;
    }

    private Request(Future<T> outcome) {
        this.outcome = outcome;
    }

    public static <T> Request<T> start(Attempt<T> attempt) {
        return new Request<>(NetworkScope.current().submit(() -> retry(attempt)));
    }

    public static <T> T call(Attempt<T> attempt) throws IOException {
        return start(attempt).await();
    }

    /** The failure for an HTTP status, which is tried again if the status says that the server is busy or broken. */
    public static IOException failure(int status, String detail) {
        String reason = "the server answered " + status + detail;
        return PASSING_STATUSES.contains(status) ? new IOException(reason) : new PermanentFailure(reason);
    }

    private static <T> T retry(Attempt<T> attempt) throws IOException, InterruptedException {
        for (int number = 1; ; number++) {
            try {
                return attempt.run();
            } catch (PermanentFailure e) {
                throw e;
            } catch (IOException e) {
                if (isCausedBy(e, UnknownHostException.class) || isCausedBy(e, UnresolvedAddressException.class)) {
                    throw new IOException("its host is not known", e);
                } else if (isCausedBy(e, CertificateException.class)) {
                    throw new IOException("the server's certificate is not trusted", e);
                } else if (number == MAX_ATTEMPTS) {
                    String reason =
                            isCausedBy(e, ConnectException.class) ? "no connection could be made" : e.getMessage();
                    throw new IOException((reason == null ? e : reason) + ", after " + number + " attempts", e);
                }
            }
            // The pauses vary, so that requests that failed together do not come back together.
            long pause = FIRST_PAUSE_MILLIS << (number - 1);
            Thread.sleep(ThreadLocalRandom.current().nextLong(pause / 2, pause));
        }
    }

    private static boolean isCausedBy(@Nullable Throwable failure, Class<? extends Exception> kind) {
        return failure != null && (kind.isInstance(failure) || isCausedBy(failure.getCause(), kind));
    }

    /** Waits for the result, and throws if the running statement is cancelled first. */
    public T await() throws IOException {
        QueryContext statement = Checkpoint.statement();
        try {
            while (!hasEndedWithin(CANCEL_CHECK_MILLIS)) {
                if (statement != null) {
                    statement.checkCancelled();
                } else if (Thread.currentThread().isInterrupted()) {
                    throw new InterruptedIOException("the thread was interrupted");
                }
            }
            return outcome.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the thread was interrupted");
        } catch (CancellationException e) {
            throw new IOException("the statement has ended", e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RuntimeException unchecked) {
                throw unchecked;
            } else if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
        }
    }

    /** Waits for success or failure, whether the statement is cancelled or not. An interrupt ends the wait. */
    public boolean hasEndedWithin(long millis) {
        try {
            outcome.get(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | CancellationException | TimeoutException ignored) {
            // A failure is for await to report.
        }
        return outcome.isDone();
    }

    public void cancel() {
        outcome.cancel(true);
    }
}
