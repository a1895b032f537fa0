package io.firepanda.internal.s3;

import io.firepanda.internal.io.filesystem.FileOutput;
import io.firepanda.internal.io.filesystem.StoragePath;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.http.NetworkScope;
import io.firepanda.internal.io.http.RemoteFile;
import io.firepanda.internal.io.http.RemotePath;
import io.firepanda.internal.io.http.Request;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.CopyObjectResult;

/** A key of a bucket. It is a folder if other keys begin with it and a slash, and may be a file at the same time. */
final class S3Path implements RemotePath {
    /** In a glob: an escaped character, a class, or any other character. */
    private static final Pattern GLOB_TOKEN = Pattern.compile("(?s)\\\\(.)|\\[(!?)([^\\]]+)]|.");

    /** The most that S3 copies in one request. */
    private static final long MAX_COPY_BYTES = 5_000_000_000L;

    private final Bucket bucket;
    private final String key;

    private final Origin origin;

    /** How a path came about. That decides how it is looked up, and is no part of its equality. */
    enum Origin {
        /** The user wrote it. An object of that name comes before a folder. */
        WRITTEN,
        /** It is a part of a glob that has no wildcard. */
        RESOLVED,
        /** It was in a listing. A later statement lists again, which is far fewer requests than a HEAD for each file. */
        LISTED
    }

    S3Path(Bucket bucket, String key, Origin origin) {
        this.bucket = bucket;
        this.key = key;
        this.origin = origin;
    }

    private boolean isPrefix() {
        return key.isEmpty() || key.endsWith("/");
    }

    private String prefix() {
        return isPrefix() ? key : key + "/";
    }

    private Listing parent() {
        return new Listing(bucket, key.substring(0, key.lastIndexOf('/') + 1));
    }

    @Override
    public Optional<RemoteFile> find() throws IOException {
        if (isPrefix()) {
            return Optional.empty();
        }
        NetworkScope scope = NetworkScope.current();
        Head head = new Head(bucket, key);
        boolean usesListing = !scope.hasAnswered(head) && (origin == Origin.LISTED || scope.hasAnswered(parent()));
        return usesListing ? Optional.ofNullable(scope.answer(parent()).files().get(key)) : scope.answer(head);
    }

    @Override
    public boolean isFolder(boolean followsLinks) {
        try {
            // An empty object may only mark a folder.
            if (origin == Origin.WRITTEN
                    && find().filter(file -> file.size() > 0).isPresent()) {
                return false;
            }
            NetworkScope scope = NetworkScope.current();
            if (!isPrefix() && scope.hasAnswered(parent())) {
                return scope.answer(parent()).folders().contains(prefix());
            }
            Listing.Entries own = entries();
            return !own.files().isEmpty() || !own.folders().isEmpty();
        } catch (IOException e) {
            throw DataFile.failure("read", toString(), e);
        }
    }

    private Listing.Entries entries() throws IOException {
        return NetworkScope.current().answer(new Listing(bucket, prefix()));
    }

    @Override
    public List<StoragePath> list(String glob) throws IOException {
        Pattern names = regex(glob);
        Listing.Entries own = entries();
        // A folder with an empty name keeps its slash, or it would be its own parent.
        Stream<String> folders = own.folders().stream()
                .map(folder -> folder.equals(prefix() + "/") ? folder : folder.substring(0, folder.length() - 1));
        return Stream.concat(own.files().keySet().stream(), folders)
                .distinct()
                .<StoragePath>map(child -> new S3Path(bucket, child, Origin.LISTED))
                .filter(child -> names.matcher(child.fileName()).matches())
                .toList();
    }

    /** The JDK's globs match only paths, and a key need not be a valid one. */
    private static Pattern regex(String glob) {
        return Pattern.compile(
                GLOB_TOKEN
                        .matcher(glob)
                        .replaceAll(token -> Matcher.quoteReplacement(
                                token.group(3) != null
                                        ? "[" + token.group(2).replace('!', '^')
                                                + token.group(3).replaceAll("[\\\\\\[^&]", "\\\\$0") + "]"
                                        : switch (token.group()) {
                                            case "*" -> ".*";
                                            case "?" -> ".";
                                            case "[" ->
                                                throw new PatternSyntaxException("Missing ']'", glob, token.start());
                                            default -> Pattern.quote(token.group(token.group(1) != null ? 1 : 0));
                                        })),
                Pattern.DOTALL);
    }

    @Override
    public String fileName() {
        return key.substring(key.lastIndexOf('/') + 1);
    }

    @Override
    public StoragePath resolve(String child) {
        return new S3Path(bucket, prefix() + child, Origin.RESOLVED);
    }

    @Override
    public FileOutput create() throws IOException {
        if (isPrefix()) {
            throw new IOException("it is a folder, and names no object");
        }
        return new Upload(bucket, key);
    }

    @Override
    public StoragePath refreshed() {
        bucket.forget(key);
        return this;
    }

    @Override
    public void createFolders() {}

    @Override
    public void delete() throws IOException {
        if (!isPrefix()) {
            Request.call(bucket.attempt((client, signer) -> client.deleteObject(delete ->
                    delete.overrideConfiguration(signer).bucket(bucket.name()).key(key))));
            bucket.forget(key);
        }
    }

    /** Within a bucket, the server copies what it can. */
    @Override
    public void moveTo(StoragePath target) throws IOException {
        if (!(target instanceof S3Path other
                && other.bucket.equals(bucket)
                && find().filter(file -> file.size() <= MAX_COPY_BYTES).isPresent())) {
            RemotePath.super.moveTo(target);
            return;
        }
        Request.call(bucket.attempt((client, signer) -> {
            CopyObjectResult result = client.copyObject(copy -> copy.overrideConfiguration(signer)
                            .sourceBucket(bucket.name())
                            .sourceKey(key)
                            .destinationBucket(bucket.name())
                            .destinationKey(other.key))
                    .copyObjectResult();
            return Bucket.requireWhole(result == null ? null : result.eTag());
        }));
        bucket.forget(other.key);
        delete();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof S3Path path && bucket.equals(path.bucket) && key.equals(path.key);
    }

    @Override
    public int hashCode() {
        return Objects.hash(bucket, key);
    }

    @Override
    public String toString() {
        return "s3://" + bucket.name() + "/" + key;
    }
}
