package io.firepanda.internal.core.name;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Reads a resource of words parted by white space, in which a line that starts with {@code #} is a comment. */
public final class WordList {
    private WordList() {}

    /** The words of a resource in the package of {@code owner}. */
    public static List<String> read(Class<?> owner, String resource) {
        try (InputStream input = requireNonNull(owner.getResourceAsStream(resource), resource)) {
            List<String> words = new ArrayList<>();
            for (String line : new String(input.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .toList()) {
                if (!line.startsWith("#") && !line.isBlank()) {
                    words.addAll(List.of(line.strip().split(" ")));
                }
            }
            return words;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
