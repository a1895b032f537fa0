package io.firepanda.internal.delta;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.ConflictException;
import io.firepanda.errors.FileAccessException;
import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.io.filesystem.StoragePath;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** The data files that one transaction has written for a table. Those that no commit comes to name are deleted again. */
final class NewFiles implements AutoCloseable {
    private final TableFolder table;

    /** By their URIs in the log. */
    private final Map<String, StoragePath> files = new HashMap<>();

    /** Those in which a file or a folder was made. */
    private final Set<StoragePath> folders = new LinkedHashSet<>();

    NewFiles(TableFolder table) {
        this.table = table;
    }

    /** The URI of a file to write in some nested folders, which now exist. */
    synchronized String add(List<String> path) throws IOException {
        StoragePath folder = table.root();
        for (String name : path) {
            folder = folder.resolve(name);
            folders.add(folder);
        }
        folder.createFolders();
        String name = "part-" + UUID.randomUUID() + ".snappy.parquet";
        // The names of partitions have no character but the percent sign that a URI would escape.
        String uri = String.join("/", Lists.concat(path, List.of(name))).replace("%", "%25");
        files.put(uri, folder.resolve(name));
        return uri;
    }

    /** Makes sure that the files of a commit are there, and will be after a loss of power. */
    synchronized void sync(Collection<String> uris) throws IOException {
        for (String uri : uris) {
            if (!requireNonNull(files.get(uri)).isFile()) {
                throw new ConflictException("The transaction was rolled back, because a VACUUM of " + table.name()
                        + " has deleted its files meanwhile");
            }
        }
        for (StoragePath folder : folders) {
            if (folder.isFolder(false)) {
                folder.sync();
            }
        }
        table.root().sync();
    }

    /** Leaves files alone from now on, since the log may name them. */
    synchronized void keep(Collection<String> uris) {
        uris.forEach(files::remove);
    }

    /** It runs outside the statement, which may have been cancelled. */
    @Override
    public synchronized void close() {
        Checkpoint.during(null, () -> {
            try {
                for (StoragePath file : files.values()) {
                    file.delete();
                }
            } catch (IOException | FileAccessException ignored) {
                // No version has these files, and VACUUM will find them.
            }
            return files;
        });
        files.clear();
    }
}
