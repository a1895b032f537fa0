package io.firepanda.internal.io;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.BatchSink;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.types.Schema;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * A folder that several processes write. Each puts its files in a hidden folder, under names that no other attempt has. The one that
 * began the write then commits the files of one attempt of each, so a writer that is run twice is seen once.
 */
public final class SharedWrite implements AutoCloseable {
    private final String name;
    private final FolderUpdate update;

    /**
     * A file in the hidden folder.
     *
     * @param folders those of its partition
     */
    public record StagedFile(List<String> folders, String name) implements Serializable {}

    private SharedWrite(String name, FolderUpdate update) {
        this.name = name;
        this.update = update;
    }

    public static SharedWrite begin(FileReference folder, Schema schema, QueryContext context) {
        WriteTarget target = FileFormats.target(folder, schema, context);
        try {
            return new SharedWrite(target.name(), target.beginUpdate());
        } catch (IOException e) {
            throw DataFile.failure("write", target.name(), e);
        }
    }

    /** Makes the hidden folder, and gives the name that writers know it by. */
    public String openStaging() {
        FileSink.attempt(name, update::createStaging);
        return update.stagingName();
    }

    /** One attempt of one writer. It takes rows sorted by {@link FileFormats#partitionKeys}, and tells of each file that it starts. */
    public static BatchSink writer(
            FileReference folder, Schema schema, String staging, Consumer<StagedFile> started, QueryContext context) {
        WriteTarget target = FileFormats.target(folder, schema, context);
        HiveFolder.Staging files = folders -> {
            String file = "new-" + UUID.randomUUID();
            started.accept(new StagedFile(folders, file));
            return target.path().resolve(staging).resolve(file);
        };
        try {
            return target.partitioning().keys().isEmpty()
                    ? FileSink.create(target.name(), files.add(List.of()).create(), target.encoder())
                    : target.partitionedSink(files, context);
        } catch (IOException e) {
            throw DataFile.failure("write", target.name(), e);
        }
    }

    /** Moves the files of each writer to their places. Their names sort as the writers do. */
    public void commit(List<List<StagedFile>> writers) {
        String digits = "%0" + String.valueOf(writers.size() - 1).length() + "d";
        for (int writer = 0; writer < writers.size(); writer++) {
            String number = String.format(Locale.ROOT, digits, writer);
            writers.get(writer).forEach(file -> update.adopt(file.folders(), file.name(), number));
        }
        FileSink.attempt(name, update::commit);
    }

    /** Without a commit, the folder is left as it was. */
    @Override
    public void close() {
        FileSink.attempt(name, update::close);
    }
}
