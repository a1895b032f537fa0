package io.firepanda.internal.io.parquet.encoding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.firepanda.errors.DataException;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.io.binary.ByteCursor;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.apache.parquet.format.CompressionCodec;
import org.junit.jupiter.api.Test;

class SnappyTest {
    @Test
    void decodesWhatTheLibraryEncodes() {
        Random random = new Random(1);
        for (int attempt = 0; attempt < 2000; attempt++) {
            byte[] plain = repetitive(random, attempt % 100 == 99 ? 200_000 : attempt);
            SnappyCompressor library = new SnappyCompressor();
            byte[] block = new byte[library.maxCompressedLength(plain.length)];
            int length = library.compress(plain, 0, plain.length, block, 0, block.length);
            assertThat(Arrays.equals(decode(Arrays.copyOf(block, length), plain.length), plain))
                    .as("attempt " + attempt)
                    .isTrue();
        }
    }

    @Test
    void theLibraryDecodesWhatWeEncodeAndItIsAboutAsSmall() {
        Random random = new Random(2);
        SnappyEncoder encoder = new SnappyEncoder();
        SnappyCompressor library = new SnappyCompressor();
        long ours = 0;
        long theirs = 0;
        for (int attempt = 0; attempt < 2000; attempt++) {
            int size = attempt % 50 == 49 ? ((1 + attempt % 3) << 16) - 20 + attempt / 50 : attempt;
            byte[] plain = attempt % 7 == 0 ? new byte[size] : repetitive(random, size);
            if (attempt % 14 == 0) {
                random.nextBytes(plain);
            }
            ByteBuilder block = new ByteBuilder();
            encoder.encode(plain, size, block);
            byte[] decoded = new byte[size];
            assertThat(new SnappyDecompressor().decompress(block.bytes(), 0, block.length(), decoded, 0, size))
                    .isEqualTo(size);
            assertThat(Arrays.equals(decoded, plain)).as("attempt " + attempt).isTrue();
            assertThat(Arrays.equals(decode(Arrays.copyOf(block.bytes(), block.length()), size), plain))
                    .isTrue();
            byte[] room = new byte[library.maxCompressedLength(size)];
            ours += block.length();
            theirs += library.compress(plain, 0, size, room, 0, room.length);
        }
        assertThat(ours).isLessThan(theirs + theirs / 10);
    }

    @Test
    void decodesTheLongFormsThatTheLibraryNeverWrites() {
        assertThat(decode(hex("08 fc01000000 6162 1702000000"), 8))
                .asString(StandardCharsets.UTF_8)
                .isEqualTo("abababab");
        assertThat(decode(hex("03 f8000000 61 00 62 0302000000"), 3))
                .asString(StandardCharsets.UTF_8)
                .isEqualTo("aba");
    }

    @Test
    void refusesOffsetsAndLengthsThatLeaveTheBlock() {
        for (String block : List.of(
                "05 0061 0100",
                "05 0061 0102",
                "05 0061 0109",
                "05 0061",
                "05 106162",
                "05 0061 01",
                "05 0061 0501",
                "05 fcffffffff",
                "05 0061 0fffffffff",
                "04 0061 0101")) {
            assertThatThrownBy(() -> decode(hex(block), 5)).as(block).isInstanceOf(DataException.class);
        }
    }

    /** Stretches of noise, and copies of every length from near and far. */
    private static byte[] repetitive(Random random, int size) {
        byte[] bytes = new byte[size];
        for (int at = 0; at < size; ) {
            int offset =
                    at == 0 || random.nextBoolean() ? 0 : 1 + random.nextInt(Math.min(at, 1 << random.nextInt(17)));
            for (int end = Math.min(size, at + 1 + random.nextInt(1 << random.nextInt(10))); at < end; at++) {
                bytes[at] = offset == 0 ? (byte) random.nextInt() : bytes[at - offset];
            }
        }
        return bytes;
    }

    private static byte[] decode(byte[] block, int size) {
        byte[] out = new byte[size + ByteCursor.PADDING];
        new PageDecompressor().decompress(CompressionCodec.SNAPPY, ByteCursor.copyOf(block), out, size);
        return Arrays.copyOf(out, size);
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits.replace(" ", ""));
    }
}
