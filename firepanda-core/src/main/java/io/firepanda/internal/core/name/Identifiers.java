package io.firepanda.internal.core.name;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How names are quoted, and how a misspelt one finds its neighbours. */
public final class Identifiers {
    private static final int MAX_SUGGESTIONS = 3;

    /** Comparing two names takes time in the product of their lengths. */
    private static final int COMPARED_LETTERS = 128;

    private Identifiers() {}

    public static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    public static String quoteIfNeeded(String name) {
        boolean plain = !name.isEmpty() && !Character.isDigit(name.charAt(0));
        for (int index = 0; plain && index < name.length(); index++) {
            char letter = name.charAt(index);
            plain = letter == '_' || (letter < 128 && Character.isLetterOrDigit(letter));
        }
        return plain && !Keywords.isKeyword(name) ? name : quote(name);
    }

    /** The parts of a dotted name, as SQL writes them. */
    public static String dotted(List<String> parts) {
        return parts.stream().map(Identifiers::quoteIfNeeded).collect(Collectors.joining("."));
    }

    /** The parts of a dotted name that was given as text, in which a part may be in double quotes. */
    public static List<String> split(String text) {
        List<String> parts = new ArrayList<>();
        StringBuilder part = new StringBuilder();
        boolean isQuoted = false;
        for (int index = 0; index < text.length(); index++) {
            char letter = text.charAt(index);
            if (letter == '.' && !isQuoted) {
                parts.add(part.toString());
                part.setLength(0);
            } else if (letter != '"' || (!isQuoted && index > 0 && text.charAt(index - 1) == '"')) {
                part.append(letter);
            }
            isQuoted ^= letter == '"';
        }
        parts.add(part.toString());
        return parts;
    }

    /** The form under which a name is looked up: names match in any letter case. */
    public static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /** A sentence that offers the nearest candidates, with a leading space; empty if there are none. */
    public static String suggestion(String name, Collection<String> candidates) {
        Map<String, Integer> distances = new HashMap<>();
        candidates.forEach(
                other -> distances.computeIfAbsent(other, absent -> editDistance(start(name), start(other))));
        String nearest = distances.keySet().stream()
                .sorted(Comparator.comparing((String other) -> distances.getOrDefault(other, 0))
                        .thenComparing(Comparator.naturalOrder()))
                .limit(MAX_SUGGESTIONS)
                .map(Identifiers::quote)
                .collect(Collectors.joining(", "));
        return nearest.isEmpty() ? "" : " Nearest names: " + nearest + ".";
    }

    /** The message for a column that is not among the candidates. */
    public static String noSuchColumn(String name, Collection<String> candidates) {
        return "There is no column named " + quote(name) + "." + suggestion(name, candidates);
    }

    private static String start(String name) {
        return fold(name.substring(0, Math.min(name.length(), COMPARED_LETTERS)));
    }

    private static int editDistance(String from, String to) {
        int[] costs = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 1; i <= from.length(); i++) {
            int diagonal = costs[0];
            costs[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int replace = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                diagonal = costs[j];
                costs[j] = Math.min(replace, Math.min(costs[j], costs[j - 1]) + 1);
            }
        }
        return costs[to.length()];
    }
}
