package io.firepanda.internal.io;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.FileAccessException;
import io.firepanda.errors.UnsupportedFeatureException;
import io.firepanda.internal.io.format.DataFile;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns paths, folders and globs into files. */
final class Globs {
    private static final String ANY_DEPTH = "**";

    private Globs() {}

    /** The files of each pattern in turn, by name. A file that has the very name is never taken for a glob. */
    static List<DataFile> expand(List<String> patterns) {
        if (patterns.isEmpty()) {
            throw new BindingException("The list of files is empty");
        }
        List<DataFile> files = new ArrayList<>();
        for (String pattern : patterns) {
            try {
                matches(pattern).forEach(name -> files.add(DataFile.of(name, path(name))));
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

    /** A path on the local file system. */
    static Path path(String name) {
        if (name.matches("(?s)[a-zA-Z][a-zA-Z0-9]+://.*")) {
            throw new UnsupportedFeatureException("A URL is not supported, only a local path: " + name);
        }
        try {
            return Path.of(name);
        } catch (InvalidPathException e) {
            throw new FileAccessException("The path " + name + " is not valid: " + e.getReason(), e);
        }
    }

    private static SortedSet<String> matches(String pattern) throws IOException {
        SortedSet<String> found = new TreeSet<>();
        String slashed = pattern.replace(File.separatorChar, '/');
        int wildcard = firstWildcard(slashed);
        if (wildcard < 0 && Files.isDirectory(path(pattern))) {
            walk(path(pattern), List.of(ANY_DEPTH), found);
        } else if (wildcard < 0 || new File(pattern).isFile()) {
            found.add(pattern);
        } else {
            int rest = slashed.lastIndexOf('/', wildcard) + 1;
            walk(
                    path(slashed.substring(0, rest)),
                    List.of(slashed.substring(rest).split("/+", -1)),
                    found);
        }
        if (found.isEmpty()) {
            throw new FileAccessException("No file matches " + pattern);
        }
        return found;
    }

    private static void walk(Path at, List<String> parts, SortedSet<String> found) throws IOException {
        if (parts.isEmpty()) {
            if (Files.isRegularFile(at)) {
                found.add(at.toString());
            }
            return;
        }
        String part = parts.get(0);
        List<String> rest = parts.subList(1, parts.size());
        if (firstWildcard(part) < 0) {
            walk(at.resolve(part), rest, found);
        } else if (part.equals(ANY_DEPTH)) {
            walk(at, rest.isEmpty() ? List.of("*") : rest, found);
            for (Path child : children(at, "*")) {
                if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
                    walk(child, parts, found);
                }
            }
        } else {
            for (Path child : children(at, part)) {
                walk(child, rest, found);
            }
        }
    }

    /** A wildcard passes over hidden files, which unfinished writes are, and the marker that Spark leaves. */
    private static List<Path> children(Path folder, String glob) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        PathMatcher matcher = folder.getFileSystem().getPathMatcher("glob:" + glob.replace("{", "\\{"));
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> {
                        Path name = requireNonNull(entry.getFileName());
                        boolean isHidden = name.toString().startsWith(".")
                                || name.toString().equals("_SUCCESS");
                        return matcher.matches(name) && (!isHidden || glob.startsWith("."));
                    })
                    .toList();
        }
    }

    private static int firstWildcard(String text) {
        return IntStream.range(0, text.length())
                .filter(index -> "*?[".indexOf(text.charAt(index)) >= 0)
                .findFirst()
                .orElse(-1);
    }
}
