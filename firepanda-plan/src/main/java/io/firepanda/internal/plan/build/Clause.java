package io.firepanda.internal.plan.build;

import io.firepanda.errors.BindingException;

/** Where an expression stands, which decides what it may hold. */
enum Clause {
    CONSTANT("a constant"),
    FROM("FROM"),
    VALUES("VALUES"),
    JOIN("a join's condition"),
    WHERE("WHERE"),
    GROUP_BY("GROUP BY"),
    AGGREGATE("an aggregate's arguments"),
    HAVING("HAVING"),
    WINDOW("a window function's arguments"),
    QUALIFY("QUALIFY"),
    SELECT("SELECT"),
    ORDER_BY("ORDER BY"),
    LIMIT("LIMIT");

    private final String description;

    Clause(String description) {
        this.description = description;
    }

    /** Whether it is evaluated after grouping, and so may hold aggregates. */
    boolean followsGrouping() {
        return this == HAVING || this == WINDOW || allowsWindows();
    }

    boolean allowsWindows() {
        return this == QUALIFY || isOutput();
    }

    boolean allowsUnnest() {
        return this == GROUP_BY || isOutput();
    }

    boolean isOutput() {
        return this == SELECT || this == ORDER_BY;
    }

    BindingException forbids(String what) {
        return new BindingException(what + " cannot appear in " + description);
    }
}
