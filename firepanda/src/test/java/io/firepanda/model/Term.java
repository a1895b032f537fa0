package io.firepanda.model;

import io.firepanda.Expr;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An expression of whole numbers, beside what it means in plain Java.
 *
 * @param values a value for each of some rows, which are all that the expression sees: a frame, a partition or a group
 */
record Term(Expr expr, Function<List<List<Long>>, List<Long>> values, Set<Trait> traits) {
    enum Trait {
        /** It has an aggregate or a window function, and so can take {@code over}. */
        READS_OTHER_ROWS,
        /** Its values depend on the order of the rows. */
        READS_ORDER,
        /** The manual promises that a verb with it leaves the rows where they were. */
        KEEPS_ORDER,
        /** It has one of SQL's windows, after which there is no promised order. */
        LOSES_ORDER
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }

    List<Long> of(List<List<Long>> rows) {
        return values.apply(rows);
    }

    /** An expression around this one, with its traits and some more. */
    Term then(Expr outer, Function<List<List<Long>>, List<Long>> meaning, Trait... more) {
        return new Term(
                outer, meaning, Stream.concat(traits.stream(), Stream.of(more)).collect(Collectors.toSet()));
    }

    Trait[] traitArray() {
        return traits.toArray(Trait[]::new);
    }
}
