package io.firepanda.fuzz;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Small random changes to valid SQL or JSON, mostly made of parts of other valid inputs, so that many get past the syntax. */
final class Mutator {
    private static final Pattern TOKEN = Pattern.compile("'[^']*'|\\w+|::|[<>=!|]+|\\S");
    private static final List<String> EDGE_TOKENS = List.of(
            "0",
            "-1",
            "NULL",
            "''",
            "2147483648",
            "9223372036854775807",
            "1e308",
            "0.5",
            "[]",
            "*",
            "?",
            "$1",
            "#1",
            "()");
    private static final List<String> EDGE_VALUES = List.of(
            "0",
            "1",
            "2",
            "-1",
            "2147483647",
            "9223372036854775807",
            "null",
            "true",
            "false",
            "[]",
            "{}",
            "\"\"",
            "\"-1\"");
    private static final String LETTERS = "'\"()[]{},;:.\\$-/*e0 \n\0\u00e9\ud800";
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Random random;

    Mutator(Random random) {
        this.random = random;
    }

    <T> T any(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    String sql(String valid, String donor) {
        if (random.nextInt(10) == 0) {
            return letters(valid);
        }
        List<String> tokens = tokens(valid);
        List<String> spare = tokens(donor);
        do {
            int at = random.nextInt(tokens.size());
            int from = random.nextInt(spare.size());
            switch (random.nextInt(8)) {
                case 0 -> tokens.set(at, "");
                case 1 -> tokens.add(at, any(tokens));
                case 2 -> tokens.addAll(at, spare.subList(from, Math.min(spare.size(), from + 1 + random.nextInt(8))));
                case 3 -> Collections.swap(tokens, at, random.nextInt(tokens.size()));
                case 4, 5 -> tokens.set(at, any(EDGE_TOKENS));
                default -> tokens.set(at, any(random.nextBoolean() ? tokens : spare));
            }
        } while (random.nextInt(4) == 0);
        return String.join(" ", tokens);
    }

    private static List<String> tokens(String sql) {
        return TOKEN.matcher(sql).results().map(MatchResult::group).collect(Collectors.toList());
    }

    private String letters(String valid) {
        int at = random.nextInt(valid.length());
        return valid.substring(0, at)
                + LETTERS.charAt(random.nextInt(LETTERS.length()))
                + (random.nextInt(4) == 0 ? "" : valid.substring(at + random.nextInt(2)));
    }

    /** A value in a document, with the name of the member that it is, or is an item of. */
    private record Place(String member, JsonNode value, Consumer<JsonNode> replace, Runnable remove) {}

    String json(String valid, String donor) throws JsonProcessingException {
        if (random.nextInt(20) == 0) {
            return letters(valid);
        }
        JsonNode document = JSON.readTree(valid);
        List<Place> spare = places(JSON.readTree(random.nextBoolean() ? valid : donor));
        do {
            Place place = any(places(document));
            List<Place> alike = spare.stream()
                    .filter(other -> other.member().equals(place.member()))
                    .toList();
            switch (random.nextInt(6)) {
                case 0 -> place.remove().run();
                case 1 -> place.replace().accept(JSON.readTree(any(EDGE_VALUES)));
                default ->
                    place.replace()
                            .accept(any(alike.isEmpty() ? spare : alike).value().deepCopy());
            }
        } while (random.nextInt(4) == 0 && !document.isEmpty());
        return document.toString();
    }

    private static List<Place> places(JsonNode document) {
        List<Place> places = new ArrayList<>();
        collect("", document, places);
        return places;
    }

    private static void collect(String member, JsonNode node, List<Place> places) {
        if (node instanceof ObjectNode object) {
            object.forEachEntry((name, value) -> {
                places.add(new Place(name, value, other -> object.set(name, other), () -> object.remove(name)));
                collect(name, value, places);
            });
        } else if (node instanceof ArrayNode array) {
            IntStream.range(0, array.size()).forEach(index -> {
                places.add(new Place(
                        member + "[]", array.get(index), other -> array.set(index, other), () -> array.remove(index)));
                collect(member + "[]", array.get(index), places);
            });
        }
    }
}
