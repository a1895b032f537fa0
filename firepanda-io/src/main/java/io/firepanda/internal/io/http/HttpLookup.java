package io.firepanda.internal.io.http;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Checkpoint;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Settings;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.io.filesystem.FileVersion;
import io.firepanda.internal.io.filesystem.TemporaryFile;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpResponse.ResponseInfo;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds what is at a URL by a GET of its first byte. Unlike a HEAD, that shows whether ranges work, and a signed URL
 * allows it. A file whose server gives no ranges, or no way to tell that two are of one content, is downloaded whole.
 */
record HttpLookup(URI uri) implements NetworkScope.Question<Optional<RemoteFile>> {
    @Override
    public Optional<RemoteFile> ask() throws IOException {
        QueryContext statement = Checkpoint.statement();
        NetworkScope scope = NetworkScope.current();
        Path folder = (statement == null ? Settings.defaults() : statement.settings()).tempDirectory();
        long room = statement == null ? Long.MAX_VALUE : statement.memory().spillLimit();
        HttpAnswer answer = Request.call(this::probe);
        if (answer.isMissing()) {
            return Optional.empty();
        } else if (answer.isPartial()
                && answer.size() != HttpAnswer.UNKNOWN
                && !answer.validator().isEmpty()) {
            FileVersion version = new FileVersion(answer.size(), answer.modified(), answer.validator());
            return Optional.of(new RemoteFile(version, (position, length) -> range(version, position, length)));
        }
        return Optional.of(Request.call(() -> download(scope, folder, room)));
    }

    private HttpAnswer probe() throws IOException {
        var probe = new HttpGet.Receiver() {
            @Nullable
            HttpAnswer answer;

            @Override
            public boolean start(ResponseInfo response) throws IOException {
                answer = new HttpAnswer(response);
                // An empty file has no first byte.
                if (!answer.isMissing() && !answer.isPastEnd()) {
                    answer.requireContent();
                }
                return answer.isPartial();
            }

            @Override
            public boolean take(ByteBuffer bytes) {
                return bytes.remaining() <= 1;
            }
        };
        HttpGet.send(uri, header(0, 1), probe);
        return requireNonNull(probe.answer);
    }

    private static String header(long position, int length) {
        return "bytes=" + position + "-" + (position + length - 1);
    }

    private byte @Nullable [] range(FileVersion version, long position, int length) throws IOException {
        RangeReceiver receiver = new RangeReceiver(version, position, ByteBuffer.allocate(length));
        HttpGet.send(uri, header(position, length), receiver);
        if (receiver.hasChanged) {
            return null;
        } else if (receiver.target.hasRemaining()) {
            throw new IOException("the server sent less than it was asked for");
        }
        return receiver.target.array();
    }

    private RemoteFile download(NetworkScope scope, Path folder, long room) throws IOException {
        TemporaryFile copy = new TemporaryFile(folder);
        try {
            scope.own(copy);
            Download download = new Download(copy, room);
            HttpGet.send(uri, null, download);
            String content = HexFormat.of().formatHex(download.digest.digest());
            return new RemoteFile(new FileVersion(copy.size(), download.modified, content), copy::read);
        } catch (IOException | RuntimeException e) {
            copy.close();
            throw e;
        }
    }

    @Override
    public String toString() {
        return FileReference.withoutSecrets(uri.toString());
    }

    /** Takes a range out of a body, which is the whole file if a cache on the way has ignored the range. */
    private static final class RangeReceiver implements HttpGet.Receiver {
        private final FileVersion version;
        private final ByteBuffer target;
        private long toSkip;
        private boolean hasChanged;

        RangeReceiver(FileVersion version, long position, ByteBuffer target) {
            this.version = version;
            this.toSkip = position;
            this.target = target;
        }

        @Override
        public boolean start(ResponseInfo response) throws IOException {
            HttpAnswer answer = new HttpAnswer(response);
            hasChanged = answer.isMissing() || answer.isPastEnd();
            if (!hasChanged) {
                answer.requireContent();
                hasChanged = !answer.validator().equals(version.identity())
                        || (answer.size() != version.size() && answer.size() != HttpAnswer.UNKNOWN);
                toSkip -= answer.start();
            }
            if (toSkip < 0) {
                throw new PermanentFailure("the server sent another range than it was asked for");
            }
            return !hasChanged;
        }

        @Override
        public boolean take(ByteBuffer bytes) {
            int skipped = (int) Math.min(toSkip, bytes.remaining());
            toSkip -= skipped;
            int offered = bytes.remaining() - skipped;
            int taken = Math.min(offered, target.remaining());
            target.put(bytes.slice(bytes.position() + skipped, taken));
            return taken == offered;
        }
    }

    /** Copies a whole body. Its digest stands in for the version that the server does not give. */
    private static final class Download implements HttpGet.Receiver {
        private final TemporaryFile copy;
        private final long room;
        private final MessageDigest digest;
        private Instant modified = Instant.EPOCH;

        Download(TemporaryFile copy, long room) {
            this.copy = copy;
            this.room = room;
            try {
                digest = MessageDigest.getInstance("SHA-256");
            } catch (NoSuchAlgorithmException e) {
                throw new IllegalStateException("Every JDK has SHA-256", e);
            }
        }

        @Override
        public boolean start(ResponseInfo response) throws IOException {
            HttpAnswer answer = new HttpAnswer(response);
            answer.requireContent();
            if (answer.isPartial()) {
                throw new PermanentFailure("the server sent a range when it was asked for the whole file");
            }
            modified = answer.modified();
            return true;
        }

        @Override
        public boolean take(ByteBuffer bytes) throws IOException {
            if (bytes.remaining() > room - copy.size()) {
                throw new PermanentFailure("it must be downloaded whole, and is larger than max_temp_directory_size");
            }
            byte[] content = new byte[bytes.remaining()];
            bytes.get(content);
            digest.update(content);
            copy.append(content);
            return true;
        }
    }
}
