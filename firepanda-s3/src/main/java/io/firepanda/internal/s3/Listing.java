package io.firepanda.internal.s3;

import io.firepanda.internal.io.http.NetworkScope;
import io.firepanda.internal.io.http.PermanentFailure;
import io.firepanda.internal.io.http.RemoteFile;
import io.firepanda.internal.io.http.Request;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Object;

/** Asks for what lies directly under a prefix, which is empty or ends with a slash. */
record Listing(Bucket bucket, String prefix) implements NetworkScope.Question<Listing.Entries> {
    /** Objects by their keys, and the longer prefixes with their last slash. */
    record Entries(Map<String, RemoteFile> files, Set<String> folders) {}

    @Override
    public Entries ask() throws IOException {
        Entries entries = new Entries(new HashMap<>(), new HashSet<>());
        String next = null;
        while (true) {
            String token = next;
            ListObjectsV2Response page = page(token);
            for (S3Object object : page.contents()) {
                // An object with the prefix for its key is how consoles mark a folder.
                if (!object.key().equals(prefix)) {
                    entries.files.put(
                            object.key(),
                            bucket.file(object.key(), object.size(), object.lastModified(), object.eTag()));
                }
            }
            page.commonPrefixes().forEach(folder -> entries.folders.add(folder.prefix()));
            next = page.nextContinuationToken();
            if (!page.isTruncated()) {
                return entries;
            } else if (next == null || next.equals(token)) {
                throw new PermanentFailure("the server's listing breaks off");
            }
        }
    }

    private ListObjectsV2Response page(@Nullable String token) throws IOException {
        return Request.call(bucket.attempt((client, signer) -> {
            ListObjectsV2Response page = client.listObjectsV2(list -> list.overrideConfiguration(signer)
                    .bucket(bucket.name())
                    .prefix(prefix)
                    .delimiter("/")
                    .encodingType(EncodingType.URL)
                    .continuationToken(token));
            // The SDK reads a missing body as an empty listing.
            if (page.isTruncated() == null) {
                throw Bucket.cutShort();
            }
            return page;
        }));
    }
}
