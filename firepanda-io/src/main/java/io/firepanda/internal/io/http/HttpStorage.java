package io.firepanda.internal.io.http;

import io.firepanda.errors.FileAccessException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.NetworkSettings;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.io.filesystem.RemoteStorage;
import io.firepanda.internal.io.filesystem.StoragePath;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Set;

/** The storage of {@code http} and {@code https} URLs. */
public final class HttpStorage implements RemoteStorage {
    private static final int MAX_PORT = 0xFFFF;

    @Override
    public Set<String> schemes() {
        return Set.of("http", "https");
    }

    @Override
    public StoragePath parse(String url, NetworkSettings settings) {
        try {
            URI uri = new URI(url.replace(" ", "%20")).parseServerAuthority();
            if (uri.getHost() == null || uri.getPort() > MAX_PORT) {
                throw new URISyntaxException(url, "Expected a host and a valid port");
            } else if (uri.getRawUserInfo() != null) {
                // An UnsupportedFeatureException would be shown with its line of SQL.
                throw new FileAccessException("A user name or password in a URL is not supported");
            } else if (uri.getRawPath().contains("*")) {
                throw new UnsupportedFeatureException(
                        "Listing over HTTP is not supported, so a URL can have no wildcard. Write %2A for a star in a name");
            }
            return new HttpPath(uri);
        } catch (URISyntaxException e) {
            // The exception is not given as the cause, since its message has the whole URL.
            throw new FileAccessException(
                    "The URL " + FileReference.withoutSecrets(url) + " is not valid: " + e.getReason());
        }
    }
}
