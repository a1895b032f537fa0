package io.firepanda.internal.exec.kernel;

import io.firepanda.internal.core.vector.Hashes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a text argument, such as a pattern or a format, compiles to. The first texts are compiled only once, since a join with a table of
 * patterns goes through them again for each row, and any other whenever it differs from the one before.
 */
public final class Compiled<T> {
    /** What is kept is not counted, so it is little. */
    private static final int MAX_KEPT_BYTES = 1 << 21;

    private static final int BYTES_PER_ENTRY = 1 << 9;
    private static final int BYTES_PER_CHARACTER = 1 << 7;

    private final int[] positions;
    private final boolean isConstant;
    private final Function<Row, T> compiler;

    /** By the hash of their texts. */
    private final Map<Long, Entry<T>> kept = new HashMap<>();

    private long keptBytes;
    private @Nullable Entry<T> last;

    private record Entry<T>(List<byte[]> texts, T compiled) {}

    /** Something compiled whose size does not follow from the length of its text. */
    public interface Large {
        long retainedBytes();
    }

    /** Compiles from the arguments at these positions; those that the call leaves out are ignored. */
    public Compiled(KernelCall call, Function<Row, T> compiler, int... positions) {
        this.positions = Arrays.stream(positions)
                .filter(position -> position < call.types().size())
                .toArray();
        this.compiler = compiler;
        isConstant = Arrays.stream(this.positions).allMatch(position -> call.constant(position) != null);
    }

    public T get(Row row) {
        Entry<T> entry = last;
        if (entry == null || !(isConstant || isOf(row, entry))) {
            entry = findOrCompile(row);
            last = entry;
        }
        return entry.compiled;
    }

    private Entry<T> findOrCompile(Row row) {
        long hash = 0;
        long bytes = BYTES_PER_ENTRY;
        for (int position : positions) {
            hash = Hashes.combine(hash, row.argument(position).hash(row.index()));
            bytes += (long) BYTES_PER_CHARACTER
                    * row.argument(position).asBytes().length(row.index());
        }
        Entry<T> entry = kept.get(hash);
        if (entry != null && isOf(row, entry)) {
            return entry;
        }
        List<byte[]> texts = new ArrayList<>(positions.length);
        for (int position : positions) {
            texts.add(row.getBytes(position));
        }
        entry = new Entry<>(texts, compiler.apply(row));
        bytes += entry.compiled instanceof Large large ? large.retainedBytes() : 0;
        if (keptBytes + bytes <= MAX_KEPT_BYTES) {
            kept.put(hash, entry);
            keptBytes += bytes;
        }
        return entry;
    }

    private boolean isOf(Row row, Entry<T> entry) {
        for (int index = 0; index < positions.length; index++) {
            byte[] text = entry.texts.get(index);
            if (!row.argument(positions[index]).asBytes().valueEquals(row.index(), text, 0, text.length)) {
                return false;
            }
        }
        return true;
    }
}
