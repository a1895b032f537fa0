package io.firepanda.internal.plan.build;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How the columns of a query are named when it becomes a table. */
public final class ColumnNames {
    private ColumnNames() {}

    /** The names with a suffix on each repeat: {@code a}, {@code a_1}, {@code a_2}. */
    public static List<String> unique(List<String> names) {
        if (hashesDiffer(names)) {
            return names;
        }
        Map<String, Integer> repeats = new HashMap<>();
        List<String> unique = new ArrayList<>(names.size());
        for (String name : names) {
            String candidate = name;
            while (repeats.putIfAbsent(Identifiers.fold(candidate), 0) != null) {
                candidate = name + "_" + repeats.merge(Identifiers.fold(name), 1, Integer::sum);
            }
            unique.add(candidate);
        }
        return unique;
    }

    /** Shows, without making a map, that no name is repeated, which is the usual case. */
    private static boolean hashesDiffer(List<String> names) {
        int[] hashes = new int[names.size()];
        Arrays.setAll(hashes, index -> Identifiers.fold(names.get(index)).hashCode());
        Arrays.sort(hashes);
        for (int index = 1; index < hashes.length; index++) {
            if (hashes[index] == hashes[index - 1]) {
                return false;
            }
        }
        return true;
    }

    /** The names with the first ones replaced by aliases, of which there may not be more. */
    public static List<String> rename(String table, List<String> names, List<String> aliases) {
        if (aliases.size() > names.size()) {
            throw new BindingException(Identifiers.quote(table) + " has " + names.size() + " columns, but "
                    + aliases.size() + " names were given");
        }
        return Lists.concat(aliases, names.subList(aliases.size(), names.size()));
    }
}
