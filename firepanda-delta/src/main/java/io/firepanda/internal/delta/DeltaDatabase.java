package io.firepanda.internal.delta;

import io.firepanda.internal.core.QueryContext;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.source.DurableDatabase;
import io.firepanda.internal.core.source.DurableTable;
import io.firepanda.internal.core.source.FileReference;
import io.firepanda.internal.delta.log.DeltaLog;
import io.firepanda.internal.delta.log.Snapshot;
import io.firepanda.internal.io.TableFormat;
import io.firepanda.internal.io.Widening;
import io.firepanda.internal.io.filesystem.StoragePath;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A folder with a folder for each table, or one table's. It is made when its first table is. */
record DeltaDatabase(String name, String path, boolean isOneTable, boolean isReadOnly, Widening casts)
        implements DurableDatabase {
    /** What every file system and store takes as the name of a folder, and no scan takes for bookkeeping. */
    private static final Pattern SAFE_NAME = Pattern.compile("(?![._ ])[^/\\\\:*?\"<>|\\p{Cntrl}]{1,200}(?<![. ])");

    private static TableFolder folder(String place, QueryContext context) {
        return TableFolder.of(new FileReference(TableFormat.DELTA, List.of(place), Map.of()), context);
    }

    private Stream<StoragePath> entries(QueryContext context) {
        TableFolder folder = folder(path, context);
        return folder
                .attempt(
                        "read",
                        () -> folder.root().isFolder(true) ? folder.root().list("*") : List.<StoragePath>of())
                .stream()
                .filter(entry -> SAFE_NAME.matcher(entry.fileName()).matches())
                .sorted(Comparator.comparing(StoragePath::fileName));
    }

    @Override
    public List<String> tableNames(QueryContext context) {
        return isOneTable
                ? List.of(name)
                : entries(context)
                        .filter(entry -> DeltaLog.of(entry).folder().isFolder(true))
                        .map(StoragePath::fileName)
                        .toList();
    }

    @Override
    public DurableTable open(String table, QueryContext context) {
        String refusal = isReadOnly ? "The database " + Identifiers.quote(name) + " is attached READ_ONLY" : null;
        if (isOneTable
                ? !table.equalsIgnoreCase(name)
                : !SAFE_NAME.matcher(table).matches()) {
            return DeltaFormat.version(
                    folder(path, context),
                    table,
                    isOneTable
                            ? "The folder " + path + " is one Delta table, and can hold no other"
                            : "The name " + Identifiers.quote(table)
                                    + " cannot be that of a Delta table, since it is also its folder's",
                    Snapshot.NONE,
                    casts);
        }
        String found = isOneTable
                ? name
                : entries(context)
                        .map(StoragePath::fileName)
                        .filter(table::equalsIgnoreCase)
                        .max(Comparator.comparing(table::equals))
                        .orElse(table);
        TableFolder folder = folder(
                isOneTable ? path : folder(path, context).root().resolve(found).toString(), context);
        return DeltaFormat.version(
                folder,
                found,
                refusal,
                folder.attempt("read", () -> folder.log().latest(context)),
                casts);
    }
}
