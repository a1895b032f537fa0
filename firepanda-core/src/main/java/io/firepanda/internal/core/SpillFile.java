package io.firepanda.internal.core;

import static java.util.Objects.requireNonNull;

import io.firepanda.errors.CancelledException;
import io.firepanda.errors.FileAccessException;
import io.firepanda.errors.FirepandaException;
import io.firepanda.errors.MemoryLimitException;
import io.firepanda.internal.core.memory.Faults;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.core.memory.Usage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One operator's temporary file, which any number of workers append to and read. Only its owner may open it, and the
 * system removes it when it is closed or the process dies.
 */
public final class SpillFile implements AutoCloseable {
    /** The JDK keeps a native buffer as large as the largest transfer for each thread, so transfers are kept small. */
    private static final int MAX_TRANSFER_BYTES = 1 << 18;

    private final String holder;
    private final QueryContext context;
    private final Usage usage;
    private final FileChannel channel;
    private final AtomicLong size = new AtomicLong();

    public SpillFile(String holder, QueryContext context, Usage usage) {
        this.holder = holder;
        this.context = context;
        this.usage = usage;
        try {
            channel = create(context.settings().tempDirectory());
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static FileChannel create(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        FileAttribute<?>[] ownerOnly =
                folder.getFileSystem().supportedFileAttributeViews().contains("posix")
                        ? new FileAttribute<?>[] {
                            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
                        }
                        : new FileAttribute<?>[0];
        return FileChannel.open(
                folder.resolve("firepanda-" + UUID.randomUUID() + ".spill"),
                Set.of(
                        StandardOpenOption.CREATE_NEW,
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.DELETE_ON_CLOSE),
                ownerOnly);
    }

    /** Appends the first {@code length} bytes, and gives their offset. */
    public long append(byte[] bytes, int length) {
        long offset = size.getAndAdd(length);
        MemoryPool memory = context.memory();
        if (memory.adjustSpilled(length) > memory.spillLimit()) {
            throw new MemoryLimitException("Out of memory in " + holder + ": spill files would pass the"
                    + " max_temp_directory_size of " + MemoryPool.size(memory.spillLimit()) + ".");
        }
        try {
            memory.reach(Faults.Point.SPILL_WRITE);
            for (int done = 0; done < length; ) {
                done += channel.write(transfer(bytes, done, length), offset + done);
            }
        } catch (IOException e) {
            throw failure(e);
        } catch (UncheckedIOException e) {
            throw failure(requireNonNull(e.getCause()));
        }
        usage.addSpilled(length);
        context.account().usage().addSpilled(length);
        return offset;
    }

    /** Fills the first {@code length} bytes. */
    public void read(long offset, byte[] bytes, int length) {
        try {
            for (int done = 0; done < length; ) {
                int count = channel.read(transfer(bytes, done, length), offset + done);
                if (count < 0) {
                    throw new IOException("the file has been cut short");
                }
                done += count;
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static ByteBuffer transfer(byte[] bytes, int done, int length) {
        return ByteBuffer.wrap(bytes, done, Math.min(MAX_TRANSFER_BYTES, length - done));
    }

    private FirepandaException failure(IOException cause) {
        // Interrupting one thread closes the channel for all.
        return cause instanceof ClosedChannelException
                ? new CancelledException("The query was cancelled because its thread was interrupted")
                : new FileAccessException(
                        "Cannot spill " + holder + " to the temp_directory "
                                + context.settings().tempDirectory() + ": " + cause,
                        cause);
    }

    @Override
    public void close() {
        context.memory().adjustSpilled(-size.getAndSet(0));
        try {
            channel.close();
        } catch (IOException e) {
            context.warn("A spill file could not be closed: " + e);
        }
    }
}
