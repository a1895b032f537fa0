package io.firepanda.internal.s3;

import io.firepanda.errors.LimitExceededException;
import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.io.filesystem.FileOutput;
import io.firepanda.internal.io.http.Request;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;

/**
 * An object that is being written. A small one is put in one request at the commit. A larger one goes up in parts while
 * it is written, and is aborted unless it is committed.
 */
final class Upload extends OutputStream implements FileOutput {
    private static final int FIRST_BUFFER_BYTES = 1 << 16;

    /** The first thousand parts have this size, the next twice that, and so on. S3's 10,000 parts then hold 429 GiB. */
    private static final int PART_BYTES = 8 << 20;

    private static final int PARTS_PER_SIZE = 1000;
    private static final int MAX_PARTS = 10_000;
    private static final int MAX_PARTS_IN_FLIGHT = 4;

    /** How long a failed statement waits for its abort, which then goes on in the background. */
    private static final long ABORT_WAIT_MILLIS = 2000;

    /** The metadata by which a writer knows its own object, if the answer to its commit was lost. */
    private static final String MARK = "firepanda-write";

    private final Bucket bucket;
    private final String key;
    private final String mark = UUID.randomUUID().toString();
    private final @Nullable Reservation memory;
    private final Deque<Request<CompletedPart>> inFlight = new ArrayDeque<>();
    private final List<CompletedPart> parts = new ArrayList<>();
    private byte[] buffer = new byte[0];
    private int length;
    private @Nullable String uploadId;
    private Request.@Nullable Attempt<?> abort;

    Upload(Bucket bucket, String key) {
        this.bucket = bucket;
        this.key = key;
        QueryContext statement = Checkpoint.statement();
        memory = statement == null ? null : statement.memory().reserve("an upload to S3");
    }

    @Override
    public OutputStream stream() {
        return this;
    }

    @Override
    public void write(int value) throws IOException {
        makeRoom();
        buffer[length++] = (byte) value;
    }

    @Override
    public void write(byte[] bytes, int start, int count) throws IOException {
        for (int done = 0; done < count; ) {
            makeRoom();
            int step = Math.min(count - done, buffer.length - length);
            System.arraycopy(bytes, start + done, buffer, length, step);
            length += step;
            done += step;
        }
    }

    private int partCount() {
        return parts.size() + inFlight.size();
    }

    private int partBytes() {
        return PART_BYTES * (1 + partCount() / PARTS_PER_SIZE);
    }

    private void makeRoom() throws IOException {
        if (length < buffer.length) {
            return;
        } else if (length == partBytes()) {
            sendPart();
        }
        int capacity = uploadId != null ? partBytes() : Math.max(FIRST_BUFFER_BYTES, 2 * length);
        awaitParts(
                memory == null
                        ? MAX_PARTS_IN_FLIGHT
                        : Math.min(MAX_PARTS_IN_FLIGHT, memory.budget() / 2 / partBytes()));
        if (memory != null) {
            memory.resize((long) inFlight.size() * partBytes() + capacity);
        }
        buffer = Arrays.copyOf(buffer, capacity);
    }

    private void awaitParts(long mostLeft) throws IOException {
        while (inFlight.size() > mostLeft) {
            parts.add(inFlight.element().await());
            inFlight.remove();
        }
    }

    private void sendPart() throws IOException {
        int number = partCount() + 1;
        if (number > MAX_PARTS) {
            throw new LimitExceededException("An object that is written to S3 can have at most 429 GiB");
        }
        String id = uploadId != null ? uploadId : begin();
        RequestBody body = takeBuffer();
        inFlight.add(Request.start(bucket.attempt((client, signer) -> CompletedPart.builder()
                .partNumber(number)
                .eTag(Bucket.requireWhole(client.uploadPart(
                                part -> part.overrideConfiguration(signer)
                                        .bucket(bucket.name())
                                        .key(key)
                                        .uploadId(id)
                                        .partNumber(number),
                                body)
                        .eTag()))
                .build())));
    }

    private RequestBody takeBuffer() {
        byte[] bytes = buffer;
        int count = length;
        buffer = new byte[0];
        length = 0;
        return RequestBody.fromContentProvider(
                () -> new ByteArrayInputStream(bytes, 0, count), count, "application/octet-stream");
    }

