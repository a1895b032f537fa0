package io.firepanda.internal.core.json;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Checkpoint;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A way into a document: a JSONPath, which starts with {@code $}; a JSON Pointer, which starts with {@code /}; or
 * else one key.
 */
public final class JsonPath {
    public static final JsonPath ROOT = new JsonPath(List.of());

    /** More digits than these are past the end of any array. */
    private static final int MAX_INDEX_DIGITS = 18;

    /** The index of {@code [#]}, which is just past an array's end. */
    private static final long NO_INDEX = Long.MAX_VALUE;

    private static final Pattern PLAIN_KEY = Pattern.compile("[A-Za-z]\\w*");

    private enum Reach {
        ONE,
        ALL_VALUES,
        ALL_ELEMENTS,
        ALL_MEMBERS,
        ALL_CONTAINERS
    }

    /**
     * With one value to reach, it takes the key in an object and the index in an array. A negative index counts from
     * the end.
     */
    @SuppressWarnings("ArrayRecordComponent")
    private record Step(Reach reach, byte @Nullable [] key, long index) {
        static Step of(Reach reach) {
            return new Step(reach, null, NO_INDEX);
        }

        static Step of(String key, long index) {
            return new Step(Reach.ONE, key.getBytes(StandardCharsets.UTF_8), index);
        }

        int from(JsonDocument document, int value) {
            if (document.kind(value) == JsonDocument.Kind.ARRAY) {
                return document.element(value, index < 0 ? index + document.size(value) : index);
            }
            return key == null ? JsonDocument.ABSENT : document.member(value, key);
        }
    }

    private final Step[] steps;

    private JsonPath(List<Step> steps) {
        this.steps = steps.toArray(new Step[0]);
    }

    /** Raises if a JSONPath is malformed. */
    public static JsonPath of(String text) {
        if (text.startsWith("$")) {
            return new JsonPath(new Parser(text).steps());
        } else if (text.startsWith("/")) {
            return new JsonPath(Stream.of(text.substring(1).split("/", -1))
                    .map(JsonPath::pointed)
                    .toList());
        }
        return text.isEmpty() ? ROOT : new JsonPath(List.of(Step.of(text, NO_INDEX)));
    }

    /** An array's element. */
    public static JsonPath of(long index) {
        return new JsonPath(List.of(new Step(Reach.ONE, null, index)));
    }

    /** The JSONPath step that takes a key, whatever its characters. */
    public static String step(String key) {
        return PLAIN_KEY.matcher(key).matches()
                ? "." + key
                : ".\"" + key.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    /** A path as a JSONPath; null for a pointer, whose steps can mean two things. */
    public static @Nullable String asJsonPath(String text) {
        return text.startsWith("/") ? null : text.startsWith("$") ? text : text.isEmpty() ? "$" : "$" + step(text);
    }

    private static Step pointed(String part) {
        return Step.of(
                part.replace("~1", "/").replace("~0", "~"),
                part.matches("0|[1-9]\\d{0,17}") ? Long.parseLong(part) : NO_INDEX);
    }

    /** Whether it can reach several values. */
    public boolean hasWildcard() {
        return Stream.of(steps).anyMatch(step -> step.reach != Reach.ONE);
    }

    /** The value that a path without a wildcard reaches, or {@link JsonDocument#ABSENT}. */
    public int find(JsonDocument document) {
        int value = 0;
        for (int step = 0; step < steps.length && value != JsonDocument.ABSENT; step++) {
            value = steps[step].from(document, value);
        }
        return value;
    }

    /** Passes on every value that the path reaches. */
    public void forEach(JsonDocument document, IntConsumer action) {
        walk(document, 0, 0, action, new Checkpoint());
    }

    private void walk(JsonDocument document, int value, int position, IntConsumer action, Checkpoint checkpoint) {
        checkpoint.spend(1);
        if (value == JsonDocument.ABSENT) {
            return;
        } else if (position == steps.length) {
            action.accept(value);
            return;
        }
        Step step = steps[position];
        IntConsumer onward = member -> walk(document, member, position + 1, action, checkpoint);
        if (step.reach == Reach.ONE) {
            onward.accept(step.from(document, value));
        } else if (step.reach == Reach.ALL_CONTAINERS) {
            // Level by level, as DuckDB does.
            for (Deque<Integer> queue = new ArrayDeque<>(List.of(value)); !queue.isEmpty(); ) {
                int container = queue.remove();
                onward.accept(container);
                document.forEachMember(container, member -> {
                    if (document.isContainer(member)) {
                        queue.add(member);
                    }
                });
            }
        } else if (step.reach == Reach.ALL_MEMBERS
                || (step.reach == Reach.ALL_VALUES) == (document.kind(value) == JsonDocument.Kind.OBJECT)) {
            document.forEachMember(value, onward);
        }
    }

    private static final class Parser {
        private final String text;
        private final List<Step> steps = new ArrayList<>();
        private int at = 1;

        Parser(String text) {
            this.text = text;
        }

        List<Step> steps() {
            while (at < text.length()) {
                if (take(".**") || take("..*")) {
                    steps.add(Step.of(Reach.ALL_CONTAINERS));
                    // Before another step it only says at any depth.
                    if (at == text.length()) {
                        steps.add(Step.of(Reach.ALL_MEMBERS));
                    }
                } else if (take("..")) {
                    steps.addAll(List.of(Step.of(Reach.ALL_CONTAINERS), take("[") ? subscript() : key()));
                } else if (take(".")) {
                    steps.add(take("*") ? Step.of(Reach.ALL_VALUES) : key());
                } else {
                    require(take("["));
                    steps.add(subscript());
                }
            }
            return steps;
        }

        private Step key() {
            StringBuilder key = new StringBuilder();
            if (!take("\"")) {
                while (at < text.length() && text.charAt(at) != '.' && text.charAt(at) != '[') {
                    key.append(text.charAt(at++));
                }
                require(!key.isEmpty());
                return Step.of(key.toString(), NO_INDEX);
            }
            while (!take("\"")) {
                require(at < text.length());
                at += text.startsWith("\\\"", at) || text.startsWith("\\\\", at) ? 1 : 0;
                key.append(text.charAt(at++));
            }
            return Step.of(key.toString(), NO_INDEX);
        }

        private Step subscript() {
            if (take("*]")) {
                return Step.of(Reach.ALL_ELEMENTS);
            } else if (take("#]")) {
                return Step.of(Reach.ONE);
            }
            boolean isFromEnd = take("#-") || take("-");
            int start = at;
            while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
                at++;
            }
            String digits = text.substring(start, at);
            require(!digits.isEmpty() && take("]"));
            long index = digits.length() > MAX_INDEX_DIGITS ? NO_INDEX : Long.parseLong(digits);
            return new Step(Reach.ONE, null, isFromEnd ? -index : index);
        }

        private boolean take(String symbol) {
            boolean isNext = text.startsWith(symbol, at);
            at += isNext ? symbol.length() : 0;
            return isNext;
        }

        private void require(boolean holds) {
            if (!holds) {
                throw new DataException("The JSON path '" + text.substring(0, Math.min(text.length(), 200))
                        + "' is malformed at character " + (at + 1));
            }
        }
    }
}
