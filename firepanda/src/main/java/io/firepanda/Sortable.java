package io.firepanda;

/** A sort key: an expression, which sorts ascending, or one with a direction. */
public sealed interface Sortable permits Expr, SortOrder {}
