package io.firepanda.internal.io.http;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.FirepandaException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodySubscriber;
import java.net.http.HttpResponse.ResponseInfo;
import java.net.http.HttpTimeoutException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Flow;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One GET. The JDK's client has no timeout for a body that stalls, so this watches the body's progress. */
final class HttpGet implements BodySubscriber<Boolean> {
    /** It follows a redirect only to https, or from http to http. Java 17 cannot close a client, so all share one. */
    private static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NORMAL)
            .connectTimeout(Request.TIMEOUT)
            .build();

    private final Receiver receiver;
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private volatile Flow.@Nullable Subscription subscription;
    private volatile long lastHeard = System.nanoTime();

    /** Takes a response. Each method says whether it wants more. */
    interface Receiver {
        boolean start(ResponseInfo response) throws IOException;

        boolean take(ByteBuffer bytes) throws IOException;
    }

    private interface Step {
        boolean wantsMore() throws IOException;
    }

    private HttpGet(Receiver receiver) {
        this.receiver = receiver;
    }

    /** Returns when the body has ended, or the receiver wants no more of it. Without a range, it asks for the whole file. */
    static void send(URI uri, @Nullable String range, Receiver receiver) throws IOException {
        HttpRequest.Builder request = HttpRequest.newBuilder(uri).header("Accept-Encoding", "identity");
        if (range != null) {
            request.header("Range", range);
        }
        HttpGet get = new HttpGet(receiver);
        CompletableFuture<?> exchange = CLIENT.sendAsync(request.build(), response -> {
                    get.step(() -> receiver.start(response));
                    return get;
                })
                .whenComplete((response, failure) -> {
                    if (failure != null) {
                        get.onError(failure);
                    }
                });
        boolean isWhole = false;
        try {
            isWhole = get.await();
        } finally {
            // This closes the connection, which after a whole body serves the next request.
            if (!isWhole) {
                get.ended.complete(false);
                exchange.cancel(true);
            }
        }
    }

    private boolean await() throws IOException {
        while (true) {
            long patience = Request.TIMEOUT.toNanos() - (System.nanoTime() - lastHeard);
            try {
                return ended.get(patience, TimeUnit.NANOSECONDS);
            } catch (TimeoutException e) {
                if (patience <= 0) {
                    throw new HttpTimeoutException("the server was silent for " + Request.TIMEOUT.toSeconds() + " s");
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException();
            } catch (ExecutionException e) {
                if (e.getCause() instanceof FirepandaException own) {
                    throw own;
                }
                throw e.getCause() instanceof IOException failure
                        ? failure
                        : new PermanentFailure("the server's answer is not valid");
            }
        }
    }

    private void step(Step step) {
        lastHeard = System.nanoTime();
        try {
            if (!ended.isDone() && !step.wantsMore()) {
                ended.complete(false);
            }
        } catch (IOException | RuntimeException e) {
            onError(e);
        }
    }

    @Override
    public void onSubscribe(Flow.Subscription given) {
        subscription = given;
        proceed();
    }

    @Override
    public void onNext(List<ByteBuffer> buffers) {
        buffers.forEach(bytes -> step(() -> receiver.take(bytes)));
        proceed();
    }

    private void proceed() {
        if (ended.isDone()) {
            requireNonNull(subscription).cancel();
        } else {
            requireNonNull(subscription).request(1);
        }
    }

    @Override
    public void onError(Throwable failure) {
        ended.completeExceptionally(failure);
    }

    @Override
    public void onComplete() {
        ended.complete(true);
    }

    @Override
    public CompletionStage<Boolean> getBody() {
        return ended;
    }
}
