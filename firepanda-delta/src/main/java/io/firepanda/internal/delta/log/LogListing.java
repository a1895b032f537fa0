package io.firepanda.internal.delta.log;

import io.firepanda.internal.io.filesystem.StoragePath;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The commits and the whole checkpoints that a log's folder has. */
final class LogListing {
    private static final Pattern COMMIT = Pattern.compile("00(\\d{18})\\.json");

    /** One file, one of several numbered parts, or one that is named by a UUID. */
    private static final Pattern CHECKPOINT = Pattern.compile(
            "00(\\d{18})\\.checkpoint(?:\\.\\d{10}\\.(\\d{10})\\.parquet|(?:\\.[-0-9a-fA-F]{36})?\\.parquet|\\.[-0-9a-fA-F]{36}\\.json)");

    final NavigableMap<Long, StoragePath> commits = new TreeMap<>();
    final NavigableMap<Long, List<StoragePath>> checkpoints = new TreeMap<>();

    LogListing(StoragePath folder) throws IOException {
        Map<List<Long>, List<StoragePath>> unfinished = new HashMap<>();
        for (StoragePath file : folder.isFolder(true) ? folder.list("*") : List.<StoragePath>of()) {
            Matcher commit = COMMIT.matcher(file.fileName());
            Matcher checkpoint = CHECKPOINT.matcher(file.fileName());
            if (commit.matches()) {
                commits.put(Long.valueOf(commit.group(1)), file);
            } else if (checkpoint.matches()) {
                long version = Long.parseLong(checkpoint.group(1));
                long count = checkpoint.group(2) == null ? 1 : Long.parseLong(checkpoint.group(2));
                List<StoragePath> parts = count == 1
                        ? new ArrayList<>()
                        : unfinished.computeIfAbsent(List.of(version, count), absent -> new ArrayList<>());
                parts.add(file);
                if (parts.size() == count) {
                    parts.sort(Comparator.comparing(StoragePath::fileName));
                    checkpoints.put(version, parts);
                }
            }
        }
    }

    /** -1 if there is none. */
    long latest() {
        return Math.max(commits.isEmpty() ? -1 : commits.lastKey(), checkpoints.isEmpty() ? -1 : checkpoints.lastKey());
    }
}
