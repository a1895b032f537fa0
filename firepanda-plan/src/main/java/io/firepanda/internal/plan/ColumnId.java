package io.firepanda.internal.plan;

import org.jspecify.annotations.Nullable;

/** Names a column for the life of a plan: the binding that defined it, and its place in that binding when it was made. */
public record ColumnId(int binding, int index) implements Comparable<ColumnId> {
    @Override
    public int compareTo(ColumnId other) {
        return binding != other.binding ? Integer.compare(binding, other.binding) : Integer.compare(index, other.index);
    }

    /** A record's own hash would make the columns of wide, consecutive bindings collide. */
    @Override
    public int hashCode() {
        return binding * 0x9E3779B9 + index;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ColumnId id && binding == id.binding && index == id.index;
    }

    @Override
    public String toString() {
        return "#" + binding + "." + index;
    }
}
