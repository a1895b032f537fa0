package io.firepanda.internal.values;

import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.values.Records.Converter;
import io.firepanda.types.DataType;
import io.firepanda.types.Schema;
import java.lang.reflect.Array;
import java.lang.reflect.Type;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads nested values as lists, arrays, sets and maps. What the container would drop or refuse is an error. */
final class Containers {
    private Containers() {}

    /** Makes containers of a declared type, or is null if that is none which can hold values of {@code type}. */
    static @Nullable Converter converter(DataType type, Type wanted, JavaConversions conversions) {
        Function<List<?>, Object> make = switch (TypeDescriptor.of(type).physical()) {
            case LIST -> ofList(type.elementType(), wanted, conversions);
            case STRUCT -> type.isTuple() ? null : ofFields(new Schema(type.fields()), wanted, conversions);
            default -> null;
        };
        return make == null ? null : payload -> payload == null ? null : make.apply((List<?>) payload);
    }

    private static @Nullable Function<List<?>, Object> ofList(
            DataType element, Type wanted, JavaConversions conversions) {
        Class<?> target = DeclaredTypes.classOf(wanted);
        if (target == List.class || target == Collection.class) {
            Converter items = Records.converter(element, DeclaredTypes.elementOf(wanted), conversions);
            return payloads -> payloads.stream().map(items::convert).toList();
        } else if (DeclaredTypes.isArrayOfElements(target)) {
            Converter items = Records.converter(element, DeclaredTypes.elementOf(wanted), conversions);
            return payloads -> {
                Object array = Array.newInstance(target.componentType(), payloads.size());
                for (int index = 0; index < payloads.size(); index++) {
                    Array.set(array, index, items.convert(payloads.get(index)));
                }
                return array;
            };
        }
        return Set.class.isAssignableFrom(target)
                ? ofMembers(element, wanted, conversions)
                : ofEntries(element, wanted, conversions);
    }

    private static @Nullable Function<List<?>, Object> ofMembers(
            DataType element, Type wanted, JavaConversions conversions) {
        Supplier<Set<@Nullable Object>> sets = sets(wanted);
        if (sets == null) {
            return null;
        }
        Converter members = Records.converter(element, DeclaredTypes.elementOf(wanted), conversions);
        boolean isPlain = DeclaredTypes.classOf(wanted) == Set.class;
        return payloads -> {
            Set<@Nullable Object> set = sets.get();
            for (Object payload : payloads) {
                Object member = members.convert(payload);
                requireComparable(member, set instanceof SortedSet<?> || set instanceof EnumSet<?>);
                if (!set.add(member)) {
                    throw repeated("A Set cannot hold the element ", new Value(element, payload));
                }
            }
            return isPlain ? Collections.unmodifiableSet(set) : set;
        };
    }

    /** A list of structs of a key and a value, or of unnamed pairs. An empty list may have no type for its elements. */
    private static @Nullable Function<List<?>, Object> ofEntries(
            DataType element, Type wanted, JavaConversions conversions) {
        DataType entry = element.equals(DataType.NULL)
                ? DeclaredTypes.entries(element, element).elementType()
                : element;
        Supplier<Map<@Nullable Object, @Nullable Object>> maps = maps(wanted);
        if (maps == null
                || entry.kind() != DataType.Kind.STRUCT
                || entry.fields().size() != 2) {
            return null;
        }
        Schema fields = new Schema(entry.fields());
        int key = entry.isTuple() ? 0 : Records.match(DeclaredTypes.KEY, "Map's", fields.names(), "field");
        int value = entry.isTuple() ? 1 : Records.match(DeclaredTypes.VALUE, "Map's", fields.names(), "field");
        Converter keys = Records.converter(fields.field(key).type(), DeclaredTypes.argumentOf(wanted, 0), conversions);
        Converter values =
                Records.converter(fields.field(value).type(), DeclaredTypes.argumentOf(wanted, 1), conversions);
        return payloads -> {
            Map<@Nullable Object, @Nullable Object> map = maps.get();
            for (Object payload : payloads) {
                if (!(payload instanceof List<?> pair)) {
                    throw new DataException("NULL cannot be read as an entry of a Map");
                } else if (!put(map, keys.convert(pair.get(key)), values.convert(pair.get(value)))) {
                    throw repeated(
                            "A Map cannot hold the key ",
                            new Value(fields.field(key).type(), pair.get(key)));
                }
            }
            return finished(map, wanted);
        };
    }

