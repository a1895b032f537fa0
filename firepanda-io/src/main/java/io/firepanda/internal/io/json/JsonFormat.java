package io.firepanda.internal.io.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import io.firepanda.internal.core.Lists;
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
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads JSON Lines or one array of records, and writes JSON Lines. */
public final class JsonFormat implements FileFormat {
    private static final int HEAD_BYTES = 1 << 12;

    @Override
    public Set<String> readOptions() {
        return Stream.concat(
                        TextFile.OPTIONS.stream(),
                        Stream.of(
                                "buffer_size",
                                "columns",
                                "format",
                                "ignore_errors",
                                "maximum_object_size",
                                "maximum_sample_files",
                                "sample_size"))
                .collect(Collectors.toSet());
    }

    @Override
    public Set<String> writeOptions() {
        return Set.of("compression");
    }

    @Override
    public OpenFile open(DataFile file, Options options, QueryContext context) throws IOException {
        TextFile text = TextFile.of(file, options);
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
        boolean ignoresErrors = options.flag("ignore_errors", false);
        if (ignoresErrors
                && framing == Framing.SEQUENCE
                && (format.equals("newline_delimited")
                        || (format.equals("auto") && BrokenLines.isLineOfItsOwn(head, start)))) {
            framing = Framing.LINES;
        }
        Framing chosen = framing;
        Shape shape = Shape.ofRecords();
        LongSummaryStatistics broken = new LongSummaryStatistics();
        BlockIndex index = new Survey(text, chosen, Block.bytes(options), context)
                .run(start, () -> (data, block) -> inspect(text, chosen, data, block, shape, broken));
        List<String> warnings = broken.getCount() == 0
                ? text.warnings()
                : Lists.concat(
                        text.warnings(),
                        List.of(file.name() + ": " + broken.getCount()
                                + " of its lines are broken, and have no values. The first is line "
                                + text.linesAt(broken.getMin())[0]));
        return JsonFile.of(index, chosen, shape, declared, ignoresErrors).withWarnings(warnings);
    }

    private static Survey.Findings inspect(
            TextFile text, Framing framing, byte[] data, Block block, Shape whole, LongSummaryStatistics allBroken) {
        LongSummaryStatistics broken = new LongSummaryStatistics();
        Shape shape = Shape.ofRecords();
        TokenText scalars = new TokenText();
        int rows = 0;
        try (JsonParser parser = framing.open(data, block, broken)) {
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
        return new Survey.Findings(rows, () -> {
            whole.add(shape);
            allBroken.combine(broken);
        });
    }

    /** Every file gets the keys of all of them. */
    @Override
    public List<OpenFile> reconcile(List<OpenFile> opened) {
        List<JsonFile> files = opened.stream().map(JsonFile.class::cast).toList();
        Shape all = Shape.ofRecords();
        files.forEach(file -> all.add(file.shape()));
        JsonFile first = JsonFile.of(
                files.get(0).index(),
                files.get(0).framing(),
                all,
                files.get(0).declared(),
                files.get(0).ignoresErrors());
        return files.stream()
                .<OpenFile>map(file -> new JsonFile(
                        file.index(),
                        file.framing(),
                        all,
                        first.declared(),
                        first.ignoresErrors(),
                        first.record(),
                        first.schema(),
                        first.doubts(),
                        file.remarks()))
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
