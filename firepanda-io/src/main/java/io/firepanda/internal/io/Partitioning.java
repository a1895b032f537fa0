package io.firepanda.internal.io;

import io.firepanda.errors.BindingException;
import io.firepanda.internal.core.Lists;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.io.format.Options;
import io.firepanda.types.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How a write is divided among {@code key=value} folders.
 *
 * @param keys the positions of the columns that name the folders; none for a single file
 * @param stored the positions of the columns that the files hold
 */
record Partitioning(List<Integer> keys, List<Integer> stored, FolderUpdate.Mode mode) {
    /** The options that every format has for writing to a path. */
    static final Set<String> OPTIONS =
            Set.of("partition_by", "write_partition_columns", "append", "overwrite", "overwrite_or_ignore");

    static Partitioning of(Options options, Schema schema) {
        List<Integer> keys = new ArrayList<>();
        for (String name : options.list("partition_by")) {
            int column = schema.indexOf(name);
            if (column < 0) {
                throw new BindingException("In partition_by: " + Identifiers.noSuchColumn(name, schema.names()));
            } else if (keys.contains(column)) {
                throw new BindingException("The option partition_by has the column " + name + " twice");
            }
            keys.add(column);
        }
        boolean storesKeys = options.flag("write_partition_columns", false);
        List<Integer> stored = IntStream.range(0, schema.size())
                .filter(column -> storesKeys || !keys.contains(column))
                .boxed()
                .toList();
        FolderUpdate.Mode mode = mode(options);
        if (keys.isEmpty() && options.has("partition_by")) {
            throw new BindingException("The option partition_by needs a column");

        } else if (stored.isEmpty()) {
            throw new BindingException(
                    "partition_by leaves no column for the files. With write_partition_columns, they hold the keys too");
        }
        return new Partitioning(keys, stored, mode);
    }

    private static FolderUpdate.Mode mode(Options options) {
        List<FolderUpdate.Mode> chosen = Stream.of(FolderUpdate.Mode.values())
                .filter(mode -> options.flag(Identifiers.fold(mode.name()), false))
                .toList();
        if (chosen.size() > 1) {
            throw new BindingException("Give only one of the options append, overwrite and overwrite_or_ignore");
        }
        return chosen.isEmpty() ? FolderUpdate.Mode.REQUIRE_EMPTY : chosen.get(0);
    }

    Schema storedSchema(Schema all) {
        return new Schema(Lists.map(stored, all::field));
    }
}
