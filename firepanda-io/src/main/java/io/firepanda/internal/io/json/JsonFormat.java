package io.firepanda.internal.io.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.BatchSink;
import io.firepanda.internal.core.text.JsonPrinter;
import io.firepanda.internal.core.text.TextCursor;
import io.firepanda.internal.core.vector.ByteBuilder;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.format.FileFormat;
import io.firepanda.internal.io.format.OpenFile;
import io.firepanda.internal.io.format.Options;
import io.firepanda.internal.io.text.Block;
import io.firepanda.internal.io.text.BlockIndex;
import io.firepanda.internal.io.text.Columns;
import io.firepanda.internal.io.text.Survey;
import io.firepanda.internal.io.text.TextFile;
import io.firepanda.internal.io.text.TextSink;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;

/** Reads JSON Lines or one array of records, and writes JSON Lines. */
public final class JsonFormat implements FileFormat {
    private static final int HEAD_BYTES = 1 << 12;

    @Override
    public Set<String> readOptions() {
        return Set.of("buffer_size", "columns", "compression", "encoding", "format", "sample_size");
    }

    @Override
    public Set<String> writeOptions() {
        return Set.of("compression");
    }

    @Override
    public OpenFile open(DataFile file, Options options, QueryContext context) throws IOException {
        TextFile text = TextFile.detect(file, options);
        List<Field> declared = Columns.declared(options, "columns");
        String format = options.choice("format", List.of("auto", "array", "newline_delimited", "unstructured"), "auto");
        byte[] head = text.head(HEAD_BYTES);
        int start = TextFile.markLength(head);
        while (start < head.length && TextCursor.isSpace(head[start])) {
            start++;
        }
        boolean opensArray = start < head.length && head[start] == '[';
        if (format.equals("array") && !opensArray) {
            throw text.errorAt(start, "expected an array");
        }
        Framing framing =
                opensArray && (format.equals("auto") || format.equals("array")) ? Framing.ARRAY : Framing.SEQUENCE;
        Shape shape = Shape.ofRecords();
        try {
            BlockIndex index = new Survey(text, framing, Block.bytes(options), context)
                    .run(start, () -> (data, block) -> inspect(text, framing, data, block, shape));
            return JsonFile.of(index, framing, shape, declared);
        } catch (TextFile.Undecodable e) {
            throw e.error();
        }
    }

    private static Survey.Findings inspect(TextFile text, Framing framing, byte[] data, Block block, Shape whole) {
        Shape shape = Shape.ofRecords();
        TokenText scalars = new TokenText();
        int rows = 0;
        try (JsonParser parser = framing.open(data, block)) {
            try {
                for (; Framing.nextRecord(parser); rows++) {
                    shape.add(parser, scalars);
                }
            } catch (JsonProcessingException e) {
                throw Framing.error(text, block, parser, e);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Survey.Findings(rows, () -> whole.add(shape));
    }

    /** Every file gets the keys of all of them. */
    @Override
    public List<OpenFile> reconcile(List<OpenFile> opened) {
        List<JsonFile> files = opened.stream().map(JsonFile.class::cast).toList();
        Shape all = Shape.ofRecords();
        files.forEach(file -> all.add(file.shape()));
        JsonFile first = JsonFile.of(
                files.get(0).index(), files.get(0).framing(), all, files.get(0).declared());
        return files.stream()
                .<OpenFile>map(file -> new JsonFile(
                        file.index(),
                        file.framing(),
                        all,
                        first.declared(),
                        first.record(),
                        first.schema(),
                        first.warnings()))
                .toList();
    }

    @Override
    public BatchSink create(OutputStream out, Schema schema, Options options, QueryContext context) throws IOException {
        JsonPrinter printer = JsonPrinter.ofRows(
                schema,
                Columns.distinct(schema.names()),
                JsonPrinter.Numbers.FOR_FILES,
                context.settings().timeZone());
        return new TextSink(out, options, new ByteBuilder(), printer::printLines);
    }
}
