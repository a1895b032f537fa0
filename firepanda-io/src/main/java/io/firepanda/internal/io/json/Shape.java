package io.firepanda.internal.io.json;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.io.text.Columns;
import io.firepanda.types.DataType;
import java.io.IOException;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the values at one place in some records have in common. */
final class Shape {
    /** An object with more keys than this is a map, and no struct. */
    private static final int MAX_STRUCT_FIELDS = 1000;

    private enum Kind {
        BOOLEAN,
        NUMBER,
        STRING,
        ARRAY,
        OBJECT
    }

    private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);

    /** The types that hold every number and every string, as far as those have been seen. */
    private final Set<DataType.Kind> fits = EnumSet.of(
            DataType.Kind.BIGINT,
            DataType.Kind.HUGEINT,
            DataType.Kind.DOUBLE,
            DataType.Kind.DATE,
            DataType.Kind.TIME,
            DataType.Kind.TIMESTAMP,
            DataType.Kind.TIMESTAMPTZ);

    private final Map<String, Shape> members = new LinkedHashMap<>();
    private final int maxMembers;
    private @Nullable Shape element;

    /** How many objects have come here, and the number of the parent's object in which this key came last. */
    private long objects;

    private long lastParent;
    private boolean hasLostDigits;

    private Shape(int maxMembers) {
        this.maxMembers = maxMembers;
    }

    /** The shape of no records. */
    static Shape ofRecords() {
        return new Shape(Columns.MAX_COUNT);
    }

    /** Takes in the value at the parser's token, and leaves the parser on its last. */
    void add(JsonParser parser, TokenText scalars) throws IOException {
        switch (parser.currentToken()) {
            case VALUE_TRUE, VALUE_FALSE -> kinds.add(Kind.BOOLEAN);
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> {
                kinds.add(Kind.NUMBER);
                scalars.narrowByNumber(parser, fits);
            }
            case VALUE_STRING -> {
                kinds.add(Kind.STRING);
                hasLostDigits |= scalars.narrowByString(parser, fits);
            }
            case START_ARRAY -> {
                kinds.add(Kind.ARRAY);
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    element().add(parser, scalars);
                }
            }
            case START_OBJECT -> addObject(parser, scalars);
            default -> {}
        }
    }

    private void addObject(JsonParser parser, TokenText scalars) throws IOException {
        kinds.add(Kind.OBJECT);
        objects++;
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            Shape member = member(key);
            if (member.lastParent == objects) {
                throw new JsonParseException(parser, "an object has the key " + Identifiers.quote(key) + " twice");
            }
            member.lastParent = objects;
            parser.nextToken();
            member.add(parser, scalars);
        }
    }

    /** Takes in the values that come after these. */
    void add(Shape later) {
        kinds.addAll(later.kinds);
        hasLostDigits |= later.hasLostDigits;
        fits.retainAll(later.fits);
        later.members.forEach((key, shape) -> member(key).add(shape));
        if (later.element != null) {
            element().add(later.element);
        }
    }

    /** The shape under a key. Past the limit, keys are no longer kept. */
    Shape member(String key) {
        Shape member = members.get(key);
        if (member == null) {
            member = new Shape(MAX_STRUCT_FIELDS);
            if (members.size() <= maxMembers) {
                members.put(key, member);
            }
        }
        return member;
    }

    Shape element() {
        if (element == null) {
            element = new Shape(MAX_STRUCT_FIELDS);
        }
        return element;
    }

    /** How the values are read. Adds to {@code doubts} a remark on each place whose values no one type holds. */
    Target target(String path, List<String> doubts) {
        String name = Identifiers.quote(path.isEmpty() ? "json" : path);
        if (kinds.equals(Set.of(Kind.ARRAY))) {
            return Target.list(element == null ? Target.of(DataType.VARCHAR) : element.target(path + "[]", doubts));
        } else if (kinds.equals(Set.of(Kind.OBJECT))) {
            return members.isEmpty() || members.size() > maxMembers ? Target.JSON : struct(path, doubts);
        } else if (kinds.equals(Set.of(Kind.BOOLEAN))) {
            return Target.of(DataType.BOOLEAN);
        } else if (kinds.equals(Set.of(Kind.STRING))) {
            Optional<Target> moment = firstFit(DataType.DATE, DataType.TIME, DataType.TIMESTAMP, DataType.TIMESTAMPTZ);
            if (moment.isPresent() && hasLostDigits) {
                doubts.add(name + " is cut to microseconds, though it has finer times");
            }
            return moment.orElse(Target.of(DataType.VARCHAR));
        } else if (kinds.isEmpty()) {
            return Target.of(DataType.VARCHAR);
        }
        Optional<Target> number =
                kinds.size() == 1 ? firstFit(DataType.BIGINT, DataType.HUGEINT, DataType.DOUBLE) : Optional.empty();
        boolean isNested = kinds.contains(Kind.ARRAY) || kinds.contains(Kind.OBJECT);
        if (number.isEmpty()) {
            doubts.add(name + (isNested ? " stays JSON text" : " stays text")
                    + ", since no one type holds all its values");
        }
        return number.orElse(isNested ? Target.JSON : Target.of(DataType.VARCHAR));
    }

    private Optional<Target> firstFit(DataType... types) {
        return Stream.of(types)
                .filter(type -> fits.contains(type.kind()))
                .findFirst()
                .map(type -> new Target(type, Target.Way.GUESSED, List.of(), List.of()));
    }

    private Target struct(String path, List<String> doubts) {
        List<String> keys = List.copyOf(members.keySet());
        return Target.struct(
                keys,
                keys.stream()
                        .map(key -> member(key).target(path.isEmpty() ? key : path + "." + key, doubts))
                        .toList());
    }
}
