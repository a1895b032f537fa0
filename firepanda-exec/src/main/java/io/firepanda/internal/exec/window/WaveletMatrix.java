package io.firepanda.internal.exec.window;

/**
 * A number for each row, indexed to count and to rank the numbers in any frame in O(log n) steps.
 *
 * <p>Each level holds one bit of every number, the highest bit first, and hands the rows on to the next level with its
 * zeros in front and otherwise in order. So a range of rows is two ranges on the next level, one for each bit.
 */
final class WaveletMatrix {
    private final Frames frames;
    private final Level[] levels;

    /** The start and the end of each piece of the frame that is being searched. */
    private final int[] edges;

    private record Level(int bit, long[] words, int[] onesBeforeWord, int zeros) {
        static Level of(int[] numbers, int bit) {
            long[] words = new long[numbers.length / Long.SIZE + 1];
            for (int row = 0; row < numbers.length; row++) {
                words[row / Long.SIZE] |= (long) (numbers[row] >> bit & 1) << row;
            }
            int[] onesBeforeWord = new int[words.length];
            int ones = 0;
            for (int word = 0; word < words.length; word++) {
                onesBeforeWord[word] = ones;
                ones += Long.bitCount(words[word]);
            }
            return new Level(bit, words, onesBeforeWord, numbers.length - ones);
        }

        /** Where on the next level the rows from {@code place} on begin, among those with the given bit. */
        int descend(int place, int one) {
            return descend(place, onesBefore(place), one);
        }

        /** The bit is a number, since a branch on it would be mispredicted half of the time. */
        int descend(int place, int onesBefore, int one) {
            return place - onesBefore + (zeros + 2 * onesBefore - place & -one);
        }

        int onesBefore(int place) {
            int word = place >>> 6;
            return onesBeforeWord[word] + Long.bitCount(words[word] & ((1L << place) - 1));
        }
    }

    /** @param numbers from 0 to the number of rows */
    WaveletMatrix(int[] numbers, Frames frames) {
        this.frames = frames;
        this.edges = new int[2 * frames.pieces()];
        this.levels = new Level[Integer.SIZE - Integer.numberOfLeadingZeros(numbers.length)];
        int[] current = numbers;
        for (int depth = 0; depth < levels.length; depth++) {
            Level level = Level.of(current, levels.length - 1 - depth);
            int[] next = new int[current.length];
            for (int place = 0; place < current.length; place++) {
                next[level.descend(place, current[place] >> level.bit() & 1)] = current[place];
            }
            levels[depth] = level;
            current = next;
        }
    }

    /** How many numbers in a row's frame are below a bound, which is at most the number of rows. */
    int countBelow(int row, int bound) {
        int count = 0;
        for (int piece = 0; piece < frames.pieces(); piece++) {
            int start = frames.start(row, piece);
            count += countBelow(start, Math.max(start, frames.end(row, piece)), bound);
        }
        return count;
    }

    private int countBelow(int from, int to, int bound) {
        int start = from;
        int end = to;
        int count = 0;
        for (Level level : levels) {
            int one = bound >> level.bit() & 1;
            int startOnes = level.onesBefore(start);
            int endOnes = level.onesBefore(end);
            count += end - start - (endOnes - startOnes) & -one;
            start = level.descend(start, startOnes, one);
            end = level.descend(end, endOnes, one);
        }
        return count;
    }

    /** The number that has {@code rank} others before it when a row's frame is sorted. */
    int select(int row, int rank) {
        return frames.pieces() == 1 ? select(frames.start(row, 0), frames.end(row, 0), rank) : search(row, rank);
    }

    private int select(int from, int to, int rank) {
        int start = from;
        int end = to;
        int skip = rank;
        int number = 0;
        for (Level level : levels) {
            int startOnes = level.onesBefore(start);
            int endOnes = level.onesBefore(end);
            int zeros = end - start - (endOnes - startOnes);
            int one = zeros - 1 - skip >>> 31;
            skip -= zeros & -one;
            number |= one << level.bit();
            start = level.descend(start, startOnes, one);
            end = level.descend(end, endOnes, one);
        }
        return number;
    }

    /** As {@link #select(int, int, int)}, through all pieces of a frame at once. */
    private int search(int row, int rank) {
        for (int piece = 0; piece < frames.pieces(); piece++) {
            edges[2 * piece] = frames.start(row, piece);
            edges[2 * piece + 1] = Math.max(edges[2 * piece], frames.end(row, piece));
        }
        int skip = rank;
        int number = 0;
        for (Level level : levels) {
            int zeros = 0;
            for (int edge = 0; edge < edges.length; edge += 2) {
                zeros += level.descend(edges[edge + 1], 0) - level.descend(edges[edge], 0);
            }
            int one = skip >= zeros ? 1 : 0;
            skip -= zeros & -one;
            number |= one << level.bit();
            for (int edge = 0; edge < edges.length; edge++) {
                edges[edge] = level.descend(edges[edge], one);
            }
        }
        return number;
    }
}
