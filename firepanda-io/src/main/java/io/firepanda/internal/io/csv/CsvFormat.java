package io.firepanda.internal.io.csv;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.BatchSink;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.format.FileFormat;
import io.firepanda.internal.io.format.OpenFile;
import io.firepanda.internal.io.format.Options;
import io.firepanda.internal.io.text.Block;
import io.firepanda.internal.io.text.TextFile;
import io.firepanda.internal.io.text.TextSink;
import io.firepanda.types.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;

/** Reads and writes delimited text. */
public final class CsvFormat implements FileFormat {
    @Override
    public Set<String> readOptions() {
        return ReadOptions.NAMES;
    }

    @Override
    public Set<String> writeOptions() {
        return CsvPrinter.OPTIONS;
    }

    @Override
    public OpenFile open(DataFile file, Options options, QueryContext context) throws IOException {
        ReadOptions read = new ReadOptions(options);
        TextFile text = TextFile.of(file, options);
        return new CsvSurvey(text, Sniffer.layout(text, read), read).run(Block.bytes(options), context);
    }

    @Override
    public List<OpenFile> reconcile(List<OpenFile> files) {
        return CsvFile.reconcile(files.stream().map(CsvFile.class::cast).toList());
    }

    @Override
    public BatchSink create(OutputStream out, Schema schema, Options options, QueryContext context) throws IOException {
        CsvPrinter printer = new CsvPrinter(schema, options, context);
        return new TextSink(out, options, printer.opening(), printer::print);
    }
}
