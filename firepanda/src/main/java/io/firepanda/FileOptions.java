package io.firepanda;

import static java.util.Objects.requireNonNull;

import io.firepanda.internal.core.Value;
import io.firepanda.internal.core.name.Identifiers;
import io.firepanda.internal.core.text.TextFormatter;
import io.firepanda.types.DataType;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The options that do not depend on a file's format. They are immutable: each method gives a copy with one more setting. A
 * setting that does not apply to a read, or to a write, is refused there.
 *
 * @param <O> the options of one format
 */
public abstract sealed class FileOptions<O extends FileOptions<O>>
        permits CsvOptions, DeltaOptions, ExcelOptions, JsonOptions, ParquetOptions {
    private final Map<String, String> values;

    FileOptions(Map<String, String> values) {
        this.values = values;
    }

    abstract O with(Map<String, String> all);

    Map<String, String> values() {
        return values;
    }

    /** For reading: whether a column that a file lacks is NULL there, and one whose types differ takes one that suits all. */
    public O unionByName(boolean enabled) {
        return flag("union_by_name", enabled);
    }

    /** For reading: whether {@code key=value} folders give columns. By default they do if all files have the same keys. */
    public O hivePartitioning(boolean enabled) {
        return flag("hive_partitioning", enabled);
    }

    /** For writing: makes the path a folder, with a {@code column=value} folder for each value of these columns. */
    public O partitionBy(String... columns) {
        return option(
                "partition_by",
                TextFormatter.format(new Value(DataType.list(DataType.VARCHAR), List.of(columns)), ZoneOffset.UTC));
    }

    /** For writing partitions or a Delta table: whether to add files beside those that the folder has. By default it must have none. */
    public O append(boolean enabled) {
        return flag("append", enabled);
    }

    /** For writing partitions or a Delta table: whether to replace all that the folder has, once the new files are whole. */
    public O overwrite(boolean enabled) {
        return flag("overwrite", enabled);
    }

    /** Any option of the format's SQL function or of {@code COPY}, by its name there, such as {@code option("filename", "true")}. */
    public O option(String name, String value) {
        Map<String, String> more = new TreeMap<>(values);
        more.put(Identifiers.fold(name), requireNonNull(value));
        return with(more);
    }

    O flag(String name, boolean enabled) {
        return option(name, String.valueOf(enabled));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FileOptions<?> options
                && getClass() == other.getClass()
                && values.equals(options.values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    @Override
    public String toString() {
        return getClass().getSimpleName() + values;
    }
}
