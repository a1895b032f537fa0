package io.firepanda.internal.core;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** Unmodifiable lists made from others. Planning does this so often, on lists so short, that a stream's set-up would dominate. */
public final class Lists {
    private Lists() {}

    public static <T> List<T> concat(List<T> first, List<T> second) {
        List<T> both = new ArrayList<>(first.size() + second.size());
        both.addAll(first);
        both.addAll(second);
        return Collections.unmodifiableList(both);
    }

    /** Applies the function to the items in order. */
    public static <T, R> List<R> map(List<T> items, Function<? super T, ? extends R> function) {
        if (items.isEmpty()) {
            return List.of();
        }
        List<R> mapped = new ArrayList<>(items.size());
        for (T item : items) {
            mapped.add(function.apply(item));
        }
        return Collections.unmodifiableList(mapped);
    }
}
