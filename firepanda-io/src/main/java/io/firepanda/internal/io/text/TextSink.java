package io.firepanda.internal.io.text;

import io.firepanda.internal.core.source.BatchSink;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.io.format.Options;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.zip.GZIPOutputStream;

/** Writes batches as text, through gzip if the option {@code compression} says so. */
public final class TextSink implements BatchSink {
    private final OutputStream out;
    private final BiConsumer<Batch, ByteBuilder> printer;
    private final ByteBuilder text = new ByteBuilder();

    /** A sink that begins with {@code opening}, and has {@code printer} append each batch's text. */
    public TextSink(OutputStream out, Options options, ByteBuilder opening, BiConsumer<Batch, ByteBuilder> printer)
            throws IOException {
        boolean isGzip =
                options.choice("compression", List.of("none", "gzip"), "none").equals("gzip");
        this.out = isGzip ? new GZIPOutputStream(out, TextFile.BUFFER_BYTES) : out;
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
            if (out instanceof GZIPOutputStream gzip) {
                gzip.finish();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {}
}
