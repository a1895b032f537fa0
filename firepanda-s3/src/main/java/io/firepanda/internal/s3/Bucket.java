package io.firepanda.internal.s3;

import io.firepanda.internal.io.filesystem.FileVersion;
import io.firepanda.internal.io.http.NetworkScope;
import io.firepanda.internal.io.http.PermanentFailure;
import io.firepanda.internal.io.http.RemoteFile;
import io.firepanda.internal.io.http.Request;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** A bucket as it is reached with some credentials. What is cached for one is thus never served to other credentials. */
record Bucket(String name, Endpoint endpoint, Credentials credentials) {
    static final int NOT_FOUND = 404;

    private static final int FORBIDDEN = 403;
    static final int PRECONDITION_FAILED = 412;
    private static final int RANGE_NOT_SATISFIABLE = 416;

    /** What S3 may say with a status that does not show it to be passing, such as a 200 to a commit. */
    private static final Set<String> PASSING_CODES =
            Set.of("ConditionalRequestConflict", "InternalError", "RequestTimeout", "SlowDown");

    /** A use of the SDK, whose request must carry {@code signer}. */
    interface Call<T> {
        T run(S3Client client, AwsRequestOverrideConfiguration signer) throws IOException;
    }

    private AwsCredentialsProvider provider() throws IOException {
        return NetworkScope.current().answer(credentials);
    }

    /** A call as something to retry, signed as the running statement signs. */
    <T> Request.Attempt<T> attempt(Call<T> call) throws IOException {
        AwsCredentialsProvider provider = provider();
        return () -> run(provider, call);
    }

    private <T> T run(AwsCredentialsProvider provider, Call<T> call) throws IOException {
        try {
            return call.run(
                    endpoint.client(),
                    AwsRequestOverrideConfiguration.builder()
                            .credentialsProvider(provider)
                            .build());
        } catch (AwsServiceException e) {
            throw refusal(e, provider instanceof AnonymousCredentialsProvider);
        } catch (SdkException | UncheckedIOException | IllegalArgumentException e) {
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof IOException broken) {
                    throw broken;
                }
            }
            // An answer that was cut short may also fail in the SDK's XML parser.
            throw new IOException(e.getMessage(), e);
        }
    }

    /** Only the status and the code are passed on. The rest of an error's body may repeat the credentials. */
    private IOException refusal(AwsServiceException refused, boolean isUnsigned) {
        String code = Objects.requireNonNullElse(refused.awsErrorDetails().errorCode(), "");
        String detail = code.matches("[A-Za-z]{1,64}") ? " (" + code + ")" : "";
        if (PASSING_CODES.contains(code)) {
            return new IOException("the server answered " + refused.statusCode() + detail);
        } else if (refused.statusCode() == FORBIDDEN && isUnsigned) {
            detail += credentials.isRedirected()
                    ? ". The request was not signed: an endpoint that SQL sets needs keys that SQL sets"
                    : ". The request was not signed, since no credentials were found";
        } else if (refused.statusCode() != FORBIDDEN) {
            detail += refused.awsErrorDetails()
                    .sdkHttpResponse()
                    .firstMatchingHeader("x-amz-bucket-region")
                    .filter(region -> !region.equals(endpoint.region()))
                    .map(region -> ". The bucket's s3_region is " + region)
                    .orElse("");
        }
        return Request.failure(refused.statusCode(), detail);
    }

    /** Drops what the running statement has learned of a key, and of the folders above it. */
    void forget(String key) {
        NetworkScope scope = NetworkScope.current();
        scope.forget(new Head(this, key));
        scope.forget(new Listing(this, ""));
        for (int slash = key.indexOf('/'); slash >= 0; slash = key.indexOf('/', slash + 1)) {
            scope.forget(new Listing(this, key.substring(0, slash + 1)));
        }
    }

    /** One version of an object. Its time is cut to seconds, since a listing gives a finer one than a HEAD. */
    RemoteFile file(String key, @Nullable Long size, @Nullable Instant modified, @Nullable String etag)
            throws IOException {
        if (size == null || modified == null || etag == null) {
            throw new PermanentFailure("the server does not give an object's size, time and ETag");
        }
        AwsCredentialsProvider provider = provider();
        return new RemoteFile(
                new FileVersion(size, modified.truncatedTo(ChronoUnit.SECONDS), unquoted(etag)),
                (position, length) -> run(
                                provider,
                                (client, signer) ->
                                        Optional.ofNullable(range(client, signer, key, etag, size, position, length)))
                        .orElse(null));
    }

    /** The JDK takes headers that a broken connection has cut short for whole ones, so what is needed of them is checked. */
    static IOException cutShort() {
        return new IOException("the server's answer is not complete");
    }

    static String requireWhole(@Nullable String etag) throws IOException {
        if (etag == null || !etag.matches("(W/)?\".+\"|[^\"]+")) {
            throw cutShort();
        }
        return etag;
    }

    private static String unquoted(String etag) {
        return etag.replace("\"", "");
    }

    private byte @Nullable [] range(
            S3Client client,
            AwsRequestOverrideConfiguration signer,
            String key,
            String etag,
            long size,
            long position,
            int length)
            throws IOException {
        String range = position + "-" + (position + length - 1);
        try (ResponseInputStream<GetObjectResponse> body = client.getObject(get -> get.overrideConfiguration(signer)
                .bucket(name)
                .key(key)
                .range("bytes=" + range)
                .ifMatch(etag))) {
            // Not every store heeds If-Match.
            if (!unquoted(etag).equals(unquoted(requireWhole(body.response().eTag())))) {
                return null;
            }
            String sent = body.response().contentRange();
            if (sent == null
                    ? !Objects.equals(body.response().contentLength(), size) || position > 0
                    : !sent.equals("bytes " + range + "/" + size)) {
                throw new IOException("the server sent another range than it was asked for");
            }
            byte[] bytes = new byte[length];
            if (body.readNBytes(bytes, 0, length) < length) {
                throw cutShort();
            }
            return bytes;
        } catch (S3Exception e) {
            if (List.of(NOT_FOUND, PRECONDITION_FAILED, RANGE_NOT_SATISFIABLE).contains(e.statusCode())) {
                return null;
            }
            throw e;
        }
    }
}
