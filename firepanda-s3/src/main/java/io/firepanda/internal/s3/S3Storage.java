package io.firepanda.internal.s3;

import io.firepanda.errors.FileAccessException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.NetworkSettings;
import io.firepanda.internal.io.filesystem.RemoteStorage;
import io.firepanda.internal.io.filesystem.StoragePath;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The storage of {@code s3://bucket/key} URLs. A key is taken as it is written, with no percent escapes. */
public final class S3Storage implements RemoteStorage {
    private static final Pattern URL = Pattern.compile("(?is)s3://(\\w[\\w.-]*)(?:/(.*))?");

    @Override
    public Set<String> schemes() {
        return Set.of("s3");
    }

    @Override
    public StoragePath parse(String url, NetworkSettings settings) {
        if (url.matches("(?is)s3://[^/]*[:@].*")) {
            // An UnsupportedFeatureException would be shown with its line of SQL.
            throw new FileAccessException("Credentials or a port in an S3 URL are not supported. Use SET");
        } else if (url.matches("(?is).*[?&]s3_\\w+=.*")) {
            throw new UnsupportedFeatureException("Settings in an S3 URL are not supported. Use SET");
        }
        Matcher parts = URL.matcher(url);
        if (!parts.matches()) {
            throw new FileAccessException("An S3 URL begins with the name of a bucket, which has no wildcard");
        }
        Bucket bucket = new Bucket(parts.group(1), Endpoint.of(settings), Credentials.of(settings));
        return new S3Path(bucket, Objects.requireNonNullElse(parts.group(2), ""), S3Path.Origin.WRITTEN);
    }
}
