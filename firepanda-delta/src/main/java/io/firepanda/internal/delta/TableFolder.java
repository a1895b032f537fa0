package io.firepanda.internal.delta;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.internal.core.NetworkSettings;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.delta.log.AddFile;
import io.firepanda.internal.delta.log.DeltaLog;
import io.firepanda.internal.io.FileFormats;
import io.firepanda.internal.io.filesystem.StoragePath;
import io.firepanda.internal.io.format.DataFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.regex.Pattern;

/**
 * Where a table is, and how its failures are reported.
 *
 * @param reference has its one path, as the user wrote it
 */
record TableFolder(FileReference reference, StoragePath root, NetworkSettings network) {
    private static final Pattern ABSOLUTE = Pattern.compile("/|[a-zA-Z][a-zA-Z0-9+.-]*:/");

    /** Work on a table. Unless a {@link DataException} of it names a file already, its message is only a cause. */
    interface Work<T> {
        T run() throws IOException;
    }

    static TableFolder of(FileReference reference, QueryContext context) {
        FileFormats.requireAccess(context);
        if (reference.paths().size() != 1 || reference.paths().get(0).isEmpty()) {
            throw new BindingException("A Delta table is read from one folder, whose path is not empty");
        }
        NetworkSettings network = context.settings().network();
        return new TableFolder(
                reference,
                StoragePath.parse(
                        reference.paths().get(0).replaceFirst("^file:(//)?(?=/)", ""), reference.fileSystem(), network),
                network);
    }

    String name() {
        return FileReference.withoutSecrets(reference.paths().get(0));
    }

    DeltaLog log() {
        return DeltaLog.of(root);
    }

    /** The file of a URI in the log. A clone's lie outside its folder. */
    StoragePath file(String uri) {
        String path = AddFile.decode(uri);
        try {
            return ABSOLUTE.matcher(uri).lookingAt()
                    ? StoragePath.parse(
                            path.replaceFirst("^file:(//)?", "").replaceFirst("^s3[an]:", "s3:"),
                            reference.fileSystem(),
                            network)
                    : root.resolve(path);
        } catch (InvalidPathException e) {
            throw new DataException("the path " + uri + " in its log is not valid here", e);
        }
    }

    /** The verb is {@code read} or {@code write}. */
    <T> T attempt(String verb, Work<T> work) {
        try {
            return work.run();
        } catch (IOException e) {
            throw DataFile.failure(verb, name(), e);
        } catch (UncheckedIOException e) {
            throw DataFile.failure(verb, name(), requireNonNull(e.getCause()));
        } catch (DataException e) {
            String cause = String.valueOf(e.getMessage());
            throw cause.startsWith("Cannot ")
                    ? e
                    : new DataException("Cannot " + verb + " the Delta table " + name() + ": " + cause, e);
        }
    }
}
