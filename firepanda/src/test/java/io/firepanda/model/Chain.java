package io.firepanda.model;

import io.firepanda.LazyFrame;
import java.util.List;

/**
 * A frame beside the rows that it must have.
 *
 * @param isOrdered whether the manual promises that they come in this order
 * @param steps how it was made, for the message of a failure
 */
record Chain(LazyFrame frame, List<String> names, List<List<Long>> rows, boolean isOrdered, List<String> steps) {
    Chain then(String step, LazyFrame next, List<String> newNames, List<List<Long>> newRows, boolean ordered) {
        return new Chain(next, newNames, newRows, ordered, Lists.concat(steps, List.of(step)));
    }

    /** After a verb that keeps the columns and the order. */
    Chain then(String step, LazyFrame next, List<List<Long>> newRows) {
        return then(step, next, names, newRows, isOrdered);
    }

    /** In a known order: if none is promised, sorted by all columns. */
    Chain ordered() {
        return isOrdered
                ? this
                : then("sort all", frame.sort(names.toArray(String[]::new)), names, Lists.sorted(rows), true);
    }

    /** Ready for a verb with these terms. */
    Chain readyFor(List<Term> terms) {
        return terms.stream().anyMatch(term -> term.has(Term.Trait.READS_ORDER)) ? ordered() : this;
    }

    boolean staysOrdered(List<Term> terms) {
        return isOrdered
                && (terms.stream().anyMatch(term -> term.has(Term.Trait.KEEPS_ORDER))
                        || terms.stream().noneMatch(term -> term.has(Term.Trait.LOSES_ORDER)));
    }

    /** A column name that no earlier step has used. */
    String newName(int index) {
        return "c" + steps.size() + "_" + index;
    }
}
