package io.firepanda.internal.spark.task;

import io.firepanda.internal.core.hash.Keys;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.Scratch;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.plan.function.JavaScalar;
import io.firepanda.types.DataType;
import java.io.Serializable;
import java.io.Writer;
import java.util.List;
import java.util.stream.IntStream;

/** Makes a Bloom filter of the keys of a join's build side, which are all its columns. The task's result is the filter's words. */
public record BloomOutput(long rows) implements TaskOutput {
    /** With three bits set in one word, this gives at most about 3% false positives, and the power of two above it fewer. */
    private static final int BITS_PER_KEY = 8;

    /** The filter as a function of a probe row's keys: false only if no build row has them. */
    public record Test(Shipped<long[]> filter) implements JavaScalar.Body {
        @Override
        public void apply(Vector[] keys, Vector out, int count) {
            long[] words = filter.get();
            long[] results = out.asLongs().values();
            Keys.hash(keys, 0, count, results);
            for (int row = 0; row < count; row++) {
                long missing = bits(results[row]) & ~words[word(results[row], words)];
                results[row] = ~(missing | -missing) >>> (Long.SIZE - 1);
            }
        }
    }

    @Override
    public Writer open(List<DataType> types, TaskRun task) {
        long[] words = new long[(int) (2 * Long.highestOneBit(1 + rows * BITS_PER_KEY / Long.SIZE))];
        Scratch scratch = new Scratch();
        return new Writer() {
            @Override
            public void write(Batch batch) {
                long[] hashes = scratch.longs(batch.size());
                Keys.hash(
                        IntStream.range(0, types.size()).mapToObj(batch::column).toArray(Vector[]::new),
                        0,
                        batch.size(),
                        hashes);
                for (int row = 0; row < batch.size(); row++) {
                    words[word(hashes[row], words)] |= bits(hashes[row]);
                }
            }

            @Override
            public Serializable finish() {
                return words;
            }
        };
    }

    private static int word(long hash, long[] words) {
        return (int) (hash >>> Integer.SIZE) & (words.length - 1);
    }

    private static long bits(long hash) {
        return 1L << hash | 1L << (hash >>> 6) | 1L << (hash >>> 12);
    }
}
