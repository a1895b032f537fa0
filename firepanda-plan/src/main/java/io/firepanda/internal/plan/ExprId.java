package io.firepanda.internal.plan;

/** The index of an expression in its arena. Equal expressions have the same id. */
public record ExprId(int index) {}
