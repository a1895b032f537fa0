package io.firepanda.internal.io;

import io.firepanda.internal.io.filesystem.StoragePath;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.UUID;

/**
 * New files for a folder. They are written in a hidden folder inside it, and moved to their places only when all are whole.
 * What they replace is moved there in turn, so that nothing is deleted until every move has worked.
 */
public final class FolderUpdate implements HiveFolder.Staging {
    /** What to do about the files that the folder has. */
    enum Mode {
        REQUIRE_EMPTY,
        APPEND,
        OVERWRITE,
        OVERWRITE_OR_IGNORE
    }

    private final StoragePath root;
    private final Mode mode;
    private final String id = UUID.randomUUID().toString();
    private final String extension;
    private final StoragePath staging;

    private final List<NewFile> files = new ArrayList<>();

    /** How to take back each change outside the hidden folder, the last first. */
    private final Deque<Step> undo = new ArrayDeque<>();

    private boolean isCommitted;

    /** @param folders from the root down to its place */
    private record NewFile(StoragePath staged, List<String> folders, String name) {}

    private interface Step {
        void run() throws IOException;
    }

    /** The extension has its dot. */
    FolderUpdate(StoragePath root, Mode mode, String extension) throws IOException {
        this.root = root;
        this.mode = mode;
        this.extension = extension;
        staging = root.resolve(".firepanda-" + id + ".tmp");
        if (root.isFile()) {
            throw new IOException("it is a file, and partitions need a folder");
        }
        requireEmptyIfNeeded();
    }

    void createStaging() throws IOException {
        createFolder(root);
        staging.createFolders();
    }

    String stagingName() {
        return staging.fileName();
    }

    @Override
    public StoragePath add(List<String> folders) throws IOException {
        if (files.isEmpty()) {
            createStaging();
        }
        StoragePath staged = staging.resolve("new-" + files.size());
        files.add(new NewFile(staged, folders, (mode == Mode.APPEND ? id : "data_0") + extension));
        return staged;
    }

    /** Takes on a file that one of several writers has put in the hidden folder. */
    void adopt(List<String> folders, String staged, String writer) {
        files.add(new NewFile(
                staging.resolve(staged), folders, (mode == Mode.APPEND ? id : "data") + "_" + writer + extension));
    }

    @Override
    public void commit() throws IOException {
        requireEmptyIfNeeded();
        createFolder(root);
        if (mode == Mode.OVERWRITE) {
            for (StoragePath entry : visibleEntries()) {
                setAside(List.of(), entry.fileName());
            }
        } else if (mode == Mode.OVERWRITE_OR_IGNORE) {
            for (NewFile file : files) {
                if (beneath(root, file.folders).resolve(file.name).isFile()) {
                    setAside(file.folders, file.name);
                }
            }
        }
        for (NewFile file : files) {
            publish(file);
        }
        undo.clear();
        isCommitted = true;
    }

    /** Without a commit, puts the folder back as it was. If that fails, the hidden folder stays, with the old files in it. */
    @Override
    public void close() throws IOException {
        try {
            while (!undo.isEmpty()) {
                undo.pop().run();
            }
        } catch (IOException e) {
            throw new IOException(
                    "the folder could not be put back as it was. Old files that it lacks are in " + staging, e);
        }
        try {
            deleteTree(staging);
        } catch (IOException e) {
            throw isCommitted
                    ? new IOException("the new files are in place, but " + staging + " could not be deleted", e)
                    : e;
        }
    }

    private void publish(NewFile file) throws IOException {
        StoragePath folder = root;
        for (String name : file.folders) {
            folder = folder.resolve(name);
            createFolder(folder);
        }
        StoragePath target = folder.resolve(file.name);
        if (target.isFile()) {
            throw new IOException(target + " has been written meanwhile, or for a key that differs only in letter case,"
                    + " which its file system does not tell apart");
        }
        // A move by copying can fail after the file has appeared.
        undo.push(() -> {
            if (target.isFile()) {
                target.delete();
            }
        });
        file.staged.moveTo(target);
    }

    private void setAside(List<String> folders, String name) throws IOException {
        StoragePath shelter = beneath(staging.resolve("old"), folders);
        shelter.createFolders();
        StoragePath home = beneath(root, folders).resolve(name);
        StoragePath aside = shelter.resolve(name);
        try {
            home.moveTo(aside);
        } catch (IOException | RuntimeException e) {
            // A folder that is moved by copying may be there in part.
            if (aside.isFolder(false)) {
                undo.push(() -> aside.moveTo(home));
            }
            throw e;
        }
        undo.push(() -> aside.moveTo(home));
    }

    private void createFolder(StoragePath folder) throws IOException {
        if (!folder.isFolder(true)) {
            folder.createFolders();
            undo.push(() -> deleteIfUnused(folder));
        }
    }

    /** Another writer may have come to use a folder that this one made. */
    private void deleteIfUnused(StoragePath folder) throws IOException {
        if (folder.equals(root)) {
            deleteTree(staging);
        }
        if (folder.isFolder(false) && folder.list("*").isEmpty()) {
            folder.delete();
        }
    }

    private void requireEmptyIfNeeded() throws IOException {
        if (mode == Mode.REQUIRE_EMPTY && !visibleEntries().isEmpty()) {
            throw new IOException("the folder is not empty. Give the option append, overwrite or overwrite_or_ignore");
        }
    }

    private List<StoragePath> visibleEntries() throws IOException {
        return root.isFolder(true)
                ? root.list("*").stream()
                        .filter(entry -> !Globs.isHidden(entry))
                        .toList()
                : List.of();
    }

    private static StoragePath beneath(StoragePath top, List<String> folders) {
        StoragePath path = top;
        for (String folder : folders) {
            path = path.resolve(folder);
        }
        return path;
    }

    /** Deletes links, and never what they lead to. */
    public static void deleteTree(StoragePath folder) throws IOException {
        if (!folder.isFolder(false)) {
            return;
        }
        for (StoragePath entry : folder.list("*")) {
            if (entry.isFolder(false)) {
                deleteTree(entry);
            } else {
                entry.delete();
            }
        }
        folder.delete();
    }
}
