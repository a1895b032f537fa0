package io.firepanda.internal.plan.function;

/** What NULL arguments do. */
public enum NullRule {
    /** Any NULL argument makes a scalar function NULL, and makes an aggregate skip the row. */
    STRICT,
    /** The kernel sees NULLs and decides. */
    CUSTOM
}
