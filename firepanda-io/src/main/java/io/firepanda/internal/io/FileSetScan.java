package io.firepanda.internal.io;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.FileAccessException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.source.Scan;
import io.firepanda.internal.core.source.ScanHints;
import io.firepanda.internal.core.source.Split;
import io.firepanda.internal.core.source.SplitReader;
import io.firepanda.internal.core.vector.Batch;
import io.firepanda.internal.io.format.DataFile;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Reads the splits of a set of files. A reader has one file open at a time, and adds the columns that come from its path. */
public final class FileSetScan implements Scan {
    private final IntFunction<FilePart> parts;
    private final int[] columns;

    private final ScanHints hints;
    private final QueryContext context;
    private final Map<Integer, Scan> scans = new ConcurrentHashMap<>();

    public FileSetScan(IntFunction<FilePart> parts, int[] columns, ScanHints hints, QueryContext context) {
        this.hints = hints;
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
            FilePart file = parts.apply(index);
            reader = scans.computeIfAbsent(index, unused -> file.scan(columns, hints, context))
                    .newReader();
            batch = file.constants().isEmpty() && file.widened().isEmpty()
                    ? null
                    : new PartBatch(file, columns, context);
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
            return DataFile.failure("read", parts.apply(part).file().name(), requireNonNull(cause.getCause()));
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
