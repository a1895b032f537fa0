package io.firepanda.internal.plan;

/** The index of a node in its arena. */
public record NodeId(int index) {}
