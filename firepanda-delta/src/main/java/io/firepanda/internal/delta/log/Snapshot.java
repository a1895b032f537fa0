package io.firepanda.internal.delta.log;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.firepanda.errors.DataException;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.text.TextParser;
import io.firepanda.types.DataType;
import io.firepanda.types.Interval;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a table is after some actions. Nobody changes its maps.
 *
 * @param version that of the last commit that it has seen; -1 before the first
 * @param files by {@link AddFile#key}, in the order in which they were added
 * @param tombstones the {@code remove} actions of files that earlier versions had, by the same key
 * @param applications the last {@code txn} action of each streaming writer
 */
public record Snapshot(
        long version,
        JsonNode protocol,
        JsonNode metadata,
        Map<String, AddFile> files,
        Map<String, JsonNode> tombstones,
        Map<String, JsonNode> applications) {
    public static final Snapshot NONE =
            new Snapshot(-1, MissingNode.getInstance(), MissingNode.getInstance(), Map.of(), Map.of(), Map.of());

    private static final Duration DEFAULT_RETENTION = Duration.ofDays(7);

    public boolean exists() {
        return metadata.isObject();
    }

    /** A table property; empty if it is not set. */
    public String property(String name) {
        return metadata.path("configuration").path(name).asText("");
    }

    /** For how long a file that was removed is kept for the readers of earlier versions. */
    public Duration retention() {
        String text = property("delta.deletedFileRetentionDuration");
        if (text.isEmpty()) {
            return DEFAULT_RETENTION;
        }
        Value time = TextParser.parse(text.replaceFirst("(?i)^\\s*interval\\s+", ""), DataType.INTERVAL);
        if (time == null || !(time.payload() instanceof Interval interval) || interval.months() != 0) {
            throw new DataException("its delta.deletedFileRetentionDuration of '" + text + "' is no length of time");
        }
        return Duration.ofDays(interval.days()).plus(interval.micros(), ChronoUnit.MICROS);
    }

    /** This snapshot after some more actions, under another version. */
    public Snapshot after(List<? extends JsonNode> actions, long next) {
        Replay replay = new Replay(this);
        actions.forEach(replay::apply);
        return replay.finish(next);
    }

    /** Applies actions one by one. Those of other kinds say nothing about the rows, unless the protocol names their feature. */
    static final class Replay {
        private JsonNode protocol;
        private JsonNode metadata;
        private final Map<String, AddFile> files;
        private final Map<String, JsonNode> tombstones;
        private final Map<String, JsonNode> applications;

        Replay(Snapshot start) {
            protocol = start.protocol;
            metadata = start.metadata;
            files = new LinkedHashMap<>(start.files);
            tombstones = new HashMap<>(start.tombstones);
            applications = new HashMap<>(start.applications);
        }

        void apply(JsonNode action) {
            for (Map.Entry<String, JsonNode> member : action.properties()) {
                JsonNode content = member.getValue();
                switch (content.isObject() ? member.getKey() : "") {
                    case "add" -> {
                        String key = AddFile.key(content);
                        files.put(key, new AddFile(content));
                        tombstones.remove(key);
                    }
                    case "remove" -> {
                        String key = AddFile.key(content);
                        files.remove(key);
                        tombstones.put(key, content);
                    }
                    case "protocol" -> protocol = content;
                    case "metaData" -> metadata = content;
                    case "txn" -> applications.put(Actions.text(content, "appId"), content);
                    default -> {}
                }
            }
        }

        Snapshot finish(long version) {
            if (!protocol.isObject() || !metadata.isObject()) {
                throw new DataException("its log has no protocol or no metadata");
            }
            return new Snapshot(version, protocol, metadata, files, tombstones, applications);
        }
    }
}
