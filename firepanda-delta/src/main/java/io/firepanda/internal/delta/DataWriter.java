package io.firepanda.internal.delta;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.BatchSink;
import io.firepanda.internal.delta.log.Actions;
import io.firepanda.internal.io.FileFormats;
import io.firepanda.internal.io.FileSink;
import io.firepanda.internal.io.PartitionedSink;
import io.firepanda.internal.io.PathColumns;
import io.firepanda.internal.io.filesystem.StoragePath;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.format.OpenFile;
import io.firepanda.internal.io.format.Options;
import io.firepanda.internal.io.parquet.ParquetFormat;
import io.firepanda.types.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.io.output.CountingOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes rows of a table's columns to new data files, and notes an {@code add} action for each. */
final class DataWriter implements PartitionedSink.Folder {
    /** A change rewrites whole files, so they are kept small; but large enough for an object store. */
    static final long FILE_BYTES = 128 << 20;

    /** File systems take no longer names. The log has the whole value. */
    private static final int MAX_FOLDER_CHARACTERS = 200;

    private final TableFolder table;
    private final TableColumns columns;
    private final NewFiles newFiles;
    private final QueryContext context;
    private final List<ObjectNode> started = new ArrayList<>();
    private @Nullable CountingOutputStream current;

    DataWriter(TableFolder table, TableColumns columns, NewFiles newFiles, QueryContext context) {
        this.table = table;
        this.columns = columns;
        this.newFiles = newFiles;
        this.context = context;
    }

    BatchSink sink() {
        return new PartitionedSink(table.name(), this, columns.schema, columns.keys, columns.stored, context);
    }

    @Override
    public BatchSink create(List<Value> keys) throws IOException {
        ObjectNode values = Actions.object();
        List<String> folders = new ArrayList<>();
        for (int index = 0; index < keys.size(); index++) {
            String name = columns.schema.field(columns.keys.get(index)).name();
            String text = LogValues.partitionText(keys.get(index), name);
            values.put(name, text);
            String folder = PathColumns.folder(name, text);
            folders.add(folder.substring(0, Math.min(folder.length(), MAX_FOLDER_CHARACTERS)));
        }
        String uri = newFiles.add(folders);
        started.add(Actions.object().put("path", uri).set("partitionValues", values));
        Schema stored = new Schema(Lists.map(columns.stored, columns.schema::field));
        return FileSink.create(table.name(), table.file(uri).create(), out -> {
            CountingOutputStream counted = new CountingOutputStream(out);
            current = counted;
            return new ParquetFormat().create(counted, stored, new Options(Map.of()), context);
        });
    }

    @Override
    public boolean isFileFull() {
        return current != null && current.getByteCount() >= FILE_BYTES;
    }

    /** Once the sink is committed. The statistics are those of each file's footer, which is thus read back. */
    List<ObjectNode> actions() {
        List<DataFile> files = Lists.map(started, add -> {
            StoragePath path = table.file(Actions.text(add, "path"));
            return DataFile.of(path.toString(), path);
        });
        List<OpenFile> contents = FileFormats.openParquet(files, context);
        return IntStream.range(0, files.size())
                .mapToObj(index -> Actions.of(
                        "add",
                        started.get(index)
                                .put("size", files.get(index).size())
                                .put(
                                        "modificationTime",
                                        files.get(index).version().modified().toEpochMilli())
                                .put("stats", LogValues.statisticsOf(contents.get(index)))))
                .toList();
    }
}
