package io.firepanda.internal.s3;

import io.firepanda.internal.io.http.NetworkScope;
import io.firepanda.internal.io.http.RemoteFile;
import io.firepanda.internal.io.http.Request;
import java.io.IOException;
import java.util.Optional;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Asks for the object that has a key. */
record Head(Bucket bucket, String key) implements NetworkScope.Question<Optional<RemoteFile>> {
    @Override
    public Optional<RemoteFile> ask() throws IOException {
        HeadObjectResponse found = Request.call(bucket.attempt(this::send)).orElse(null);
        return found == null
                ? Optional.empty()
                : Optional.of(bucket.file(key, found.contentLength(), found.lastModified(), found.eTag()));
    }

    private Optional<HeadObjectResponse> send(S3Client client, AwsRequestOverrideConfiguration signer)
            throws IOException {
        try {
            HeadObjectResponse found = client.headObject(head ->
                    head.overrideConfiguration(signer).bucket(bucket.name()).key(key));
            if (found.contentLength() == null || found.lastModified() == null) {
                throw Bucket.cutShort();
            }
            Bucket.requireWhole(found.eTag());
            return Optional.of(found);
        } catch (S3Exception e) {
            if (e.statusCode() == Bucket.NOT_FOUND) {
                return Optional.empty();
            }
            throw e;
        }
    }
}
