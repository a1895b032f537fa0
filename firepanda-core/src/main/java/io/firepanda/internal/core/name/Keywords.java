package io.firepanda.internal.core.name;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keywords of DuckDB's dialect, and where each may serve as a name without quotes. Look-ups ignore letter case. */
public final class Keywords {
    /** What a keyword may name. */
    public enum Category {
        /** Nothing, except after AS. */
        RESERVED,
        /** A type or a function, but not a column or a table. */
        TYPE_FUNCTION,
        /** A column or a table, but not a type or a function. */
        COLUMN_NAME,
        /** Anything. */
        UNRESERVED
    }

    private static final Map<String, Category> CATEGORIES = load();

    private Keywords() {}

    private static Map<String, Category> load() {
        Map<String, Category> categories = new HashMap<>();
        Category category = Category.UNRESERVED;
        for (String word : WordList.read(Keywords.class, "keywords.txt")) {
            if (word.endsWith(":")) {
                category = Category.valueOf(word.substring(0, word.length() - 1));
            } else {
                categories.put(word, category);
            }
        }
        return categories;
    }

    /** The category of a word, or null if it is no keyword. */
    public static @Nullable Category category(String word) {
        return CATEGORIES.get(Identifiers.fold(word));
    }

    public static boolean isKeyword(String word) {
        return category(word) != null;
    }

    public static boolean isReserved(String word) {
        return category(word) == Category.RESERVED;
    }

    /** All keywords, in lower case. */
    public static Set<String> all() {
        return Collections.unmodifiableSet(CATEGORIES.keySet());
    }
}
