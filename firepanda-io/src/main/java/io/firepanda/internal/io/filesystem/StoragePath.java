package io.firepanda.internal.io.filesystem;

import io.firepanda.errors.FileAccessException;
import io.firepanda.internal.core.NetworkSettings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;

/**
 * A place in a file system or an object store, which need not exist. Every data file is found, read and written through
 * one. Two are equal when they are the same place, and {@code toString} gives the place as the user wrote it.
 */
public interface StoragePath {
    /** A path of a {@code java.nio} file system. */
    static StoragePath of(Path path) {
        return new NioPath(path);
    }

    /** The place that a name stands for: that of a URL, or else one in a file system. */
    static StoragePath parse(String name, FileSystem fileSystem, NetworkSettings network) {
        StoragePath remote = Urls.parse(name, network);
        try {
            return remote != null ? remote : of(fileSystem.getPath(name));
        } catch (InvalidPathException e) {
            throw new FileAccessException("The path " + name + " is not valid: " + e.getReason(), e);
        }
    }

    /** The last part of the path. */
    String fileName();

    StoragePath resolve(String child);

    /** False also if it cannot be told. */
    boolean isFile();

    /** False also if it cannot be told. */
    boolean isFolder(boolean followsLinks);

    /** The version of the regular file that is here. */
    FileVersion version() throws IOException;

    /** The entries of this folder whose names match a glob, in any order. */
    List<StoragePath> list(String glob) throws IOException;

    /** Opens the file for ranged reads. */
    FileInput open() throws IOException;

    /** Opens the file to be read from its start. */
    InputStream openStream() throws IOException;

    /** Starts a file that nobody sees until it is committed. */
    FileOutput create() throws IOException;

    /** The place that this one, which exists, leads to through any links. */
    default StoragePath withoutLinks() throws IOException {
        return this;
    }

    /** Makes this folder and those above it, unless they exist. A store without folders has nothing to do. */
    default void createFolders() throws IOException {
        throw new IOException("its storage cannot make folders");
    }

    /** This place as it is now. On a server, a statement otherwise goes on seeing what it first found there. */
    default StoragePath refreshed() {
        return this;
    }

    /** Makes the entries of this folder survive a loss of power. A committed file's content does already. */
    default void sync() throws IOException {}

    /** Removes the file, the link or the empty folder that is here, if there is one. */
    default void delete() throws IOException {
        throw new IOException("its storage cannot delete");
    }

    /**
     * Moves a file, a link or a whole folder to a free place in a folder that exists. Each file appears there whole or not
     * at all, and leaves here only then. A storage that cannot rename copies.
     */
    default void moveTo(StoragePath target) throws IOException {
        if (isFile()) {
            try (InputStream input = openStream();
                    FileOutput output = target.create()) {
                input.transferTo(output.stream());
                output.commit();
            }
        } else {
            target.createFolders();
            for (StoragePath entry : list("*")) {
                entry.moveTo(target.resolve(entry.fileName()));
            }
        }
        delete();
    }
}
