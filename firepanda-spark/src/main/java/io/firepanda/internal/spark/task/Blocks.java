package io.firepanda.internal.spark.task;

import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.spill.Page;
import io.firepanda.types.DataType;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Encodes the rows that move between JVMs. A block is a plain array, which any of Spark's serializers takes: the task that wrote it,
 * its number among that task's, its rows, and then its columns as spill files hold them.
 */
public final class Blocks {
    /** Blocks arrive in any order. This one is that of their rows, and is the same in every attempt of a task. */
    public static final Comparator<byte[]> IN_ORDER = Comparator.comparingLong(Blocks::place);

    static final int HEADER_BYTES = 3 * Integer.BYTES;

    private final int task;
    private final ByteBuilder scratch = new ByteBuilder();
    private int count;

    /** An encoder for one task. */
    public Blocks(int task) {
        this.task = task;
    }

    /** The task's next block, of the first {@code width} columns of a batch. */
    public byte[] encode(Batch rows, int width) {
        scratch.clear();
        scratch.extend(HEADER_BYTES);
        Page.encode(rows, width, true, scratch);
        ByteBuffer.wrap(scratch.bytes()).putInt(task).putInt(count++).putInt(rows.size());
        return Arrays.copyOf(scratch.bytes(), scratch.length());
    }

    int count() {
        return count;
    }

    public static int task(byte[] block) {
        return ByteBuffer.wrap(block).getInt(0);
    }

    public static int number(byte[] block) {
        return ByteBuffer.wrap(block).getInt(Integer.BYTES);
    }

    static long place(byte[] block) {
        return ByteBuffer.wrap(block).getLong(0);
    }

    static int rows(byte[] block) {
        return ByteBuffer.wrap(block).getInt(2 * Integer.BYTES);
    }

    public static Page page(byte[] block) {
        return new Page.Encoded(block, HEADER_BYTES, rows(block));
    }

    /** All rows of a few blocks, a vector for each column. */
    public static Vector[] decode(List<byte[]> blocks, List<DataType> types) {
        Vector[] columns = Vector.of(types);
        blocks.forEach(block -> page(block).appendTo(columns, new ByteBuilder()));
        return columns;
    }
}
