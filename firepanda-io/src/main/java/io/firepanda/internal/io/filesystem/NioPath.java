package io.firepanda.internal.io.filesystem;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.stream.Stream;

/** A path of any {@code java.nio} file system. */
record NioPath(Path path) implements StoragePath {
    @Override
    public String fileName() {
        return String.valueOf(path.getFileName());
    }

    @Override
    public StoragePath resolve(String child) {
        return new NioPath(path.resolve(child));
    }

    @Override
    public boolean isFile() {
        return path.getFileSystem().isOpen() && Files.isRegularFile(path);
    }

    @Override
    public boolean isFolder(boolean followsLinks) {
        return path.getFileSystem().isOpen()
                && (followsLinks ? Files.isDirectory(path) : Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS));
    }

    @Override
    public FileVersion version() throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(usable(), BasicFileAttributes.class);
        if (!attributes.isRegularFile()) {
            throw new IOException("it is not a regular file");
        }
        return new FileVersion(attributes.size(), attributes.lastModifiedTime().toInstant(), attributes.fileKey());
    }

    @Override
    public List<StoragePath> list(String glob) throws IOException {
        PathMatcher matcher = path.getFileSystem().getPathMatcher("glob:" + glob.replace("{", "\\{"));
        try (Stream<Path> entries = Files.list(usable())) {
            return entries.filter(entry -> matcher.matches(entry.getFileName()))
                    .map(StoragePath::of)
                    .toList();
        }
    }

    @Override
    public FileInput open() throws IOException {
        return GuardedInput.of(new ChannelInput(Files.newByteChannel(usable())), this);
    }

    @Override
    public InputStream openStream() throws IOException {
        return Files.newInputStream(usable());
    }

    @Override
    public FileOutput create() throws IOException {
        return RenamedOutput.create(usable());
    }

    @Override
    public StoragePath withoutLinks() throws IOException {
        return new NioPath(usable().toRealPath());
    }

    @Override
    public void createFolders() throws IOException {
        try {
            if (!Files.isDirectory(usable())) {
                Files.createDirectories(path);
            }
        } catch (FileAlreadyExistsException e) {
            throw new IOException(e.getFile() + " is not a folder", e);
        }
    }

    /** Windows cannot open a folder, and journals its entries anyway. */
    @Override
    public void sync() throws IOException {
        if (path.getFileSystem().equals(FileSystems.getDefault())
                && path.getFileSystem().getSeparator().equals("/")) {
            try (FileChannel folder = FileChannel.open(path)) {
                folder.force(true);
            }
        }
    }

    @Override
    public void delete() throws IOException {
        Files.deleteIfExists(usable());
    }

    @Override
    public void moveTo(StoragePath target) throws IOException {
        // A zip moves a folder without what is in it.
        if (target instanceof NioPath other
                && (isFile() || path.getFileSystem().equals(FileSystems.getDefault()) || !isFolder(false))) {
            Files.move(usable(), other.path, StandardCopyOption.ATOMIC_MOVE);
        } else {
            StoragePath.super.moveTo(target);
        }
    }

    @Override
    public String toString() {
        return path.toString();
    }

    /** A closed file system would throw an unchecked exception with no message. */
    private Path usable() throws IOException {
        if (!path.getFileSystem().isOpen()) {
            throw new IOException("its file system has been closed");
        }
        return path;
    }
}
