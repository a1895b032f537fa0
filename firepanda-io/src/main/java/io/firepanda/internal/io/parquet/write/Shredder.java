package io.firepanda.internal.io.parquet.write;

import io.firepanda.internal.core.vector.ListVector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.io.parquet.schema.Column;
import java.util.Iterator;
import java.util.List;

/** Takes values apart into the levels and values of their leaves. Every column is optional, so each has its own level for NULL. */
final class Shredder {
    private final Column root;
    private final int firstLeaf;
    private final List<LeafBuffer> leaves;

    /** For a top-level column. It takes the arrays of the {@code spent} leaves of another. */
    Shredder(Column root, int rows, List<LeafBuffer> spent) {
        this.root = root;
        Iterator<LeafBuffer> spare = spent.iterator();
        leaves = root.leaves().stream()
                .map(leaf -> new LeafBuffer(leaf, rows, spare.hasNext() ? spare.next() : null))
                .toList();
        firstLeaf = leaves.get(0).leaf().index();
    }

    List<LeafBuffer> leaves() {
        return leaves;
    }

    void add(Vector values, int offset, int count) {
        if (root instanceof Column.Leaf) {
            leaves.get(0).addFlat(values, offset, count);
        } else {
            for (int row = offset; row < offset + count; row++) {
                addValue(root, values, row, 0);
            }
        }
        leaves.forEach(LeafBuffer::endRows);
    }

    private void addValue(Column column, Vector values, int row, int repetition) {
        Column.Levels levels = column.levels();
        if (values.isNull(row)) {
            addGap(column, repetition, levels.defined() - 1);
        } else if (column instanceof Column.Leaf leaf) {
            leaves.get(leaf.index() - firstLeaf).addValue(values, row, repetition);
        } else if (column instanceof Column.StructOf struct) {
            for (int field = 0; field < struct.fields().size(); field++) {
                addValue(struct.fields().get(field), values.asStruct().field(field), row, repetition);
            }
        } else if (column instanceof Column.ListOf list) {
            ListVector lists = values.asList();
            if (lists.length(row) == 0) {
                addGap(column, repetition, levels.defined());
            }
            for (int index = 0; index < lists.length(row); index++) {
                addValue(
                        list.element(),
                        lists.elements(),
                        lists.start(row) + index,
                        index == 0 ? repetition : levels.depth() + 1);
            }
        }
    }

    private void addGap(Column column, int repetition, int definition) {
        for (Column.Leaf leaf : column.leaves()) {
            leaves.get(leaf.index() - firstLeaf).addLevels(repetition, definition);
        }
    }
}
