package io.firepanda.internal.exec.spill;

import io.firepanda.internal.core.hash.Keys;
import io.firepanda.internal.core.jit.OutOfLine;
import io.firepanda.internal.core.memory.Reservation;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.SelectedBatch;
import io.firepanda.internal.core.vector.Selections;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.exec.pipeline.Sink;
import io.firepanda.internal.exec.pipeline.Workspace;
import io.firepanda.internal.exec.rows.RowBuffer;
import io.firepanda.types.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts rows into partitions by the hash of their keys, so that equal keys meet in one that fits in memory or in the
 * cache. A worker gathers a block, and then sorts it by partition, which reads each column once while it is in the
 * cache. One worker's rows keep their order within a partition.
 */
public final class PartitionedRows implements Sink<PartitionedRows> {
    private static final int BITS = 7;

    public static final int PARTITIONS = 1 << BITS;

    /** Each level cuts a partition of the one before by the next bits of the hash, of which there are this many sets. */
    public static final int LEVELS = Long.SIZE / BITS;

    private static final int BLOCK_ROWS = Scan.MORSEL_ROWS / 2;
    private static final int MAX_BLOCK_BYTES = 8 << 20;

    /** The blocks that workers are gathering take at most one part in this many of the budget. */
    private static final int GATHERING_PART = 4;

    private final List<DataType> types;
    private final int[] keyColumns;
    private final int level;
    private final Workspace workspace;
    private final @Nullable Reservation holding;
    private final List<Writer> writers = new ArrayList<>();

    /**
     * An empty set.
     *
     * @param types those of the first columns of the batches, which are kept. Keys may lie after them
     * @param holding holds blocks in memory as far as its budget goes; with null, all are spilled
     */
    public PartitionedRows(
            List<DataType> types, int[] keyColumns, int level, Workspace workspace, @Nullable Reservation holding) {
        this.types = types;
        this.keyColumns = keyColumns;
        this.level = level;
        this.workspace = workspace;
        this.holding = holding;
    }

    /** The hash with the bits that earlier levels used shifted out, so that its top bits are the partition. */
    public static long atLevel(long hash, int level) {
        return hash << level * BITS;
    }

    public List<DataType> types() {
        return types;
    }

    public boolean isEmpty() {
        return writers.isEmpty();
    }

    @Override
    public synchronized Worker newWorker() {
        Writer writer = new Writer();
        writers.add(writer);
        return writer;
    }

    @Override
    public PartitionedRows finish() {
        return this;
    }

    public long rowCount() {
        return IntStream.range(0, PARTITIONS)
                .mapToLong(partition -> PageCursor.rows(pages(partition)))
                .sum();
    }

    public List<Page> pages(int partition) {
        return writers.stream()
                .flatMap(writer -> writer.pages.get(partition).stream())
                .toList();
    }

    private final class Writer implements Worker {
        private final List<List<Page>> pages =
                Stream.<List<Page>>generate(ArrayList::new).limit(PARTITIONS).toList();
        private final Reservation gathering = workspace.reserve();
        private final PageWriter out = new PageWriter(types.size(), workspace);
        private final Vector[] keys = new Vector[keyColumns.length];
        private final Scratch hashScratch = new Scratch();
        private int[] partitions = new int[0];
        private RowBuffer block = new RowBuffer(types);
        private SelectedBatch view = new SelectedBatch(types);
        private Scratch orderScratch = new Scratch();

        @Override
        public boolean accept(Batch batch) {
            int count = batch.size();
            Arrays.setAll(keys, key -> batch.column(keyColumns[key]));
            long[] hashes = hashScratch.longs(count);
            Keys.hash(keys, 0, count, hashes);
            int first = block.size();
            int[] numbers = Vector.grown(partitions, first + count);
            partitions = numbers;
            OutOfLine.run(() -> {
                for (int row = 0; row < count; row++) {
                    numbers[first + row] = (int) (atLevel(hashes[row], level) >>> (Long.SIZE - BITS));
                }
            });
            block.append(batch);
            long bytes = block.retainedBytes();
            gathering.resize(2 * bytes);
            int threads = workspace.execution().context().settings().threads();
            if (bytes > Math.min(MAX_BLOCK_BYTES, gathering.budget() / GATHERING_PART / threads)) {
                seal();
                retire();
            } else if (block.size() >= BLOCK_ROWS) {
                seal();
            }
            return true;
        }

        /** A block that lies within one chunk keeps its dictionaries. */
        @Override
        public void endMorsel() {
            if (block.size() >= BLOCK_ROWS / 2) {
                seal();
            }
        }

        @Override
        public void combine() {
            seal();
            retire();
        }

        /** Lets go of the arrays, which have grown as far as they may. */
        private void retire() {
            block = new RowBuffer(types);
            view = new SelectedBatch(types);
            orderScratch = new Scratch();
            gathering.close();
        }

        private void seal() {
            int[] order = orderScratch.ints(block.size());
            int[] ends = OutOfLine.get(() -> Selections.listByBucket(partitions, block.size(), PARTITIONS, order));
            RowBuffer held = hold(order);
            int[] picked = new int[Math.min(Batch.CAPACITY, block.size())];
            for (int partition = 0, from = 0; partition < PARTITIONS; partition++) {
                for (int count; from < ends[partition]; from += count) {
                    count = Math.min(Batch.CAPACITY, ends[partition] - from);
                    if (held != null) {
                        pages.get(partition).add(new Page.Held(held, from, count));
                    } else {
                        System.arraycopy(order, from, picked, 0, count);
                        out.write(view.pick(block, picked, count), pages.get(partition));
                    }
                }
            }
            out.flush();
            block.clear();
        }

        /** The block in the given order, if there is room to keep it. */
        private @Nullable RowBuffer hold(int[] order) {
            if (holding == null || block.size() == 0 || holding.bytes() + block.retainedBytes() > holding.budget()) {
                return null;
            }
            RowBuffer sorted = new RowBuffer(types);
            sorted.take(block, order);
            holding.add(sorted.retainedBytes() + (long) Page.OVERHEAD_BYTES * PARTITIONS);
            return sorted;
        }
    }
}
