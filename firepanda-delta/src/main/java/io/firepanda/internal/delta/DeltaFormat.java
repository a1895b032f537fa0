package io.firepanda.internal.delta;

import io.firepanda.errors.BindingException;
import io.firepanda.errors.DataException;
import io.firepanda.errors.FileAccessException;
import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.source.DurableDatabase;
import io.firepanda.internal.core.source.DurableTable;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.core.text.TextParser;
import io.firepanda.internal.core.vector.Vector;
import io.firepanda.internal.delta.log.DeltaLog;
import io.firepanda.internal.delta.log.Snapshot;
import io.firepanda.internal.io.TableFormat;
import io.firepanda.internal.io.Widening;
import io.firepanda.internal.io.format.Options;
import io.firepanda.types.DataType;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The way into Delta tables. */
public final class DeltaFormat implements TableFormat {
    private static final Set<String> OPTIONS = Set.of("filename", "timestamp", "version");

    @Override
    public DurableTable open(FileReference table, Widening casts, QueryContext context) {
        new Options(table.options()).requireKnown(OPTIONS, "reading a Delta table");
        TableFolder folder = TableFolder.of(table, context);
        return version(
                folder,
                folder.name(),
                null,
                folder.attempt("read", () -> snapshot(folder.log(), new Options(table.options()), context)),
                casts);
    }

    static DurableTable version(
            TableFolder folder, String name, @Nullable String refusal, Snapshot snapshot, Widening casts) {
        return new DeltaTable(
                new DeltaTable.Origin(name, folder, refusal, casts, new NewFiles(folder)),
                new Changes(snapshot, snapshot, ""));
    }

    private static Snapshot snapshot(DeltaLog log, Options options, QueryContext context) throws IOException {
        String time = options.text("timestamp");
        if (time == null) {
            return options.has("version")
                    ? log.at(options.integer("version", 0, Long.MAX_VALUE, 0), context)
                    : log.latest(context);
        } else if (options.has("version")) {
            throw new BindingException("Give only one of the options version and timestamp");
        }
        Vector parsed = Vector.of(DataType.TIMESTAMPTZ);
        byte[] text = time.getBytes(StandardCharsets.UTF_8);
        if (!TextParser.of(parsed.type(), context.settings().timeZone())
                .parse(text, 0, text.length, parsed, parsed.addRow())) {
            throw options.invalid("timestamp", "a date or a time");
        }
        Instant moment = Instant.EPOCH.plus(Value.at(parsed, 0).asLong(), ChronoUnit.MICROS);
        DeltaLog.Commit then = log.history(commit -> !commit.time().isAfter(moment), context).stream()
                .filter(commit -> !commit.time().isAfter(moment))
                .findFirst()
                .orElseThrow(() -> new DataException("its log has no version as old as " + time));
        return log.at(then.version(), context);
    }

    @Override
    public DurableDatabase attach(FileReference folder, String name, Widening casts, QueryContext context) {
        TableFolder place = TableFolder.of(folder, context);
        boolean isReadOnly = new Options(folder.options()).flag("read_only", false);
        if (place.root().isFile() && !place.root().isFolder(true)) {
            throw new FileAccessException("Cannot attach " + place.name() + ": it is a file, and no folder");
        } else if (isReadOnly && !place.root().isFolder(true)) {
            throw new FileAccessException("Cannot attach " + place.name() + ": there is no such folder");
        }
        return new DeltaDatabase(
                name, folder.paths().get(0), place.log().folder().isFolder(true), isReadOnly, casts);
    }
}
