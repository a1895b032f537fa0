package io.firepanda.internal.io.filesystem;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/** Writes a hidden file beside the target and renames it into place, so that a failure leaves the old file whole. */
final class RenamedOutput implements FileOutput {
    private static final int BUFFER_BYTES = 1 << 16;

    private final Path target;
    private final Path temporary;
    private final SeekableByteChannel channel;
    private final OutputStream out;

    private RenamedOutput(Path target) throws IOException {
        this.target = target;
        temporary = target.resolveSibling(".firepanda-" + UUID.randomUUID() + ".tmp");
        channel = Files.newByteChannel(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        out = new BufferedOutputStream(Channels.newOutputStream(channel), BUFFER_BYTES);
    }

    /** A file that exists keeps its permissions, and any links that lead to it. */
    static FileOutput create(Path path) throws IOException {
        if (!Files.exists(path)) {
            return new RenamedOutput(path);
        } else if (!Files.isRegularFile(path)) {
            throw new IOException("it is not a regular file");
        } else if (!Files.isWritable(path)) {
            throw new IOException("it is read-only");
        }
        RenamedOutput output = new RenamedOutput(path.toRealPath());
        try {
            if (Files.getFileAttributeView(path, PosixFileAttributeView.class) != null) {
                Files.setPosixFilePermissions(output.temporary, Files.getPosixFilePermissions(path));
            }
            return output;
        } catch (IOException | RuntimeException e) {
            output.close();
            throw e;
        }
    }

    @Override
    public OutputStream stream() {
        return out;
    }

    @Override
    public void commit() throws IOException {
        finish();
        Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
    }

    /** A rename would replace what is there, or check for it a moment too early. A new link does neither. */
    @Override
    public boolean commitIfAbsent() throws IOException {
        finish();
        try {
            Files.createLink(target, temporary);
            return true;
        } catch (FileAlreadyExistsException taken) {
            return false;
        } catch (UnsupportedOperationException e) {
            throw new IOException("its file system has no hard links, which keep two writers apart", e);
        }
    }

    private void finish() throws IOException {
        out.flush();
        if (channel instanceof FileChannel file) {
            file.force(false);
        }
        channel.close();
    }

    @Override
    public void close() throws IOException {
        try {
            channel.close();
        } finally {
            Files.deleteIfExists(temporary);
        }
    }
}