    /** A struct, as a map from the names of its fields. */
    private static @Nullable Function<List<?>, Object> ofFields(
            Schema fields, Type wanted, JavaConversions conversions) {
        Supplier<Map<@Nullable Object, @Nullable Object>> maps = maps(wanted);
        if (maps == null) {
            return null;
        }
        Converter keys = Records.converter(DataType.VARCHAR, DeclaredTypes.argumentOf(wanted, 0), conversions);
        List<Converter> values = new ArrayList<>();
        fields.types()
                .forEach(type -> values.add(Records.converter(type, DeclaredTypes.argumentOf(wanted, 1), conversions)));
        return payloads -> {
            Map<@Nullable Object, @Nullable Object> map = maps.get();
            for (int index = 0; index < payloads.size(); index++) {
                String name = fields.field(index).name();
                if (!put(map, keys.convert(name), values.get(index).convert(payloads.get(index)))) {
                    throw repeated("A Map cannot hold the key ", Value.varchar(name));
                }
            }
            return finished(map, wanted);
        };
    }

    /** Whether the key was new. */
    private static boolean put(
            Map<@Nullable Object, @Nullable Object> map, @Nullable Object key, @Nullable Object value) {
        requireComparable(key, map instanceof SortedMap<?, ?> || map instanceof EnumMap<?, ?>);
        int before = map.size();
        map.put(key, value);
        return map.size() > before;
    }

    private static Object finished(Map<@Nullable Object, @Nullable Object> map, Type wanted) {
        return DeclaredTypes.classOf(wanted) == Map.class ? Collections.unmodifiableMap(map) : map;
    }

    private static void requireComparable(@Nullable Object key, boolean isSorted) {
        if (isSorted && !(key instanceof Comparable<?>)) {
            throw new DataException("A sorted Set or Map cannot be ordered by "
                    + (key == null ? "NULL" : "a " + key.getClass().getName()));
        }
    }

    private static DataException repeated(String start, Value value) {
        return new DataException(
                start + (value.isNull() ? "NULL" : TextFormatter.format(value, ZoneOffset.UTC)) + " twice");
    }

    /** Makes empty sets of a declared type, which keep the list's order where the type allows. */
    private static @Nullable Supplier<Set<@Nullable Object>> sets(Type wanted) {
        Class<?> target = DeclaredTypes.classOf(wanted);
        Class<?> member = DeclaredTypes.classOf(DeclaredTypes.elementOf(wanted));
        if (target.isAssignableFrom(LinkedHashSet.class)) {
            return LinkedHashSet::new;
        } else if (target == EnumSet.class && member.isEnum()) {
            return () -> enumSet(member);
        }
        return target.isAssignableFrom(TreeSet.class) ? TreeSet::new : null;
    }

    /** As {@link #sets}, for maps. */
    private static @Nullable Supplier<Map<@Nullable Object, @Nullable Object>> maps(Type wanted) {
        Class<?> target = DeclaredTypes.classOf(wanted);
        Class<?> key = DeclaredTypes.classOf(DeclaredTypes.argumentOf(wanted, 0));
        if (!Map.class.isAssignableFrom(target)) {
            return null;
        } else if (target.isAssignableFrom(LinkedHashMap.class)) {
            return LinkedHashMap::new;
        } else if (target == EnumMap.class && key.isEnum()) {
            return () -> enumMap(key);
        }
        return target.isAssignableFrom(TreeMap.class) ? TreeMap::new : null;
    }

    @SuppressWarnings("unchecked")
    private static <E extends Enum<E>> Set<@Nullable Object> enumSet(Class<?> type) {
        return (Set<@Nullable Object>) (Set<?>) EnumSet.noneOf((Class<E>) type);
    }

    @SuppressWarnings("unchecked")
    private static <E extends Enum<E>> Map<@Nullable Object, @Nullable Object> enumMap(Class<?> type) {
        return (Map<@Nullable Object, @Nullable Object>) (Map<?, ?>) new EnumMap<E, Object>((Class<E>) type);
    }
}
