package io.firepanda.internal.plan;

/** Names a column for the life of a plan: the binding that defined it, and its place in that binding when it was made. */
public record ColumnId(int binding, int index) implements Comparable<ColumnId> {
    @Override
    public int compareTo(ColumnId other) {
        return binding != other.binding ? Integer.compare(binding, other.binding) : Integer.compare(index, other.index);
    }

    @Override
    public String toString() {
        return "#" + binding + "." + index;
    }
}
