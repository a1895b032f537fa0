package io.firepanda.internal.storage;

import java.util.BitSet;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A set of row ids, as bitmaps over the blocks that have any. */
public final class RowIds {
    private static final int BLOCK_BITS = 12;
    private static final int BLOCK_MASK = (1 << BLOCK_BITS) - 1;

    private final NavigableMap<Long, BitSet> blocks = new TreeMap<>();
    private long lastBlock = -1;
    private BitSet lastBits = new BitSet(0);

    /** False if the id was there already. */
    public boolean add(long id) {
        if (id >>> BLOCK_BITS != lastBlock) {
            lastBlock = id >>> BLOCK_BITS;
            lastBits = block(lastBlock);
        }
        boolean isNew = !lastBits.get((int) id & BLOCK_MASK);
        lastBits.set((int) id & BLOCK_MASK);
        return isNew;
    }

    void addAll(long[] ids, int count) {
        for (int index = 0; index < count; index++) {
            add(ids[index]);
        }
    }

    private BitSet block(long number) {
        return blocks.computeIfAbsent(number, absent -> new BitSet());
    }

    /** Adds those ids of another set that are below a limit. */
    public void addBelow(RowIds other, long limit) {
        other.blocks
                .headMap(limit >>> BLOCK_BITS, true)
                .forEach((number, bits) ->
                        block(number).or(number < limit >>> BLOCK_BITS ? bits : bits.get(0, (int) limit & BLOCK_MASK)));
    }

    public boolean intersects(RowIds other) {
        return other.blocks.entrySet().stream().anyMatch(block -> {
            BitSet own = blocks.get(block.getKey());
            return own != null && own.intersects(block.getValue());
        });
    }

    /** The ids in ascending order, some thousands at a time. */
    Stream<long[]> batches() {
        return blocks.entrySet().stream()
                .map(block -> block.getValue().stream()
                        .mapToLong(bit -> block.getKey() << BLOCK_BITS | bit)
                        .toArray());
    }
}
