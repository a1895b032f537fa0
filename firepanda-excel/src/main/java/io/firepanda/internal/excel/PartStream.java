package io.firepanda.internal.excel;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.memory.MemoryPool;
import io.firepanda.internal.io.format.DataFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.CRC32;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;

/** A part of an archive as it unpacks, held to its stated size and its checksum, which the ZIP library does not do. */
final class PartStream extends InputStream {
    /** An XML parser holds a text whole. Excel's longest takes under a third of this when every character is escaped. */
    private static final int MAX_TOKEN_BYTES = 1_000_000;

    private final DataFile file;
    private final ZipArchiveEntry part;
    private final InputStream content;
    private final QueryContext context;
    private final CRC32 checksum = new CRC32();
    private boolean isParsed = true;
    private long size;
    private int tokenBytes;

    PartStream(DataFile file, ZipArchiveEntry part, InputStream content, QueryContext context) {
        this.file = file;
        this.part = part;
        this.content = content;
        this.context = context;
    }

    String name() {
        return part.getName();
    }

    long statedSize() {
        return part.getSize();
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int start, int length) throws IOException {
        context.checkCancelled();
        int count = content.read(target, start, length);
        if (count <= 0) {
            return count;
        }
        size += count;
        if (size > part.getSize()) {
            throw file.corrupt("its part " + name() + " unpacks to more than its stated size");
        }
        checksum.update(target, start, count);
        for (int at = start; isParsed && at < start + count; at++) {
            tokenBytes = target[at] == '<' ? 0 : tokenBytes + 1;
            if (tokenBytes > MAX_TOKEN_BYTES) {
                throw Archive.exceeded(
                        file,
                        name() + " has a text that is longer than the limit of " + MemoryPool.size(MAX_TOKEN_BYTES));
            }
        }
        return count;
    }

    /** Unpacks what the parser has left, which may be all of a picture. */
    void finish() throws IOException {
        isParsed = false;
        transferTo(OutputStream.nullOutputStream());
        if (checksum.getValue() != part.getCrc()) {
            throw new ZipException(name() + " does not match its checksum");
        }
    }

    @Override
    public void close() throws IOException {
        content.close();
    }
}
