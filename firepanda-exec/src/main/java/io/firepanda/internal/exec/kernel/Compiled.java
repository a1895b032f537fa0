package io.firepanda.internal.exec.kernel;

import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a text argument, such as a pattern or a format, compiles to. It is compiled again only when the text changes. */
public final class Compiled<T> {
    private final int[] positions;
    private final boolean isConstant;
    private final Function<Row, T> compiler;
    private final byte[][] texts;
    private @Nullable T last;

    /** Compiles from the arguments at these positions; those that the call leaves out are ignored. */
    public Compiled(KernelCall call, Function<Row, T> compiler, int... positions) {
        this.positions = Arrays.stream(positions)
                .filter(position -> position < call.types().size())
                .toArray();
        this.compiler = compiler;
        isConstant = Arrays.stream(this.positions).allMatch(position -> call.constant(position) != null);
        texts = new byte[this.positions.length][];
    }

    public T get(Row row) {
        T compiled = last;
        if (compiled == null || !(isConstant || isUnchanged(row))) {
            compiled = compiler.apply(row);
            last = compiled;
            Arrays.setAll(texts, index -> row.getBytes(positions[index]));
        }
        return compiled;
    }

    private boolean isUnchanged(Row row) {
        for (int index = 0; index < positions.length; index++) {
            if (!row.argument(positions[index])
                    .asBytes()
                    .valueEquals(row.index(), texts[index], 0, texts[index].length)) {
                return false;
            }
        }
        return true;
    }
}
