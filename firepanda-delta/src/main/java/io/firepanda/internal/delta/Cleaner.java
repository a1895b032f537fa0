package io.firepanda.internal.delta;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.delta.log.Actions;
import io.firepanda.internal.delta.log.AddFile;
import io.firepanda.internal.delta.log.DeltaLog;
import io.firepanda.internal.delta.log.Snapshot;
import io.firepanda.internal.io.FolderUpdate;
import io.firepanda.internal.io.filesystem.StoragePath;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Deletes files from a table's folder. It touches only what a writer of the table may have left, and follows no link. */
record Cleaner(TableFolder table, QueryContext context) {
    private static final Pattern OURS = Pattern.compile(
            "(?s)[^_].*\\.parquet(\\.crc)?|\\.?deletion_vector_.*\\.bin(\\.crc)?|\\.firepanda-.*\\.tmp");

    /** Deletes what neither a snapshot nor any version since a moment needs, and gives the number of files. */
    long vacuum(Snapshot snapshot, Instant since) throws IOException {
        // Names alone are compared, since the log may write a file's path in several ways. That can only keep too much.
        Set<String> needed = new HashSet<>();
        Stream.concat(
                        snapshot.files().values().stream().map(AddFile::action),
                        snapshot.tombstones().values().stream()
                                .filter(removal ->
                                        removal.path("deletionTimestamp").asLong() > since.toEpochMilli()))
                .forEach(file -> {
                    needed.add(table.file(Actions.text(file, "path")).fileName());
                    String vector = file.path("deletionVector").isObject()
                            ? DeletionVectors.uri(file.path("deletionVector"))
                            : null;
                    if (vector != null) {
                        needed.add(table.file(vector).fileName());
                    }
                });
        return sweep(table.root(), needed, since, false);
    }

    /** The log goes first, and on a local disk in one step, so that nobody finds a table that lacks files. */
    void drop() throws IOException {
        StoragePath log = table.root().resolve("." + UUID.randomUUID() + DeltaLog.FOLDER);
        table.log().folder().moveTo(log);
        FolderUpdate.deleteTree(log);
        sweep(table.root(), Set.of(), Instant.MAX, true);
    }

    private long sweep(StoragePath folder, Set<String> needed, Instant since, boolean deletesFolders)
            throws IOException {
        long deleted = 0;
        for (StoragePath entry : folder.list("*")) {
            context.checkCancelled();
            String name = entry.fileName();
            if (entry.isFolder(false)) {
                boolean isHidden = name.startsWith(".") || (name.startsWith("_") && !name.contains("="));
                deleted += isHidden || DeltaLog.of(entry).folder().isFolder(true)
                        ? 0
                        : sweep(entry, needed, since, deletesFolders);
            } else if (OURS.matcher(name).matches()
                    && !needed.contains(name.replaceFirst("^\\.(.*)\\.crc$", "$1"))
                    && isOlder(entry, since)) {
                entry.delete();
                deleted++;
            }
        }
        if (deletesFolders && folder.isFolder(false) && folder.list("*").isEmpty()) {
            folder.delete();
        }
        return deleted;
    }

    private static boolean isOlder(StoragePath file, Instant moment) throws IOException {
        try {
            return !file.version().modified().isAfter(moment);
        } catch (NoSuchFileException goneMeanwhile) {
            return false;
        }
    }
}
