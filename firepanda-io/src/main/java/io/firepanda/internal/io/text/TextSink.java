package io.firepanda.internal.io.text;

import io.firepanda.internal.core.source.BatchSink;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.io.binary.Aircompressor;
import io.firepanda.internal.io.format.Options;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;

/** Writes batches as text, compressed if the option {@code compression} says so. */
public final class TextSink implements BatchSink {
    private final OutputStream out;
    private final boolean isCompressed;
    private final BiConsumer<Batch, ByteBuilder> printer;
    private final ByteBuilder text = new ByteBuilder();

    /** A sink that begins with {@code opening}, and has {@code printer} append each batch's text. */
    public TextSink(OutputStream out, Options options, ByteBuilder opening, BiConsumer<Batch, ByteBuilder> printer)
            throws IOException {
        OutputStream shielded = CloseShieldOutputStream.wrap(out);
        this.out = switch (options.choice("compression", List.of("none", "gzip", "zstd"), "none")) {
            case "gzip" -> new GZIPOutputStream(shielded, TextFile.BUFFER_BYTES);
            case "zstd" -> Aircompressor.zstdStream(shielded);
            default -> out;
        };
        this.isCompressed = !this.out.equals(out);
        this.printer = printer;
        this.out.write(opening.bytes(), 0, opening.length());
    }

    @Override
    public void write(Batch batch) {
        text.clear();
        printer.accept(batch, text);
        try {
            out.write(text.bytes(), 0, text.length());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void commit() {
        try {
            if (isCompressed) {
                out.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {}
}
