package io.firepanda.internal.plan;

import io.firepanda.types.DataType;

/** A column of a node's schema. The label is for EXPLAIN alone: nothing resolves by it, and equality of plans ignores it. */
public record Column(ColumnId id, String label, DataType type) {}
