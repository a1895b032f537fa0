package io.firepanda.internal.delta;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.firepanda.errors.ConflictException;
import io.firepanda.errors.FileAccessException;
import io.firepanda.errors.FirepandaException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Version;
import io.firepanda.internal.delta.log.Actions;
import io.firepanda.internal.delta.log.AddFile;
import io.firepanda.internal.delta.log.DeltaLog;
import io.firepanda.internal.delta.log.Snapshot;
import io.firepanda.internal.io.format.DataFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What a transaction has done to a table so far.
 *
 * @param base the version that it began on
 * @param result that with the changes
 * @param operation the word for them in the table's history; empty if there are none
 */
record Changes(Snapshot base, Snapshot result, String operation) {
    static final String COMPACTION = "OPTIMIZE";

    private static final int CHECKPOINT_INTERVAL = 10;

    Changes and(List<? extends JsonNode> actions, String word) {
        return actions.isEmpty()
                ? this
                : new Changes(
                        base,
                        result.after(actions, base.version()),
                        operation.isEmpty() || operation.equals(word) ? word : !base.exists() ? operation : "MERGE");
    }

    private static List<AddFile> onlyIn(Snapshot some, Snapshot others) {
        return some.files().entrySet().stream()
                .filter(file -> !others.files().containsKey(file.getKey()))
                .map(Map.Entry::getValue)
                .toList();
    }

    /** Writes them as the next version that is free, unless one of those before it conflicts. */
    void commit(TableFolder table, NewFiles newFiles, boolean wasRead, QueryContext context) throws IOException {
        List<AddFile> added = onlyIn(result, base);
        List<AddFile> removed = onlyIn(base, result);
        boolean redefines = !result.metadata().equals(base.metadata());
        boolean isBlind = operation.equals(COMPACTION) || (!wasRead && !redefines && removed.isEmpty());
        if (added.isEmpty() && removed.isEmpty() && !redefines) {
            return;
        }
        DeltaLog log = table.log();
        Snapshot latest = log.latest(context);
        if (base.exists()
                && (latest.version() < base.version()
                        || !latest.metadata().path("id").equals(base.metadata().path("id")))) {
            throw conflict(table, "dropped");
        }
        log.folder().createFolders();
        List<String> uris = Lists.map(added, AddFile::uri);
        newFiles.sync(uris);
        long version = base.version() + 1;
        while (version <= latest.version()
                || !tryCommit(table, version, actions(added, removed, isBlind), () -> newFiles.keep(uris))) {
            context.checkCancelled();
            requireNoConflict(table, log.actions(version++), isBlind);
        }
        checkpointIfDue(table, version, context);
    }

    private static boolean tryCommit(TableFolder table, long version, List<JsonNode> actions, Runnable keepFiles) {
        boolean isRefused = false;
        try {
            isRefused = !table.log().tryCommit(version, actions);
            return !isRefused;
        } catch (IOException e) {
            throw new FileAccessException(
                    DataFile.failure("write", table.name(), e).getMessage() + ". Its history tells whether version "
                            + version + " was committed",
                    e);
        } finally {
            if (!isRefused) {
                keepFiles.run();
            }
        }
    }

    private List<JsonNode> actions(List<AddFile> added, List<AddFile> removed, boolean isBlind) {
        Instant now = Instant.now();
        boolean changesData = !operation.equals(COMPACTION);
        ObjectNode information = Actions.object()
                .put("timestamp", now.toEpochMilli())
                .put("operation", operation)
                .put("isBlindAppend", isBlind && changesData)
                .put("engineInfo", "firepanda/" + Version.text());
        information.putObject("operationParameters");
        List<JsonNode> actions = new ArrayList<>(List.of(Actions.of("commitInfo", information)));
        if (!result.protocol().equals(base.protocol())) {
            actions.add(Actions.of("protocol", result.protocol()));
        }
        if (!result.metadata().equals(base.metadata())) {
            actions.add(Actions.of("metaData", result.metadata()));
        }
        removed.forEach(file -> actions.add(file.removal(changesData, now)));
        added.forEach(file -> actions.add(
                Actions.of("add", file.action().<ObjectNode>deepCopy().put("dataChange", changesData))));
        return actions;
    }

    /** Changes that are blind do not depend on the rows that the table has. */
    private void requireNoConflict(TableFolder table, List<JsonNode> theirs, boolean isBlind) {
        for (JsonNode action : theirs) {
            String removed = action.hasNonNull("remove") ? AddFile.key(action.path("remove")) : "";
            if (action.hasNonNull("metaData") || action.hasNonNull("protocol")) {
                throw conflict(table, base.exists() ? "altered" : "created");
            } else if (base.files().containsKey(removed) && !result.files().containsKey(removed)) {
                throw conflict(table, "rewritten the same files of");
            } else if (!isBlind
                    && (action.path("add").path("dataChange").asBoolean()
                            || action.path("remove").path("dataChange").asBoolean())) {
                throw conflict(table, "changed the rows of");
            }
        }
    }

    private static ConflictException conflict(TableFolder table, String deed) {
        return new ConflictException("The transaction was rolled back, because another has " + deed
                + " the Delta table " + table.name() + " meanwhile");
    }

    /** The commit stands whatever happens here, so a failure is only a warning. */
    private void checkpointIfDue(TableFolder table, long version, QueryContext context) {
        String chosen = result.property("delta.checkpointInterval");
        if (version > 0
                && version % (chosen.matches("[1-9]\\d{0,8}") ? Integer.parseInt(chosen) : CHECKPOINT_INTERVAL) == 0) {
            try {
                table.log().checkpoint(version, context);
            } catch (IOException | UncheckedIOException | FirepandaException e) {
                context.warn("Version " + version + " of " + table.name() + " is committed, but has no checkpoint: "
                        + e.getMessage());
            }
        }
    }
}
