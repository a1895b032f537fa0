package io.firepanda.internal.benchmarks;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.firepanda.internal.core.text.FloatText;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.io.binary.ByteCursor;
import io.firepanda.internal.io.parquet.encoding.PageDecompressor;
import io.firepanda.internal.io.parquet.encoding.SnappyEncoder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.apache.parquet.format.CompressionCodec;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Code of our own, beside the library that would do the same work. It keeps its place only while these show a reason. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class LibraryBenchmarks {
    private static final int PAGE_BYTES = 1 << 20;

    private final Random random = new Random(1);
    private final double[] doubles = random.doubles(1000)
            .map(value -> random.nextBoolean() ? value : Math.rint(value * 1e6) / 100)
            .toArray();
    private final byte[] page = page();
    private final byte[] room = new byte[2 * PAGE_BYTES];
    private final ByteBuilder out = new ByteBuilder();
    private final SnappyEncoder encoder = new SnappyEncoder();
    private final SnappyCompressor compressor = new SnappyCompressor();
    private final byte[] block = Arrays.copyOf(room, compressor.compress(page, 0, PAGE_BYTES, room, 0, room.length));
    private final ByteCursor cursor = ByteCursor.copyOf(block);
    private final PageDecompressor decoder = new PageDecompressor();

    /** Half words, and half 64-bit integers that are small: the plain pages of a usual file. */
    private byte[] page() {
        List<byte[]> words = random.longs(500)
                .mapToObj(bits ->
                        (Long.toString(bits >>> 34, Character.MAX_RADIX) + " ").getBytes(StandardCharsets.UTF_8))
                .toList();
        ByteBuffer bytes = ByteBuffer.allocate(PAGE_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        while (bytes.position() < PAGE_BYTES / 2) {
            bytes.put(words.get(random.nextInt(words.size())));
        }
        while (bytes.remaining() >= Long.BYTES) {
            bytes.putLong(random.nextInt(10_000_000));
        }
        return bytes.array();
    }

    @Benchmark
    public byte[] snappyDecodeOurs() {
        decoder.decompress(CompressionCodec.SNAPPY, cursor.fork(), room, PAGE_BYTES);
        return room;
    }

    @Benchmark
    public int snappyDecodeAircompressor() {
        return new SnappyDecompressor().decompress(block, 0, block.length, room, 0, PAGE_BYTES);
    }

    @Benchmark
    public ByteBuilder snappyEncodeOurs() {
        out.truncate(0);
        encoder.encode(page, PAGE_BYTES, out);
        return out;
    }

    @Benchmark
    public int snappyEncodeAircompressor() {
        return compressor.compress(page, 0, PAGE_BYTES, room, 0, room.length);
    }

    @Benchmark
    public ByteBuilder printDoublesOurs() {
        out.truncate(0);
        for (double value : doubles) {
            FloatText.append(value, false, out);
        }
        return out;
    }

    /** This leaves out the rewriting of Java's notation into SQL's, so it flatters the library. */
    @Benchmark
    public ByteBuilder printDoublesJackson() {
        out.truncate(0);
        for (double value : doubles) {
            out.append(NumberOutput.toString(value, true));
        }
        return out;
    }
}
