package io.firepanda.internal.io.http;

import io.firepanda.internal.io.filesystem.FileInput;
import io.firepanda.internal.io.filesystem.FileVersion;
import io.firepanda.internal.io.filesystem.StoragePath;
import io.firepanda.internal.io.format.DataFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.Optional;

/**
 * A place on a server. A statement looks it up once, and from then on sees that version or an error.
 *
 * <p>Unlike a local path, it throws when it cannot tell what is there. A false would make a glob pass over files because
 * a server was busy.
 */
public interface RemotePath extends StoragePath {
    /** The file that the running statement finds here. */
    Optional<RemoteFile> find() throws IOException;

    private RemoteFile require() throws IOException {
        return find().orElseThrow(() -> new NoSuchFileException(toString()));
    }

    @Override
    default boolean isFile() {
        try {
            return find().isPresent();
        } catch (IOException e) {
            throw DataFile.failure("read", toString(), e);
        }
    }

    @Override
    default FileVersion version() throws IOException {
        return require().version();
    }

    @Override
    default FileInput open() throws IOException {
        return require();
    }

    @Override
    default InputStream openStream() throws IOException {
        return require().stream(toString());
    }
}
