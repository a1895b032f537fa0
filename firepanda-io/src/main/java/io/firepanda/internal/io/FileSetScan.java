package io.firepanda.internal.io;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.FileAccessException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.SplitReader;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.io.format.DataFile;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reads the splits of a set of files. A reader has one file open at a time, and adds the columns that come from its path. */
final class FileSetScan implements Scan {
    private final List<FilePart> parts;
    private final int[] columns;
    private final Widening widening;
    private final QueryContext context;
    private final Map<Integer, Scan> scans = new ConcurrentHashMap<>();

    FileSetScan(List<FilePart> parts, int[] columns, Widening widening, QueryContext context) {
        this.widening = widening;
        this.parts = parts;
        this.columns = columns;
        this.context = context;
    }

    @Override
    public SplitReader newReader() {
        return new PartReader();
    }

    @Override
    public void close() {
        scans.values().forEach(Scan::close);
    }

    private final class PartReader implements SplitReader {
        private int part = -1;
        private @Nullable SplitReader reader;
        private @Nullable PartBatch batch;

        @Override
        public void open(Split split) {
            FileSplit wanted = (FileSplit) split;
            try {
                if (part != wanted.part()) {
                    moveTo(wanted.part());
                }
                requireNonNull(reader).open(wanted.range());
            } catch (UncheckedIOException e) {
                throw failure(e);
            }
        }

        private void moveTo(int index) {
            close();
            part = index;
            FilePart file = parts.get(index);
            reader = scans.computeIfAbsent(index, unused -> file.scan(columns, context))
                    .newReader();
            batch = file.constants().isEmpty() && file.widened().isEmpty()
                    ? null
                    : new PartBatch(file, columns, widening, context);
        }

        @Override
        public @Nullable Batch next() {
            try {
                Batch stored = requireNonNull(reader).next();
                return stored == null || batch == null ? stored : batch.around(stored);
            } catch (UncheckedIOException e) {
                throw failure(e);
            }
        }

        private FileAccessException failure(UncheckedIOException cause) {
            // An interrupt closes the channel that it meets.
            context.checkCancelled();
            return DataFile.failure("read", parts.get(part).file().name(), requireNonNull(cause.getCause()));
        }

        @Override
        public void close() {
            SplitReader last = reader;
            reader = null;
            if (last != null) {
                last.close();
            }
        }
    }
}
