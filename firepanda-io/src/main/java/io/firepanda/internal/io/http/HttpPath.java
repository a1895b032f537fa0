package io.firepanda.internal.io.http;

import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.io.filesystem.FileOutput;
import io.firepanda.internal.io.filesystem.StoragePath;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;

/** A URL that can be read. HTTP has no folders. */
record HttpPath(URI uri) implements RemotePath {
    @Override
    public Optional<RemoteFile> find() throws IOException {
        return NetworkScope.current().answer(new HttpLookup(uri));
    }

    @Override
    public String fileName() {
        return uri.getPath().substring(uri.getPath().lastIndexOf('/') + 1);
    }

    @Override
    public boolean isFolder(boolean followsLinks) {
        return false;
    }

    @Override
    public StoragePath resolve(String child) {
        throw unsupported("Listing");
    }

    @Override
    public List<StoragePath> list(String glob) {
        throw unsupported("Listing");
    }

    @Override
    public FileOutput create() {
        throw unsupported("Writing");
    }

    private UnsupportedFeatureException unsupported(String action) {
        return new UnsupportedFeatureException(action + " over HTTP is not supported: " + this);
    }

    @Override
    public String toString() {
        return FileReference.withoutSecrets(uri.toString());
    }
}
