package io.firepanda.internal.io;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.FileAccessException;
import io.firepanda.internal.core.NetworkSettings;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.io.filesystem.StoragePath;
import io.firepanda.internal.io.format.DataFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;

/** Turns paths, folders and globs into files. */
final class Globs {
    private static final String ANY_DEPTH = "**";

    /** What Spark and Dask leave beside the data. */
    private static final Set<String> MARKERS = Set.of("_SUCCESS", "_metadata", "_common_metadata");

    private final boolean isForData;
    private final SortedMap<String, StoragePath> found = new TreeMap<>();

    private Globs(boolean isForData) {
        this.isForData = isForData;
    }

    /**
     * The files of each pattern in turn, by name. A file or a folder that has the very name is never taken for a glob.
     * Unless they are to be read as data, a pattern may match nothing, and a folder stands for no file.
     */
    static List<DataFile> expand(FileReference reference, boolean isForData, NetworkSettings network) {
        Function<String, StoragePath> places = name -> StoragePath.parse(name, reference.fileSystem(), network);
        if (reference.paths().isEmpty()) {
            throw new BindingException("The list of files is empty");
        }
        List<DataFile> files = new ArrayList<>();
        for (String pattern : reference.paths()) {
            try {
                new Globs(isForData)
                        .matches(pattern, reference.fileSystem().getSeparator(), places)
                        .forEach((name, path) -> files.add(DataFile.of(name, path)));
            } catch (IOException e) {
                throw DataFile.failure("read", pattern, e);
            } catch (UncheckedIOException e) {
                throw DataFile.failure("read", pattern, requireNonNull(e.getCause()));
            } catch (PatternSyntaxException e) {
                throw new FileAccessException("The glob " + pattern + " is not valid: " + e.getDescription(), e);
            }
        }
        return files;
    }

    private SortedMap<String, StoragePath> matches(
            String pattern, String separator, Function<String, StoragePath> places) throws IOException {
        String slashed = pattern.replace(separator, "/");
        int wildcard = firstWildcard(slashed);
        // On a server it costs requests to look for the very name, and a key with a star is most unlikely.
        boolean mayBeLiteral = !pattern.contains("://") || !pattern.contains("*");
        if (wildcard < 0
                || pattern.matches("(?is)https?://.*")
                || (mayBeLiteral && exists(() -> places.apply(pattern)))) {
            StoragePath path = places.apply(pattern);
            if (isForData && path.isFolder(true)) {
                addFolder(path);
            } else if (isForData || path.isFile()) {
                found.put(pattern, path);
            }
        } else {
            int rest = slashed.lastIndexOf('/', wildcard) + 1;
            walk(
                    places.apply(slashed.substring(0, rest)),
                    List.of(slashed.substring(rest).split("/+", -1)));
        }
        if (isForData && found.isEmpty()) {
            throw new FileAccessException("No file matches " + pattern);
        }
        return found;
    }

    private static boolean exists(Supplier<StoragePath> place) {
        try {
            StoragePath path = place.get();
            return path.isFile() || path.isFolder(true);
        } catch (FileAccessException | InvalidPathException wildcardsAreNotValidInItsNames) {
            return false;
        }
    }

    private void addFolder(StoragePath root) throws IOException {
        forEachFolder(
                root,
                (folder, entries) -> entries.stream()
                        .filter(entry -> !isBookkeeping(entry) && entry.isFile())
                        .forEach(file -> found.put(file.toString(), file)));
    }

    private void walk(StoragePath at, List<String> parts) throws IOException {
        if (parts.isEmpty()) {
            if (at.isFile()) {
                found.put(at.toString(), at);
            }
            return;
        }
        String part = parts.get(0);
        List<String> rest = parts.subList(1, parts.size());
        if (firstWildcard(part) < 0 || (part.contains("[") && exists(() -> at.resolve(part)))) {
            walk(at.resolve(part), rest);
        } else if (part.equals(ANY_DEPTH)) {
            forEachFolder(at, (folder, entries) -> walk(folder, rest.isEmpty() ? List.of("*") : rest));
        } else {
            for (StoragePath child : children(at, part)) {
                walk(child, rest);
            }
        }
    }

    private interface FolderVisitor {
        void visit(StoragePath folder, List<StoragePath> entries) throws IOException;
    }

    /**
     * Visits a folder and those beneath it, each once however many links lead to it. Links wait until last, so that a
     * folder keeps its own name, which may hold a partition's value. One that leads above the root is a loop.
     */
    private void forEachFolder(StoragePath root, FolderVisitor visitor) throws IOException {
        if (!root.isFolder(true)) {
            return;
        }
        StoragePath realRoot = root.withoutLinks();
        Set<StoragePath> seen = new HashSet<>();
        Deque<StoragePath> waiting = new ArrayDeque<>(List.of(root));
        while (!waiting.isEmpty()) {
            StoragePath folder = waiting.removeFirst();
            if (!seen.add(folder.withoutLinks())) {
                continue;
            }
            List<StoragePath> entries = children(folder, "*");
            visitor.visit(folder, entries);
            for (StoragePath entry : entries) {
                if ((isForData && isBookkeeping(entry)) || !entry.isFolder(true)) {
                    continue;
                }
                if (entry.isFolder(false)) {
                    waiting.addFirst(entry);
                } else if (!isAbove(entry.withoutLinks(), realRoot)) {
                    waiting.addLast(entry);
                }
            }
        }
    }

    private static boolean isAbove(StoragePath folder, StoragePath other) {
        String sample = folder.resolve("x").toString();
        return other.toString().startsWith(sample.substring(0, sample.length() - 1));
    }

    /** A wildcard passes over hidden files, which unfinished writes are, and over markers. */
    private static List<StoragePath> children(StoragePath folder, String glob) throws IOException {
        if (!folder.isFolder(true)) {
            return List.of();
        }
        return folder.list(glob).stream()
                .filter(entry -> glob.startsWith(".") || !(isHidden(entry) || MARKERS.contains(entry.fileName())))
                .sorted(Comparator.comparing(StoragePath::fileName))
                .toList();
    }

    static boolean isHidden(StoragePath entry) {
        return entry.fileName().startsWith(".");
    }

    /** Such as {@code _temporary} and {@code _delta_log}, but not the partition {@code _id=1}. */
    private static boolean isBookkeeping(StoragePath entry) {
        return entry.fileName().startsWith("_") && !entry.fileName().contains("=");
    }

    private static int firstWildcard(String text) {
        return IntStream.range(0, text.length())
                .filter(index -> "*?[".indexOf(text.charAt(index)) >= 0)
                .findFirst()
                .orElse(-1);
    }
}
