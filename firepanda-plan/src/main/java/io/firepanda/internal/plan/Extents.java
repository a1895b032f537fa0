package io.firepanda.internal.plan;

import io.firepanda.internal.plan.guard.Limits;
import java.util.Arrays;

/** The height and the written-out size of each entry of an arena, and the heap that all of them take. */
final class Extents {
    private int[] heights = new int[16];
    private int[] sizes = new int[16];
    private int count;
    private int tallest;
    private long bytes;

    /** Records the next entry, or refuses it if it is past a limit. */
    void add(int height, long size, long heapBytes) {
        Limits.checkHeight(height);
        Limits.checkExpressionSize(size);
        Limits.checkArenaBytes(bytes + heapBytes);
        if (count == heights.length) {
            heights = Arrays.copyOf(heights, 2 * count);
            sizes = Arrays.copyOf(sizes, 2 * count);
        }
        heights[count] = height;
        sizes[count++] = (int) size;
        tallest = Math.max(tallest, height);
        bytes += heapBytes;
    }

    int height(int index) {
        return heights[index];
    }

    int size(int index) {
        return sizes[index];
    }

    int tallest() {
        return tallest;
    }
}
