package io.firepanda.internal.io.text;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.source.ScanFailure;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.internal.core.type.TypeDescriptor;
import io.firepanda.internal.io.FileFormats;
import io.firepanda.internal.io.binary.BoxedTable;
import io.firepanda.types.DataType;
import io.firepanda.types.Field;
import io.firepanda.types.Schema;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What a reader of text makes of some bytes, without the engine. */
public record TextTable(BoxedTable table, List<String> warnings) {
    public static TextTable read(String format, String text, Map<String, String> options) {
        return read(format, text.getBytes(StandardCharsets.UTF_8), options);
    }

    public static TextTable read(String format, byte[] bytes, Map<String, String> options) {
        try (MemoryPool memory = new MemoryPool(64 << 20)) {
            QueryContext context = new QueryContext(Settings.defaults(), memory);
            return FileFormats.withStream(
                    new ByteArrayInputStream(bytes),
                    format,
                    options,
                    TypeDescriptor::simpleType,
                    context,
                    source -> new TextTable(BoxedTable.drain(source, List.of(), context), source.warnings()));
        } catch (ScanFailure e) {
            throw e.fault();
        }
    }

    public Schema schema() {
        return table.schema();
    }

    public int rowCount() {
        return table.columns().get(0).size();
    }

    /** A column's payloads. */
    public List<Object> column(String name) {
        return table.columns().get(schema().indexOf(name));
    }

    /** The schema and all rows, each as a tuple. */
    public String shown() {
        DataType tuple = DataType.struct(
                schema().types().stream().map(type -> new Field("", type)).toList());
        StringBuilder text = new StringBuilder(schema().toString());
        for (int row = 0; row < rowCount(); row++) {
            List<Object> cells = new ArrayList<>();
            for (List<Object> column : table.columns()) {
                cells.add(column.get(row));
            }
            text.append(' ').append(TextFormatter.format(new Value(tuple, cells), ZoneOffset.UTC));
        }
        return text.toString();
    }
}
