package io.firepanda.internal.exec.expression;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.DoubleVector;
import io.firepanda.internal.core.vector.Int128Vector;
import io.firepanda.internal.core.vector.LongVector;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Vector;

/** A constant, repeated for each row, so that no kernel needs a variant for a constant operand. */
public final class ConstantVector implements Evaluator {
    private final Vector single;
    private final Vector repeated;
    private final Scratch zeros = new Scratch();
    private final boolean isPlainNumber;
    private int filled;

    public ConstantVector(Value value) {
        single = value.toVector();
        repeated = Vector.of(value.type());
        isPlainNumber = !value.isNull()
                && (single instanceof LongVector || single instanceof DoubleVector || single instanceof Int128Vector);
        if (single instanceof LongVector longs) {
            longs.tightenBounds();
        }
    }

    @Override
    public Vector evaluate(Batch batch) {
        int count = batch.size();
        if (count == repeated.size()) {
            return repeated;
        }
        if (isPlainNumber && count <= filled) {
            repeated.resize(count);
            if (single instanceof LongVector longs) {
                repeated.asLongs().setBounds(longs.min(), longs.max());
            }
        } else {
            repeated.gather(single, zeros.ints(count), count);
            filled = count;
        }
        return repeated;
    }
}
