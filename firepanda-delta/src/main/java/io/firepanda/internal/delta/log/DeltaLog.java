package io.firepanda.internal.delta.log;

import com.fasterxml.jackson.databind.JsonNode;
import io.firepanda.errors.DataException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.io.filesystem.FileOutput;
import io.firepanda.internal.io.filesystem.FileVersion;
import io.firepanda.internal.io.filesystem.StoragePath;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The folder {@code _delta_log} of one table. A version exists from the moment that its file does, and only one writer can make that. */
public record DeltaLog(StoragePath folder) {
    public static final String FOLDER = "_delta_log";

    private static final int MAX_REMEMBERED = 256;

    /** By folder. A snapshot is good for as long as the file of its commit is the same. */
    private static final Map<String, SoftReference<Known>> RECENT = new LinkedHashMap<>(16, 0.75f, true);

    private record Known(Snapshot snapshot, FileVersion commit) {}

    /** What a commit says of itself. */
    public record Commit(long version, Instant time, JsonNode information) {}

    public static DeltaLog of(StoragePath table) {
        return new DeltaLog(table.resolve(FOLDER));
    }

    static String number(long version) {
        return String.format(Locale.ROOT, "%020d", version);
    }

    private StoragePath commitFile(long version) {
        return folder.resolve(number(version) + ".json");
    }

    public Snapshot latest(QueryContext context) throws IOException {
        Known known = recall(folder.toString());
        StoragePath last = known == null ? folder : commitFile(known.snapshot.version());
        Snapshot snapshot;
        if (known != null && last.isFile() && last.version().equals(known.commit)) {
            long version = known.snapshot.version();
            while (commitFile(version + 1).refreshed().isFile()) {
                version++;
            }
            snapshot = version == known.snapshot.version()
                    ? known.snapshot
                    : replay(new Snapshot.Replay(known.snapshot), known.snapshot.version(), version, context);
        } else {
            LogListing listing = new LogListing(folder);
            snapshot = listing.latest() < 0 ? Snapshot.NONE : load(listing, listing.latest(), context);
        }
        if (snapshot.exists() && commitFile(snapshot.version()).isFile()) {
            remember(
                    folder.toString(),
                    new Known(snapshot, commitFile(snapshot.version()).version()));
        }
        return snapshot;
    }

    public Snapshot at(long version, QueryContext context) throws IOException {
        LogListing listing = new LogListing(folder);
        if (listing.latest() < 0) {
            return Snapshot.NONE;
        } else if (version > listing.latest()) {
            throw new DataException("it has no version " + version + ": the latest is " + listing.latest());
        }
        return load(listing, version, context);
    }

    private Snapshot load(LogListing listing, long version, QueryContext context) throws IOException {
        Snapshot.Replay replay = new Snapshot.Replay(Snapshot.NONE);
        Map.Entry<Long, List<StoragePath>> checkpoint = listing.checkpoints.floorEntry(version);
        if (checkpoint != null) {
            Checkpoints.read(checkpoint.getValue(), folder, replay::apply, context);
        }
        return replay(replay, checkpoint == null ? -1 : checkpoint.getKey(), version, context);
    }

    private Snapshot replay(Snapshot.Replay replay, long seen, long wanted, QueryContext context) throws IOException {
        for (long version = seen + 1; version <= wanted; version++) {
            context.checkCancelled();
            actions(version).forEach(replay::apply);
        }
        return replay.finish(wanted);
    }

    public List<JsonNode> actions(long version) throws IOException {
        try {
            StoragePath file = commitFile(version);
            return Actions.read(file.isFile() ? file : file.refreshed());
        } catch (NoSuchFileException e) {
            throw new DataException("its log lacks the commit of version " + version, e);
        }
    }

    /** The commits that the log still has, the latest first, down to the first that passes a test. */
    public List<Commit> history(Predicate<Commit> isLast, QueryContext context) throws IOException {
        List<Commit> history = new ArrayList<>();
        for (Map.Entry<Long, StoragePath> file :
                new LogListing(folder).commits.descendingMap().entrySet()) {
            context.checkCancelled();
            JsonNode information = Actions.read(file.getValue()).stream()
                    .map(action -> action.path("commitInfo"))
                    .filter(JsonNode::isObject)
                    .findFirst()
                    .orElse(Actions.object());
            long millis = information
                    .path("inCommitTimestamp")
                    .asLong(information.path("timestamp").asLong(-1));
            Commit commit = new Commit(
                    file.getKey(),
                    millis < 0 ? file.getValue().version().modified() : Instant.ofEpochMilli(millis),
                    information);
            history.add(commit);
            if (isLast.test(commit)) {
                break;
            }
        }
        return history;
    }

    /** Makes a version, unless another writer has. After an exception it is not known which. */
    public boolean tryCommit(long version, List<? extends JsonNode> actions) throws IOException {
        try (FileOutput output = commitFile(version).create()) {
            Actions.write(actions, output.stream());
            if (!output.commitIfAbsent()) {
                return false;
            }
        }
        folder.sync();
        return true;
    }

    /** Writes a version whole, so that a reader need not go through the commits before it. */
    public void checkpoint(long version, QueryContext context) throws IOException {
        Checkpoints.write(at(version, context), folder, context);
    }

    private static synchronized @Nullable Known recall(String folder) {
        SoftReference<Known> known = RECENT.get(folder);
        return known == null ? null : known.get();
    }

    private static synchronized void remember(String folder, Known known) {
        RECENT.put(folder, new SoftReference<>(known));
        if (RECENT.size() > MAX_REMEMBERED) {
            RECENT.remove(RECENT.keySet().iterator().next());
        }
    }
}
