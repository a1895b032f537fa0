package io.firepanda.internal.io;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.FirepandaException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.io.filesystem.FileVersion;
import io.firepanda.internal.io.format.DataFile;
import io.firepanda.internal.io.format.FileFormat;
import io.firepanda.internal.io.format.OpenFile;
import io.firepanda.internal.io.format.Options;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.SoftReference;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Remembers the schemas of the files that were opened last, since a query opens its files each time it is bound. */
final class OpenFiles {
    private static final int CAPACITY = 4096;

    /** A small file can be written twice within one tick of its file system's clock, the slowest of which is this. */
    private static final Duration CLOCK_TICK = Duration.ofSeconds(2);

    private static final long SMALL_FILE_BYTES = 1 << 20;

    /** Fewer footers are read in the time that a thread takes to wake. */
    private static final int MIN_FILES_TO_SHARE = 8;

    /** It holds no path, which would keep a user's file system from being collected. */
    private record Key(FileFormat format, String name, FileVersion version, Options options) {}

    private static final Map<Key, SoftReference<OpenFile>> RECENT = new LinkedHashMap<>(16, 0.75f, true);

    private OpenFiles() {}

    /** Opens files side by side. If several cannot be opened, the error is that of the first in the list. */
    static List<OpenFile> openAll(FileFormat format, List<DataFile> files, Options options, QueryContext context) {
        OpenFile[] opened = new OpenFile[files.size()];
        AtomicBoolean hasFailed = new AtomicBoolean();
        context.scheduler().forEachTask(files.size(), files.size() < MIN_FILES_TO_SHARE ? 0 : Long.MAX_VALUE, index -> {
            try {
                if (!hasFailed.get()) {
                    opened[index] = open(format, files.get(index), options, context);
                }
            } catch (FirepandaException raisedAgainBelow) {
                hasFailed.set(true);
            }
        });
        return IntStream.range(0, opened.length)
                .mapToObj(index ->
                        opened[index] != null ? opened[index] : open(format, files.get(index), options, context))
                .toList();
    }

    private static OpenFile open(FileFormat format, DataFile file, Options options, QueryContext context) {
        context.checkCancelled();
        Key key = new Key(format, file.name(), file.version(), options);
        OpenFile opened = recall(key);
        if (opened != null && opened.file().equals(file)) {
            return opened;
        }
        try {
            opened = format.open(file, options, context);
        } catch (IOException e) {
            context.checkCancelled();
            throw DataFile.failure("read", file.name(), e);
        } catch (UncheckedIOException e) {
            context.checkCancelled();
            throw DataFile.failure("read", file.name(), requireNonNull(e.getCause()));
        }
        if (file.size() > SMALL_FILE_BYTES
                || file.version().modified().plus(CLOCK_TICK).isBefore(context.startTime())) {
            remember(key, opened);
        }
        return opened;
    }

    private static synchronized @Nullable OpenFile recall(Key key) {
        SoftReference<OpenFile> known = RECENT.get(key);
        return known == null ? null : known.get();
    }

    private static synchronized void remember(Key key, OpenFile opened) {
        RECENT.put(key, new SoftReference<>(opened));
        if (RECENT.size() > CAPACITY) {
            RECENT.remove(RECENT.keySet().iterator().next());
        }
    }
}