    private String begin() throws IOException {
        String id = Request.call(bucket.attempt((client, signer) -> {
            String given = client.createMultipartUpload(create -> create.overrideConfiguration(signer)
                            .bucket(bucket.name())
                            .key(key)
                            .metadata(Map.of(MARK, mark)))
                    .uploadId();
            if (given == null) {
                throw new IOException("the server gave the upload no id");
            }
            return given;
        }));
        uploadId = id;
        abort = bucket.attempt(
                (client, signer) -> client.abortMultipartUpload(request -> request.overrideConfiguration(signer)
                        .bucket(bucket.name())
                        .key(key)
                        .uploadId(id)));
        return id;
    }

    @Override
    public void commit() throws IOException {
        finish(null);
    }

    @Override
    public boolean commitIfAbsent() throws IOException {
        return finish("*");
    }

    /** False if the condition, which is an {@code If-None-Match} or null, did not hold. */
    private boolean finish(@Nullable String condition) throws IOException {
        Bucket.Call<String> last = uploadId == null ? putWhole(condition) : complete(uploadId, condition);
        try {
            boolean isAccepted = Request.call(bucket.attempt((client, signer) -> {
                try {
                    Bucket.requireWhole(last.run(client, signer));
                    return true;
                } catch (S3Exception e) {
                    if (e.statusCode() != Bucket.PRECONDITION_FAILED) {
                        throw e;
                    }
                    // What is there may be from an earlier attempt, whose answer was lost.
                    return hasMark(client, signer);
                }
            }));
            abort = isAccepted ? null : abort;
            return isAccepted;
        } catch (IOException e) {
            if (uploadId == null || !isInPlace(e)) {
                throw e;
            }
            abort = null;
            return true;
        } finally {
            bucket.forget(key);
        }
    }

    private Bucket.Call<String> putWhole(@Nullable String condition) {
        RequestBody body = takeBuffer();
        return (client, signer) -> client.putObject(
                        put -> put.overrideConfiguration(signer)
                                .bucket(bucket.name())
                                .key(key)
                                .metadata(Map.of(MARK, mark))
                                .ifNoneMatch(condition),
                        body)
                .eTag();
    }

    /** The status comes before the work is done, so only the ETag in the body tells of success. */
    private Bucket.Call<String> complete(String id, @Nullable String condition) throws IOException {
        sendPart();
        awaitParts(0);
        return (client, signer) -> client.completeMultipartUpload(complete -> complete.overrideConfiguration(signer)
                        .bucket(bucket.name())
                        .key(key)
                        .uploadId(id)
                        .ifNoneMatch(condition)
                        .multipartUpload(upload -> upload.parts(parts)))
                .eTag();
    }

    /** Headers that a broken connection cut short would hide the mark. A body comes only after all of them. */
    private boolean hasMark(S3Client client, AwsRequestOverrideConfiguration signer) throws IOException {
        try (ResponseInputStream<GetObjectResponse> object = client.getObject(get ->
                get.overrideConfiguration(signer).bucket(bucket.name()).key(key).range("bytes=0-0"))) {
            if (object.read() < 0) {
                throw Bucket.cutShort();
            }
            return mark.equals(object.response().metadata().get(MARK));
        }
    }

    /** It looks several times, since the server may still be joining the parts. */
    private boolean isInPlace(IOException failure) {
        try {
            return Request.call(bucket.attempt((client, signer) -> {
                if (!hasMark(client, signer)) {
                    throw new IOException("another object has the key");
                }
                return true;
            }));
        } catch (IOException e) {
            failure.addSuppressed(e);
            return false;
        }
    }

    /** A failure to abort is not reported, since it would hide the error that led here. */
    @Override
    public void close() {
        inFlight.forEach(Request::cancel);
        if (memory != null) {
            memory.close();
        }
        Request.Attempt<?> pending = abort;
        abort = null;
        if (pending != null) {
            // It runs outside the statement, whose end would stop it.
            Checkpoint.during(null, () -> Request.start(pending).hasEndedWithin(ABORT_WAIT_MILLIS));
        }
    }
}
