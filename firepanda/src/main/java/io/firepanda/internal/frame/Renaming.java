package io.firepanda.internal.frame;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.plan.build.ColumnNames;
import io.firepanda.internal.plan.unbound.Unbound;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** The verbs that rename many columns at once. */
public record Renaming(Query query) {
    /** Between a lower-case letter or a digit and a capital, and before the last capital of {@code HTTPStatus}. */
    private static final Pattern WORD_START =
            Pattern.compile("(?<=[\\p{Ll}\\p{N}])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll}{2})");

    private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]+");

    public Query byMap(Map<String, String> names) {
        Map<String, String> own = new HashMap<>();
        names.forEach((from, to) -> {
            if (own.put(query.field(from).name(), to) != null) {
                throw new BindingException("The column " + Identifiers.quote(from) + " is renamed twice");
            }
        });
        return byFunction(name -> own.getOrDefault(name, name));
    }

    public Query byFunction(UnaryOperator<String> newName) {
        return to(Lists.map(query.names(), newName));
    }

    public Query clean() {
        return to(ColumnNames.unique(Lists.map(query.names(), Renaming::snakeCase)));
    }

    private static String snakeCase(String name) {
        String words = SEPARATORS
                .matcher(WORD_START.matcher(name).replaceAll(" "))
                .replaceAll(" ")
                .strip();
        return words.isEmpty() ? "column" : words.toLowerCase(Locale.ROOT).replace(' ', '_');
    }

    private Query to(List<String> names) {
        List<String> old = query.names();
        Map<String, String> sources = new HashMap<>();
        List<Unbound> items = new ArrayList<>();
        for (int index = 0; index < old.size(); index++) {
            String name = names.get(index);
            if (name == null || name.isEmpty()) {
                throw new BindingException("The column " + Identifiers.quote(old.get(index)) + " would have no name");
            }
            String other = sources.put(Identifiers.fold(name), old.get(index));
            if (other != null) {
                throw new BindingException("The columns " + Identifiers.quote(other) + " and "
                        + Identifiers.quote(old.get(index)) + " would both be named " + Identifiers.quote(name));
            }
            items.add(new Unbound.Aliased(Unbound.name(old.get(index)), name));
        }
        return new Verbs(query).project(items, Dependencies.NONE);
    }
}
