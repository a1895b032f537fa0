package io.firepanda.internal.spark.task;

import io.firepanda.internal.core.source.BatchSink;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.io.SharedWrite;
import io.firepanda.internal.plan.json.SchemaText;
import io.firepanda.types.DataType;
import java.io.Serializable;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writes a task's rows as its part of a {@link SharedWrite}. Its result is the files. */
public record FolderOutput(String format, String folder, Map<String, String> options, SchemaText schema, String staging)
        implements TaskOutput {
    /** The files of one attempt. */
    public record Written(List<SharedWrite.StagedFile> files) implements Serializable {}

    @Override
    public Writer open(List<DataType> types, TaskRun task) {
        List<SharedWrite.StagedFile> files = new ArrayList<>();
        BatchSink sink = SharedWrite.writer(
                new FileReference(format, List.of(folder), options),
                schema.schema(),
                staging,
                files::add,
                task.context());
        return new Writer() {
            @Override
            public void write(Batch batch) {
                sink.write(batch);
            }

            @Override
            public Serializable finish() {
                sink.commit();
                return new Written(files);
            }

            @Override
            public void close() {
                sink.close();
            }
        };
    }
}
