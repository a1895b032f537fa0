package io.firepanda.internal.core.memory;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Small blocks of memory that wait to be used again, in a list for each power of two. Together they are under 8 MB. */
final class FreeLists<B> {
    private static final int SMALLEST_BLOCK = 1 << 6;

    /** A larger block takes longer to fill than to free. */
    private static final int LARGEST_BLOCK = 1 << 16;

    private static final int MAX_BYTES_PER_LIST = 1 << 20;

    /** Each block also takes some hundred bytes of the heap. */
    private static final int MAX_BLOCKS_PER_LIST = 1 << 10;

    private final List<Deque<B>> lists = Stream.<Deque<B>>generate(ArrayDeque::new)
            .limit(listOf(LARGEST_BLOCK) + 1L)
            .toList();

    /** The size of the block to allocate for so many bytes. */
    static long blockSize(long bytes) {
        return bytes > LARGEST_BLOCK ? bytes : Long.highestOneBit(2 * Math.max(bytes, SMALLEST_BLOCK) - 1);
    }

    private static int listOf(long blockSize) {
        return Long.numberOfTrailingZeros(blockSize / SMALLEST_BLOCK);
    }

    /** A block of a {@link #blockSize}, or null if none waits. */
    synchronized @Nullable B poll(long blockSize) {
        return blockSize > LARGEST_BLOCK ? null : lists.get(listOf(blockSize)).pollLast();
    }

    /** Keeps a block of a {@link #blockSize}; false if there is no room, and the caller must free it. */
    synchronized boolean offer(B block, long blockSize) {
        if (blockSize > LARGEST_BLOCK) {
            return false;
        }
        Deque<B> list = lists.get(listOf(blockSize));
        return list.size() < Math.min(MAX_BLOCKS_PER_LIST, MAX_BYTES_PER_LIST / blockSize) && list.add(block);
    }
}
