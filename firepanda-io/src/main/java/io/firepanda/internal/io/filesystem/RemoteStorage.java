package io.firepanda.internal.io.filesystem;

import io.firepanda.internal.core.NetworkSettings;
import java.util.Set;

/** The places that URLs of some schemes stand for. A {@link ServiceLoader} finds the implementations. */
public interface RemoteStorage {
    /** In lower case, such as {@code "s3"}. */
    Set<String> schemes();

    /**
     * The place of a URL, with no request made yet. It may outlive the statement, in a frame or a cache, so it finds the running one
     * through {@link io.firepanda.internal.core.Checkpoint#statement}.
     */
    StoragePath parse(String url, NetworkSettings settings);
}
