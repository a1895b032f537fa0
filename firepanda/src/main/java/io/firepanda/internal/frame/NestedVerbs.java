package io.firepanda.internal.frame;

import static io.firepanda.internal.frame.Syntax.as;
import static io.firepanda.internal.frame.Syntax.literal;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.function.Coercion;
import io.firepanda.internal.plan.unbound.Unbound;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** The verbs that take structs and lists apart. */
public record NestedVerbs(Query query) {
    /** A list of one element is exploded beside the others, so that each row gives at least one. */
    public Query explodeOuter(List<String> names) {
        names.forEach(query::requireColumn);
        String padding = query.freeName("__padding");
        Query padded = new Verbs(query).withColumns(List.of(as(literal(List.of(true)), padding)), Dependencies.NONE);
        return new Verbs(new Verbs(padded).explode(Lists.concat(names, List.of(padding)))).drop(List.of(padding));
    }

    public Query unnest(List<String> columns) {
        Set<String> taken = new HashSet<>(Lists.map(query.names(), Identifiers::fold));
        columns.forEach(column -> taken.remove(Identifiers.fold(column)));
        Map<String, List<Unbound>> parts = new HashMap<>();
        for (Field column : columns.stream().map(this::nested).distinct().toList()) {
            List<String> names = new ArrayList<>();
            for (String wanted : partNames(column)) {
                String name = wanted;
                while (!taken.add(Identifiers.fold(name))) {
                    name = column.name() + "_" + name;
                }
                names.add(name);
            }
            parts.put(column.name(), parts(column, names));
        }
        return new Verbs(query).spread(parts);
    }

    public Query unnest(String name, List<String> into) {
        Field column = nested(name);
        into.stream().filter(part -> !part.equalsIgnoreCase(name)).forEach(query::requireNoColumn);
        if (into.stream().map(Identifiers::fold).distinct().count() < into.size()) {
            throw new BindingException("The names " + into + " are not all different");
        } else if (isStruct(column) && into.size() > column.type().fields().size()) {
            throw new BindingException(column.type() + " has too few fields for the names " + into);
        }
        return new Verbs(query).spread(Map.of(name, parts(column, into)));
    }

    private Field nested(String name) {
        Field column = query.field(name);
        if (!isStruct(column) && !Coercion.isSequence(column.type())) {
            throw new BindingException(
                    "unnest takes a struct or a list, and " + Identifiers.quote(name) + " is " + column.type());
        }
        return column;
    }

    private List<String> partNames(Field column) {
        if (isStruct(column) && !column.type().isTuple()) {
            return Lists.map(column.type().fields(), Field::name);
        }
        int count = isStruct(column) ? column.type().fields().size() : longest(column);
        return IntStream.rangeClosed(1, count)
                .mapToObj(position -> column.name() + "_" + position)
                .toList();
    }

    /** At least 1, so that a column of empty lists does not vanish. */
    private int longest(Field column) {
        if (column.type().kind() == DataType.Kind.ARRAY) {
            return column.type().arrayLength();
        }
        Unbound length = Unbound.call(
                "greatest", Unbound.call("max", Unbound.call("len", Unbound.name(column.name()))), literal(1));
        long longest = new Verbs(query)
                .select(List.of(length), Dependencies.NONE)
                .firstColumn()
                .get(0)
                .asLong();
        Verbs.checkSpread(column.name(), longest);
        return (int) longest;
    }

    private static List<Unbound> parts(Field column, List<String> names) {
        List<Unbound> parts = new ArrayList<>();
        for (int index = 0; index < names.size(); index++) {
            Unbound key = isStruct(column) && !column.type().isTuple()
                    ? Unbound.text(column.type().fields().get(index).name())
                    : literal(index + 1);
            parts.add(as(
                    Unbound.call(
                            isStruct(column) ? "struct_extract" : "list_extract", Unbound.name(column.name()), key),
                    names.get(index)));
        }
        return parts;
    }

    private static boolean isStruct(Field column) {
        return column.type().kind() == DataType.Kind.STRUCT;
    }
}
