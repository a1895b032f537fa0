package io.firepanda.internal.plan;

/** The set operations. They compare NULLs as equal. */
public enum SetOpKind {
    UNION,
    INTERSECT,
    EXCEPT
}
