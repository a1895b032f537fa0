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
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;

/** Turns paths, folders and globs into files. */
final class Globs {
    private static final String ANY_DEPTH = "**";

    private Globs() {}

    /**
     * The files of each pattern in turn, by name. A file that has the very name is never taken for a glob. Unless they are {@code
     * required}, a pattern may match nothing, and a folder stands for no file.
     */
    static List<DataFile> expand(FileReference reference, boolean required, NetworkSettings network) {
        Function<String, StoragePath> places = name -> StoragePath.parse(name, reference.fileSystem(), network);
        if (reference.paths().isEmpty()) {
            throw new BindingException("The list of files is empty");
        }
        List<DataFile> files = new ArrayList<>();
        for (String pattern : reference.paths()) {
            try {
                matches(pattern, reference.fileSystem().getSeparator(), places, required)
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

    private static SortedMap<String, StoragePath> matches(
            String pattern, String separator, Function<String, StoragePath> places, boolean required)
            throws IOException {
        SortedMap<String, StoragePath> found = new TreeMap<>();
        String slashed = pattern.replace(separator, "/");
        int wildcard = firstWildcard(slashed);
        if (wildcard < 0 || pattern.matches("(?is)https?://.*") || isFile(pattern, places)) {
            StoragePath path = places.apply(pattern);
            if (required && path.isFolder(true)) {
                walk(path, List.of(ANY_DEPTH), found);
            } else if (required || path.isFile()) {
                found.put(pattern, path);
            }
        } else {
            int rest = slashed.lastIndexOf('/', wildcard) + 1;
            walk(
                    places.apply(slashed.substring(0, rest)),
                    List.of(slashed.substring(rest).split("/+", -1)),
                    found);
        }
        if (required && found.isEmpty()) {
            throw new FileAccessException("No file matches " + pattern);
        }
        return found;
    }

    private static boolean isFile(String pattern, Function<String, StoragePath> places) {
        try {
            return places.apply(pattern).isFile();
        } catch (FileAccessException wildcardsAreNotValidInItsNames) {
            return false;
        }
    }

    private static void walk(StoragePath at, List<String> parts, SortedMap<String, StoragePath> found)
            throws IOException {
        if (parts.isEmpty()) {
            if (at.isFile()) {
                found.put(at.toString(), at);
            }
            return;
        }
        String part = parts.get(0);
        List<String> rest = parts.subList(1, parts.size());
        if (firstWildcard(part) < 0) {
            walk(at.resolve(part), rest, found);
        } else if (part.equals(ANY_DEPTH)) {
            walk(at, rest.isEmpty() ? List.of("*") : rest, found);
            for (StoragePath child : children(at, "*")) {
                if (child.isFolder(false)) {
                    walk(child, parts, found);
                }
            }
        } else {
            for (StoragePath child : children(at, part)) {
                walk(child, rest, found);
            }
        }
    }

    /** A wildcard passes over hidden files, which unfinished writes are, and the marker that Spark leaves. */
    private static List<StoragePath> children(StoragePath folder, String glob) throws IOException {
        if (!folder.isFolder(true)) {
            return List.of();
        }
        return folder.list(glob).stream()
                .filter(entry -> glob.startsWith(".") || !isHidden(entry.fileName()))
                .toList();
    }

    private static boolean isHidden(String name) {
        return name.startsWith(".") || name.equals("_SUCCESS");
    }

    private static int firstWildcard(String text) {
        return IntStream.range(0, text.length())
                .filter(index -> "*?[".indexOf(text.charAt(index)) >= 0)
                .findFirst()
                .orElse(-1);
    }
}
