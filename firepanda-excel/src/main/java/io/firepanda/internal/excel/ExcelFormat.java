package io.firepanda.internal.excel;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.source.BatchSink;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.format.OpenFile;
import io.firepanda.internal.io.format.OptionalFormat;
import io.firepanda.internal.io.format.Options;
import io.firepanda.types.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads one sheet of an {@code .xlsx} workbook, and writes a workbook of one sheet. */
public final class ExcelFormat implements OptionalFormat {
    @Override
    public String name() {
        return "xlsx";
    }

    @Override
    public Set<String> readOptions() {
        return ReadOptions.NAMES;
    }

    @Override
    public Set<String> writeOptions() {
        return Set.of("header", "sheet");
    }

    @Override
    public OpenFile open(DataFile file, Options options, QueryContext context) throws IOException {
        return new SheetSurvey(Archive.inspect(file, context), ReadOptions.of(options)).run(context);
    }

    /** A column gets the type that holds its cells in every file. */
    @Override
    public List<OpenFile> reconcile(List<OpenFile> opened) {
        List<SheetFile> files = opened.stream().map(SheetFile.class::cast).toList();
        Map<String, ColumnProfile> byName = new HashMap<>();
        for (SheetFile file : files) {
            file.columns()
                    .forEach(column ->
                            byName.merge(Identifiers.fold(column.name()), column.profile(), ColumnProfile::followedBy));
        }
        return files.stream().<OpenFile>map(file -> file.withProfiles(byName)).toList();
    }

    @Override
    public BatchSink create(OutputStream out, Schema schema, Options options, QueryContext context) {
        return new SheetSink(out, schema, options, context);
    }
}
