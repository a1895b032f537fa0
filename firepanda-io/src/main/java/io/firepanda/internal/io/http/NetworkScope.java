package io.firepanda.internal.io.http;

import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.io.filesystem.Urls;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** One statement's threads for requests, and the answers that it has had. Both end with the statement. */
public final class NetworkScope implements QueryContext.Attachment {
    private static final int MAX_PARALLEL_REQUESTS = 64;
    private static final int IDLE_SECONDS = 2;

    private final ThreadPoolExecutor threads = new ThreadPoolExecutor(
            MAX_PARALLEL_REQUESTS,
            MAX_PARALLEL_REQUESTS,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            NetworkScope::newThread);
    private final Map<Question<?>, Object> answers = new ConcurrentHashMap<>();
    private final List<Closeable> resources = new ArrayList<>();
    private boolean isClosed;

    /** Something to ask a server. Equal questions have one answer throughout a statement. */
    public interface Question<T> {
        T ask() throws IOException;
    }

    private NetworkScope() {
        threads.allowCoreThreadTimeOut(true);
    }

    /** That of the running statement. Outside any, it is a new one, whose threads end when they are idle. */
    public static NetworkScope current() {
        QueryContext statement = Checkpoint.statement();
        if (statement == null) {
            return new NetworkScope();
        }
        // A frame may have been made before the setting was turned off.
        Urls.requireAccess(statement.settings().network());
        return statement.attachment(NetworkScope.class, NetworkScope::new);
    }

    private static Thread newThread(Runnable work) {
        Thread thread = new Thread(work, "firepanda-network");
        thread.setDaemon(true);
        return thread;
    }

    /** No lock is held while the server is asked. If two threads ask at once, both get the first answer. */
    @SuppressWarnings("unchecked") // Each answer came from the question that is its key.
    public <T> T answer(Question<T> question) throws IOException {
        Object known = answers.get(question);
        if (known != null) {
            return (T) known;
        }
        T given = question.ask();
        return (T) Objects.requireNonNullElse(answers.putIfAbsent(question, given), given);
    }

    /** Has a question asked again, since the statement itself has changed the answer. */
    public void forget(Question<?> question) {
        answers.remove(question);
    }

    public boolean hasAnswered(Question<?> question) {
        return answers.containsKey(question);
    }

    <T> Future<T> submit(Callable<T> work) {
        return threads.submit(work);
    }

    /** Takes over something to close when the statement ends. */
    synchronized void own(Closeable resource) throws IOException {
        if (isClosed) {
            resource.close();
            throw new PermanentFailure("the statement has ended");
        }
        resources.add(resource);
    }

    @Override
    public synchronized void close() {
        isClosed = true;
        threads.shutdownNow().forEach(queued -> ((Future<?>) queued).cancel(false));
        answers.clear();
        for (Closeable resource : resources) {
            try {
                resource.close();
            } catch (IOException ignored) {
                // A temporary file that cannot be deleted does not make the statement's answer wrong.
            }
        }
        resources.clear();
    }
}
