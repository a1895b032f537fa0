package io.firepanda.internal.exec.function.statistic;

import io.firepanda.internal.core.number.Int128;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.kernel.Accumulator;
import io.firepanda.internal.exec.kernel.Elementwise;
import io.firepanda.internal.exec.kernel.FoldAccumulator;
import io.firepanda.internal.exec.kernel.NarrowView;
import io.firepanda.types.DataType;
import java.util.Arrays;
import java.util.function.LongBinaryOperator;

/** Folds booleans or integers of any width with a bitwise operation. */
final class WordFold extends FoldAccumulator {
    private final long identity;
    private final LongBinaryOperator operation;
    private final Int128Vector folded = new Int128Vector(DataType.HUGEINT);
    private final Elementwise.Loops loops;
    private boolean[] seen = new boolean[0];

    WordFold(DataType type, long identity, LongBinaryOperator operation) {
        super(type);
        this.identity = identity;
        this.operation = operation;
        this.loops = Elementwise.loopsOf(operation);
    }

    @Override
    public void ensureGroups(int groupCount) {
        while (folded.size() < groupCount) {
            folded.setLong(folded.addRow(), identity);
        }
        seen = seen.length >= groupCount ? seen : Arrays.copyOf(seen, folded.low().length);
    }

    @Override
    public void update(Vector[] arguments, int[] groups, int count) {
        loops.fold(NarrowView.target(arguments[0]), groups, operation, folded.low(), count);
        if (arguments[0] instanceof Int128Vector wide) {
            loops.fold(wide.high(), groups, operation, folded.high(), count);
        }
        for (int row = 0; row < count; row++) {
            seen[groups[row]] = true;
        }
    }

    @Override
    public void merge(Accumulator source, int[] sourceGroups, int[] groups, int count) {
        WordFold other = (WordFold) source;
        Int128 value = new Int128();
        for (int index = 0; index < count; index++) {
            if (other.seen[sourceGroups[index]]) {
                fold(groups[index], value.load(other.folded, sourceGroups[index]));
            }
        }
    }

    private void fold(int group, Int128 value) {
        seen[group] = true;
        folded.set(
                group,
                operation.applyAsLong(folded.high()[group], value.high()),
                operation.applyAsLong(folded.low()[group], value.low()));
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        Int128 value = new Int128();
        for (int row = 0; row < count; row++) {
            value.load(folded, firstGroup + row).store(out, row);
            if (!seen[firstGroup + row]) {
                out.setNull(row);
            }
        }
    }

    @Override
    public long retainedBytes() {
        return folded.retainedBytes();
    }
}
