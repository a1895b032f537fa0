package io.firepanda.internal.plan;

import io.firepanda.internal.plan.function.Macro;

/** The index of an expression in its arena. Equal expressions have the same id. */
public record ExprId(int index) implements Macro.Term {}
